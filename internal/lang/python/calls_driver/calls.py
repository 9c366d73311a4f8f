"""Calls a student's function. It imports only what is built in, which keeps it quick and clear of the student's file names.

The text of calls_code and calls_wire takes the place of their imports.
"""

import _ast
import builtins
import posix
import sys

globals()["__builtins__"] = dict(vars(builtins))  # what the student replaces there is not for us

from calls_code import BUILT_IN, ONLY_AST, Code  # noqa: E402
from calls_wire import Channel, Reader  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# The file of each function, and under "" that of all the others.
HOMES: "dict[str, str]" = {}
# The student's files, and the names that have a signature.
FILES: "list[str]" = []
ASKED: "list[str]" = []
ROOT = __file__.rpartition("/")[0] + "/"
PACKAGE = "_submission"  # the root, for relative imports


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
    def __init__(self, step: str, code: "CodeType", text: bytes, node: "Any") -> None:
        self.step, self.code, self.text = step, code, text
        self.imports = isinstance(node, (_ast.Import, _ast.ImportFrom))
        self.defines = node.name if isinstance(node, _ast.FunctionDef) else ""
        self.may_be_slow = not self.defines or bool(node.decorator_list or node.args.defaults)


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
        statements.append(Statement(f"{file}:{node.lineno}:{node.col_offset}", code, text, node))
    return statements


def execute(statement: Statement, scope: "dict[str, Any]") -> None:
    """When a package's folder was all that was handed in, its name is gone, and only the imports tell it."""
    try:
        return exec(statement.code, scope)
    except ModuleNotFoundError as error:
        name, words = error.name or "", statement.text.replace(b" import ", b".").replace(b".", b" ").split()
        follows = [after.decode(errors="replace").rstrip(",") + ".py" for word, after in zip(words, words[1:]) if word == name.encode()]
        if not statement.imports or not set(follows) & set(FILES) - {statement.step.partition(":")[0]}:
            raise
    sys.modules[name] = sys.modules[PACKAGE]
    exec(statement.code, scope)


class Skipped(Exception):
    """Stands for a statement that ended an earlier run."""


class Loader:
    """Runs the student's files statement by statement, so that one that fails costs only what it would have made."""

    def __init__(self, channel: Channel, skipped: "list[str]") -> None:
        self.channel, self.skipped = channel, skipped
        self.running: list[str] = []  # the statements that wait for an import
        self.failures: list[tuple[BaseException, bytes]] = []  # each with its statement
        self.functions: dict[str, Any] = {}  # as they were defined
        files: Any = sys.modules["_frozen_importlib_external"].SourceFileLoader
        whole = files.exec_module

        def exec_module(loader: "Any", module: "Any") -> None:
            file = loader.path.replace(ROOT, "")
            self.run(file, module) if file in FILES else whole(loader, module)

        files.exec_module = exec_module
        sys.modules[PACKAGE] = type(sys)(PACKAGE)
        sys.modules[PACKAGE].__path__ = [ROOT[:-1]]

    def load(self, file: str) -> "dict[str, Any]":
        *folders, base = file.split("/")
        module = type(sys)(base[:-3])
        module.__file__, module.__package__ = ROOT + file, ".".join([PACKAGE, *folders])
        for name in module.__name__, ".".join([*folders, module.__name__]), f"{module.__package__}.{module.__name__}":
            sys.modules.setdefault(name, module)
        sys.path[:0] = ["/".join([ROOT[:-1], *folders[:depth]]) for depth in range(len(folders), -1, -1)]
        self.run(file, module)
        return vars(module)

    def run(self, file: str, module: "Any") -> None:
        module.__builtins__ = vars(builtins)
        for statement in STATEMENTS.get(file) or statements_of(file):
            if statement.step in self.skipped:
                self.failures.append((Skipped(statement.step), statement.text))
                continue
            if statement.may_be_slow:
                self.channel.step(statement.step)
            self.running.append(statement.step)
            try:
                execute(statement, vars(module))
                if statement.defines:
                    self.functions[plain(statement.defines)] = vars(module)[statement.defines]
            except MemoryError:
                raise
            except BaseException as error:
                while error.__traceback__ and error.__traceback__.tb_frame.f_globals is globals():
                    error.__traceback__ = error.__traceback__.tb_next
                if statement.imports and isinstance(error, ImportError):
                    sys.excepthook(type(error), error, error.__traceback__)  # a library that the machine lacks is known by this
                self.failures.append((error, statement.text))
            finally:
                self.running.pop()
        if self.running:
            self.channel.step(self.running[-1])

    def unmade(self, name: str) -> "list[Any] | None":
        """Describes the failure of the statement that would have made a name."""
        for error, statement in self.failures:
            text = statement.decode(errors="replace")
            words = "".join(letter if letter.isalnum() else " " for letter in plain(text)).split()
            only_uses_it = isinstance(error, NameError) and plain(undefined(error)) == plain(name)
            if plain(name) in words and not only_uses_it or "import *" in text:
                return ["skipped", str(error)] if isinstance(error, Skipped) else described("unloaded", error)
        return None

    def missing(self, scope: "dict[str, Any]", name: str) -> "list[Any]":
        own = {key: value for key, value in scope.items() if owns(scope, value)}
        methods = [key for kind in own.values() if isinstance(kind, type) for key, member in vars(kind).items() if callable(member)]
        return self.unmade(name) or ["missing", name, " ".join([*own, *methods])]


