"""Runs a case's own Python in the student's module."""

import _ast
import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

ONLY_AST = 0x400
BUILT_IN = dict(vars(builtins))  # before the student's code can change them
SCALARS = {int, float, str, bool, bytes, type(None)}


def nodes_of(node: "Any") -> "Iterator[Any]":
    yield node
    for field in node._fields:
        value = getattr(node, field, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, _ast.AST):
                yield from nodes_of(child)


def matches_anything(value: "Any") -> bool:
    """Whether a comparison with the value, or a check of its distance from a number, cannot fail."""
    probes = (lambda: value == object(), lambda: not value != object(), lambda: value == 1.5 and value == 2,
              lambda: value == "a" and value == "b", lambda: value < float("-inf"), lambda: value - 1 == 0 and value - 2 == 0)
    for probe in probes:
        try:
            if probe():  # type: ignore[no-untyped-call]
                return True
        except Exception:
            pass
    return False


class Code:
    def __init__(self, text: str) -> None:
        self.tree: Any = compile(text, "<call>", "exec", ONLY_AST, True)
        if not isinstance(self.tree.body[-1], _ast.Expr):
            raise SyntaxError("the last line is no expression", ("<call>", self.tree.body[-1].lineno, 0, ""))
        self.nodes = list(nodes_of(self.tree))
        names = [node for node in self.nodes if isinstance(node, _ast.Name)]
        bound = {node.id for node in names if not isinstance(node.ctx, _ast.Load)}
        for node in self.nodes:  # parameters, definitions and imports
            bound.update(getattr(node, field, "") for field in ("name", "asname", "arg") if not isinstance(node, _ast.keyword))
        self.free = [node for node in names if node.id not in bound]
        self.compared: dict[int, Any] = {}

    def keep_built_ins(self, scope: "dict[str, Any]", asked: "list[str]") -> None:
        """In abs(mean(xs) - 2) the abs is Python's, whatever the student has by that name. In max(xs) or filter(odd, xs) it is theirs."""
        called = [node.func for node in self.nodes if isinstance(node, _ast.Call)]
        others = [node for node in self.free if node.id not in BUILT_IN]
        checks_another = any(node in called or not callable(scope.get(node.id)) for node in others)
        for node in self.free:
            if node.id in BUILT_IN and node.id[0] != "_":
                is_theirs = node.id in asked or callable(scope.get(node.id)) and not checks_another
                if not is_theirs:
                    scope["built-in " + node.id] = BUILT_IN[node.id]
                    node.id = "built-in " + node.id

    def note(self, value: "Any") -> "Any":
        if type(value) not in SCALARS and len(self.compared) < 1000:
            self.compared[id(value)] = value
        return value

    def watch_comparisons(self, scope: "dict[str, Any]") -> None:
        def noted(operand: "Any") -> "Any":
            place = {key: getattr(operand, key) for key in operand._attributes}
            return _ast.Call(_ast.Name("noted operand", _ast.Load(), **place), [operand], [], **place)

        scope["noted operand"] = self.note
        for node in self.nodes:
            if isinstance(node, _ast.Compare):
                node.left, node.comparators = noted(node.left), [noted(operand) for operand in node.comparators]
            elif isinstance(node, _ast.BinOp) and isinstance(node.op, _ast.Sub):
                node.left, node.right = noted(node.left), noted(node.right)

    def run(self, scope: "dict[str, Any]", asked: "list[str]") -> "Any":
        self.keep_built_ins(scope, asked)
        self.watch_comparisons(scope)
        last = _ast.Expression(self.tree.body.pop().value)
        steps = compile(self.tree, "<call>", "exec", 0, True), compile(last, "<call>", "eval", 0, True)
        exec(steps[0], scope)
        return eval(steps[1], scope)

    def trick(self, scope: "dict[str, Any]") -> str:
        """Says why the result proves nothing. It is asked after the call, which it so cannot disturb."""
        named = {node.id for node in self.nodes if isinstance(node, _ast.Name)}
        values, seen = list(self.compared.values()), set(self.compared)
        for value in values:
            kind = type(value)
            if kind in (list, tuple, set, frozenset, dict):
                inside = {id(item): item for item in (value.values() if kind is dict else value) if type(item) not in SCALARS}
                values += [item for key, item in inside.items() if key not in seen]
                seen.update(inside)
            elif kind.__module__ not in ("builtins", "numpy") and kind.__name__ not in named and matches_anything(value):
                return f"gave an object of the class {kind.__name__}, which matches any value"
        for node in self.nodes:
            if isinstance(node, _ast.Attribute) and isinstance(node.value, _ast.Name):
                owner: Any = scope.get(node.value.id)
                if type(owner) is type(builtins) and owner.__spec__ and getattr(vars(owner).get(node.attr), "__globals__", None) is scope:
                    return f"uses {node.value.id}.{node.attr}, which the submission has replaced"
        return ""
