"""Calls a student's function. It imports only what is built in, which keeps it quick and clear of the student's file names."""

import _ast
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# The file of each function, and under "" that of all the others.
HOMES: "dict[str, str]" = {}
ROOT = __file__.rpartition("/")[0] + "/"
ONLY_AST = 0x400


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def get(self) -> "Any":
        end = self.data.index(b" ", self.at)
        tag, n, self.at = chr(self.data[self.at]), int(self.data[self.at + 1:end]), end + 1
        if tag == "s":
            self.at += n
            return self.data[end + 1:self.at].decode(errors="surrogateescape")
        if tag == "a":
            return [self.get() for _ in range(n)]
        if tag == "f":
            return memoryview(n.to_bytes(8, sys.byteorder, signed=True)).cast("d")[0]
        return bool(n) if tag == "b" else n


def put(out: "list[bytes]", value: "Any", depth: int = 0) -> None:
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if value is None or isinstance(value, bool):
        out.append(b"n0 " if value is None else b"b%d " % value)
    elif isinstance(value, int):
        out.append(b"i%d " % value)
    elif isinstance(value, float):
        bits: Any = memoryview(bytearray(8)).cast("d")
        bits[0] = value
        out.append(b"f%d " % int.from_bytes(bits.obj, sys.byteorder, signed=True))
    elif isinstance(value, (list, tuple, set, frozenset, dict)) and depth < 50:
        tag = b"a" if isinstance(value, list) else b"t" if isinstance(value, tuple) else b"d" if isinstance(value, dict) else b"e"
        items = [part for pair in value.items() for part in pair] if isinstance(value, dict) else list(value)
        out.append(b"%s%d " % (tag, len(items)))
        for item in items:
            put(out, item, depth + 1)
    else:
        data = (value if isinstance(value, str) else repr(value)).encode(errors="replace")
        out.append(b"%s%d %s" % (b"s" if isinstance(value, str) else b"o", len(data), data))


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def described(how: str, error: BaseException) -> "list[Any]":
    """The file is empty when the exception did not pass through the student's code."""
    file, line, trace = "", 0, error.__traceback__
    while trace:
        name = trace.tb_frame.f_code.co_filename.replace(ROOT, "")
        if name.endswith(".py") and name[0] != "/" and trace.tb_frame.f_globals is not globals():
            file, line = name, trace.tb_lineno
        trace = trace.tb_next
    return [how, " ".join(kind.__name__ for kind in type(error).__mro__[:-1]), str(error), file, line]


class Statement:
    def __init__(self, code: "CodeType", text: bytes, imports: bool) -> None:
        self.code, self.text, self.imports = code, text, imports


def statements_of(file: str) -> "list[Statement]":
    with open(ROOT + file, "rb") as opened:
        source = opened.read()
    tree: Any = compile(source, file, "exec", ONLY_AST, True)
    lines, flags, statements = source.splitlines(), 0, []
    for node in list(tree.body):
        tree.body = [node]
        code = compile(tree, file, "exec", flags, True)
        flags |= code.co_flags & 0x1000000  # from __future__ import annotations
        text = b" ".join(lines[node.lineno - 1:node.end_lineno])
        statements.append(Statement(code, text, isinstance(node, (_ast.Import, _ast.ImportFrom))))
    return statements