def owns(scope: "dict[str, Any]", value: "Any") -> bool:
    return bool(getattr(value, "__module__", "") == scope["__name__"])


def find(scope: "dict[str, Any]", wanted: str, count: int) -> "Any":
    """Prefers the student's function to their method, and that to something imported."""
    named = [(name, value) for name, value in scope.items() if callable(value) and plain(name) == wanted]
    for _, value in sorted(named, key=lambda pair: not pair[0].islower()):
        if owns(scope, value) and not isinstance(value, type):
            return value
    return find_method(scope, wanted, count) or (named[0][1] if named else None)


class Unserved(Exception):
    """No object could be made on which to call a method."""


def find_method(scope: "dict[str, Any]", wanted: str, count: int) -> "Any":
    refusal = ""
    for kind in reversed(list(scope.values())):  # a class comes after the one that it completes
        if not isinstance(kind, type) or not owns(scope, kind):
            continue
        written = [base for base in kind.__mro__ if base.__module__ != "builtins"]
        for name, member in [pair for base in written for pair in vars(base).items() if plain(pair[0]) == wanted][:1]:
            code = getattr(getattr(member, "__wrapped__", member), "__code__", None)
            has_no_self = code and code.co_argcount == count and code.co_varnames[:1] != ("self",) and not code.co_flags & 4
            try:
                return getattr(kind if has_no_self or isinstance(member, (staticmethod, classmethod)) else kind(), name)
            except TypeError as error:
                if error.__traceback__ and error.__traceback__.tb_next:  # from within the student's code
                    raise
                refusal = str(error)
    if refusal:
        raise Unserved(refusal)


def undefined(error: NameError) -> str:
    return str(error).partition("'")[2].partition("'")[0]


def call_code(loader: Loader, scope: "dict[str, Any]", text: str) -> "list[Any]":
    loader.channel.step("request")
    code = Code(text)
    for name in sorted({node.id for node in code.free} - scope.keys() - BUILT_IN.keys()):
        home = loader.load(HOMES[plain(name)]) if plain(name) in HOMES else scope
        spellings = [value for key, value in home.items() if callable(value) and plain(key) == plain(name)]
        if spellings:
            scope[name] = home.get(name, spellings[-1])
    loader.channel.step("call")
    result = code.run(scope, ASKED)
    loader.channel.step("reply")
    trick = code.trick(scope)
    return ["unearned", trick] if trick else ["returned", result]


def call_function(channel: Channel, function: "Any", args: "list[Any]") -> "list[Any]":
    result = function(*args)
    if type(result).__name__ == "coroutine":
        result = __import__("asyncio").run(result)
    if list in map(type, args) or type(result) not in (int, float, bool):
        channel.step("reply")
    return ["returned", result, *args]


def answer(channel: Channel, request: Reader) -> "list[Any]":
    count, which = request.word()[1] - 2, request.get()
    name, *skipped = request.get().split("\n")
    loader = Loader(channel, skipped)
    scope = loader.load(HOMES.get(name, HOMES[""]))
    if len(request.data) > 1000:  # a step costs more than reading less
        channel.step("request")
    args = [request.get() for _ in range(count)]
    request.data = b""
    try:
        if which < 0:
            return call_code(loader, scope, args[0])
        channel.step("call")
        function = find(scope, name, count) or loader.functions.get(name)  # as after total = total([1, 2])
        return call_function(channel, function, args) if function else loader.missing(scope, name)
    except MemoryError:
        raise
    except Unserved as error:
        return ["unserved", str(error)]
    except Exception as error:
        reply = described("raised", error)
        if isinstance(error, NameError):
            return (loader.unmade(undefined(error)) or reply) if reply[3] else loader.missing(scope, undefined(error))
        if isinstance(error, SyntaxError) and error.filename == "<call>":
            return ["broken", str(error)]
        takes_other_arguments = isinstance(error, TypeError) and "argument" in str(error).partition("() ")[2] and not reply[3]
        return ["unfit", f"TypeError: {error}"] if takes_other_arguments else reply


def main() -> None:
    with open(3, "rb") as file:
        request = Reader(file.read())
    channel, leave = Channel(), posix._exit
    channel.reply(answer(channel, request))
    try:
        sys.stdout.flush()
    finally:
        leave(0)


# Compiled once for all the cases of a warm interpreter. The launcher calls main for each.
STATEMENTS = {file: statements_of(file) for file in sorted(set(HOMES.values()))}