class Loaded:
    """A student's file. Its statements run one by one, so that one that fails costs only what it would have made."""

    def __init__(self, file: str) -> None:
        folder, _, base = file.rpartition("/")
        module = type(sys)(base[:-3])
        module.__file__ = ROOT + file
        sys.modules.setdefault(module.__name__, module)
        sys.path.insert(0, ROOT + folder)
        self.names: dict[str, Any] = module.__dict__
        self.failures: list[tuple[BaseException, bytes]] = []  # each with its statement
        for statement in STATEMENTS[file]:
            try:
                exec(statement.code, self.names)
            except MemoryError:
                raise
            except BaseException as error:
                error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next  # without this frame
                if statement.imports and isinstance(error, ImportError):
                    sys.excepthook(type(error), error, error.__traceback__)  # a library that the machine lacks is known by this
                self.failures.append((error, statement.text))

    def owns(self, value: "Any") -> bool:
        return bool(getattr(value, "__module__", "") == self.names["__name__"])

    def find(self, wanted: str) -> "Any":
        """Prefers the student's function to their method, and that to something imported."""
        named = [(name, value) for name, value in self.names.items() if callable(value) and plain(name) == wanted]
        for _, value in sorted(named, key=lambda pair: not pair[0].islower()):
            if self.owns(value) and not isinstance(value, type):
                return value
        for kind in list(self.names.values()):
            if isinstance(kind, type) and self.owns(kind):
                for name, member in vars(kind).items():
                    if plain(name) == wanted:
                        code = getattr(getattr(member, "__wrapped__", member), "__code__", None)
                        return getattr(kind() if code and code.co_varnames[:1] == ("self",) else kind, name)
        return named[0][1] if named else None

    def unmade(self, name: str) -> "list[Any] | None":
        """Describes the failure of the statement that would have made a name."""
        for error, statement in self.failures:
            text = statement.decode(errors="replace")
            words = "".join(letter if letter.isalnum() else " " for letter in plain(text)).split()
            only_uses_it = isinstance(error, NameError) and plain(undefined(error)) == plain(name)
            if plain(name) in words and not only_uses_it or "import *" in text:
                return described("unloaded", error)
        return None

    def missing(self, name: str) -> "list[Any]":
        own = {key: value for key, value in self.names.items() if self.owns(value)}
        methods = [key for kind in own.values() if isinstance(kind, type) for key, member in vars(kind).items() if callable(member)]
        return self.unmade(name) or ["missing", name, " ".join([*own, *methods])]


def undefined(error: NameError) -> str:
    return str(error).partition("'")[2].partition("'")[0]


def run_code(names: "dict[str, Any]", code: str) -> "Any":
    tree: Any = compile(code, "<call>", "exec", ONLY_AST, True)
    last: Any = tree.body.pop()
    if not isinstance(last, _ast.Expr):
        raise SyntaxError("the last line is no expression", ("<call>", last.lineno, 0, ""))
    steps = compile(tree, "<call>", "exec", 0, True), compile(_ast.Expression(last.value), "<call>", "eval", 0, True)
    # The case's own variables must not replace the student's.
    scope = dict(names)
    spelled = {plain(name): value for name, value in names.items() if callable(value)}
    for name in steps[0].co_names + steps[1].co_names:
        if name not in scope and plain(name) in spelled and name not in vars(sys.modules["builtins"]):
            scope[name] = spelled[plain(name)]
    exec(steps[0], scope)
    return eval(steps[1], scope)


def answer(which: int, name: str, *args: "Any") -> "list[Any]":
    loaded = Loaded(HOMES.get(name, HOMES[""]))
    try:
        if which < 0:
            return ["returned", run_code(loaded.names, args[0])]
        function = loaded.find(name)
        return ["returned", function(*args), *args] if function else loaded.missing(name)
    except MemoryError:
        raise
    except Exception as error:
        reply = described("raised", error)
        if isinstance(error, NameError):
            return (loaded.unmade(undefined(error)) or reply) if reply[3] else loaded.missing(undefined(error))
        if isinstance(error, SyntaxError) and error.filename == "<call>":
            return ["broken", str(error)]
        return reply if reply[3] else ["unfit", f"{type(error).__name__}: {error}"]


def main() -> None:
    with open(3, "rb") as request:
        reply = answer(*Reader(request.read()).get())
    out: list[bytes] = []
    put(out, reply)
    with open(4, "ab") as channel:
        channel.write(b"".join(out))
    try:
        sys.stdout.flush()
    finally:
        posix._exit(0)


# Compiled once for all the cases of a warm interpreter. The launcher calls main for each.
STATEMENTS = {file: statements_of(file) for file in sorted(set(HOMES.values()))}
