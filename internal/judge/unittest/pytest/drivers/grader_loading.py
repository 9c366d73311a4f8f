"""Loads the student's files for the teacher's tests, so that a statement that fails costs only what it would have made."""

import builtins
import functools
import importlib.machinery
import linecache
import os
import sys
import types
from typing import Any, Callable, Dict, Iterator, List, Optional, Set, Tuple

ONLY_AST = 0x400
POSTPONED_ANNOTATIONS = 0x1000000
STANDARD = os.path.dirname(os.__file__) + "/"
MOST_READS = 20  # of an input that has ended


class Stuck(BaseException):
    """Ends a statement that keeps asking for input."""


def codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for value in code.co_consts:
        if isinstance(value, types.CodeType):
            yield from codes_in(value)


def words_in(code: types.CodeType) -> Set[str]:
    """Lists the names and the strings of some code."""
    return {word for each in codes_in(code) for word in each.co_names + each.co_consts if isinstance(word, str)}


def frames_of(error: BaseException) -> Iterator[types.TracebackType]:
    trace = error.__traceback__
    while trace:
        yield trace
        trace = trace.tb_next


class Unwritten:
    """Stands for a name that the tests import and the student's file lacks. Any use of it fails the test."""

    def __init__(self, fail: Callable[[], None]) -> None:
        self.__fail = fail

    def use(self, *_: Any, **__: Any) -> Any:
        self.__fail()

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "pytest")):  # a framework looks at all that a file of tests has
            raise AttributeError(name)
        self.__fail()

    __call__ = __eq__ = __ne__ = __bool__ = __len__ = __iter__ = __getitem__ = __contains__ = __instancecheck__ = use
    __hash__ = object.__hash__


class Loader:
    """Stands between the import statements and the student's files."""

    def __init__(self, root: str, students: List[str], teachers: List[str], report: Callable[[BaseException], None]) -> None:
        self.root, self.students, self.teachers, self.report = os.path.realpath(root), set(students), set(teachers), report
        self.loaded: Callable[[], None] = lambda: None
        self.words: Set[str] = set()  # of the student's code
        self.tests: Dict[str, types.CodeType] = {}  # the code of each of the teacher's files
        self.failures: List[BaseException] = []
        self.lacking: Dict[str, ImportError] = {}
        self.starred: Set[str] = set()  # what import * has brought from the student
        self.shadows: Dict[str, str] = {}  # those of them that the tests had already, each with its file
        self.plain = bool(os.environ.pop("GRADER_NO_SHADOWS", ""))
        self.required = False  # the tests cannot load without the import that is under way
        self.paths: Dict[str, str] = {}
        self.folder, self.mirrored = os.getcwd(), False
        self.input, self.plain_import = builtins.input, builtins.__import__

    def install(self) -> None:
        whole = importlib.machinery.SourceFileLoader.exec_module

        def exec_module(loader: Any, module: types.ModuleType) -> None:
            if self.is_students(loader.path):
                code = loader.get_code(module.__name__)
                if "__file__" in words_in(code):  # it may look beside itself for what the case gives
                    self.mirror()
                    module.__file__ = self.folder + "/" + self.file(loader.path)
                self.run(code, vars(module))
            else:
                whole(loader, module)

        setattr(importlib.machinery.SourceFileLoader, "exec_module", exec_module)
        setattr(builtins, "__import__", self.import_name)

    def mirror(self) -> None:
        """Adds the build's files to the working folder. The student's are copies, as a link would resolve to the build again."""
        if self.mirrored:
            return
        self.mirrored = True
        for above, folders, files in os.walk(self.root):
            folders[:] = [name for name in folders if name != "_grader"]
            for name in folders + files:
                source = above + "/" + name
                copy = self.folder + source[len(self.root):]
                if os.path.islink(copy) and os.path.realpath(copy) == source:
                    os.unlink(copy)
                if os.path.lexists(copy) or not os.path.isdir(os.path.dirname(copy)):
                    continue
                if name in folders:
                    os.mkdir(copy)
                elif self.is_students(source):
                    with open(source, "rb") as original, open(copy, "wb") as written:
                        written.write(original.read())
                    os.chmod(copy, os.stat(source).st_mode | 0o200)
                else:
                    os.symlink(source, copy)

    def file(self, path: str) -> str:
        """Names a file as the submission or the problem does. Any other keeps its whole path."""
        if path not in self.paths:
            self.paths[path] = os.path.realpath(path).replace(self.root + "/", "").replace(self.folder + "/", "")
        return self.paths[path]

    def is_students(self, path: Any) -> bool:
        return isinstance(path, str) and not path.startswith(STANDARD) and self.file(path) in self.students

    def defines(self, value: Any) -> bool:
        """Reports whether a class or a function is the student's."""
        return self.is_students(getattr(sys.modules.get(getattr(value, "__module__", "")), "__file__", None))

    def is_teachers(self, path: str) -> bool:
        return not path.startswith(STANDARD) and self.file(path) in self.teachers

    def import_name(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        frame = sys._getframe(1)
        if frame.f_globals is not globals:
            return self.plain_import(name, globals, locals, fromlist, level)
        if level and not globals.get("__package__") and self.is_students(frame.f_code.co_filename):
            return self.sibling(frame.f_code.co_filename, name, fromlist, level)
        if frame.f_code.co_name != "<module>" or not self.is_teachers(frame.f_code.co_filename):
            return self.plain_import(name, globals, locals, fromlist, level)
        self.tests[frame.f_code.co_filename] = frame.f_code
        # An indented import may be there to see whether it fails.
        before, self.required = self.required, not linecache.getline(frame.f_code.co_filename, frame.f_lineno)[:1].isspace()
        try:
            module = self.plain_import(name, globals, locals, fromlist, level)
            if not fromlist or not self.is_students(getattr(module, "__file__", None)):
                return module
            if "*" in fromlist:
                return self.star(module, globals)
            return self.completed(module, fromlist) if self.required else module
        finally:
            self.required = before

    def sibling(self, file: str, name: str, fromlist: Any, level: int) -> Any:
        """Serves a relative import in a file that the tests import without its package."""
        folder = os.path.normpath(os.path.realpath(file) + "/.." * level)
        if folder not in sys.path:
            sys.path.append(folder)
        if name:
            return self.plain_import(name, None, None, fromlist)
        modules = {each: self.plain_import(each) for each in fromlist if os.path.exists(f"{folder}/{each}.py")}
        if len(modules) == len(fromlist):
            return types.SimpleNamespace(**modules)
        if "_package" not in sys.modules:
            package = sys.modules["_package"] = types.ModuleType("_package")
            package.__path__, package.__package__ = [folder], "_package"
            if os.path.isfile(folder + "/__init__.py"):
                importlib.machinery.SourceFileLoader("_package", folder + "/__init__.py").exec_module(package)
        return self.plain_import("_package", None, None, fromlist)

    def star(self, module: Any, scope: Dict[str, Any]) -> Any:
        """Notes which of the tests' own names and built-ins an import * replaces."""
        names = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
        values = {name: getattr(module, name) for name in names if hasattr(module, name)}
        for name, value in values.items():
            if name not in self.starred and scope.get(name, vars(builtins).get(name, value)) is not value:
                self.shadows[name] = module.__file__
        self.starred.update(values)
        if not self.plain:
            return module
        return types.SimpleNamespace(**{name: value for name, value in values.items() if name not in self.shadows})

    def completed(self, module: Any, names: Any) -> Any:
        def lack(name: str) -> Unwritten:
            self.lacking[name] = ImportError(f"cannot import name {name!r} from {module.__name__!r}")
            return Unwritten(lambda: self.fail(name))

        return types.SimpleNamespace(**{name: getattr(module, name) if hasattr(module, name) else lack(name) for name in names})

    def fail(self, name: str) -> None:
        error = self.lacking[name].with_traceback(None)  # or it would gather the frames of every earlier test
        self.report(error)  # even if the test expects an exception
        raise error

    def words_of_test(self, test: str) -> Tuple[Set[str], Set[str]]:
        """Lists the words of a test's own function, and those of the teacher's functions that are no tests."""
        name, own, helpers = test.partition("[")[0].rpartition(".")[2], set(), set()
        pending = list(self.tests.values())
        while pending:
            code = pending.pop()
            if code.co_name == name:
                own |= {word for each in codes_in(code) for word in each.co_names}
            elif not code.co_name.startswith("test"):
                helpers |= set(code.co_names if code.co_name != "<module>" else ())
                pending += [value for value in code.co_consts if isinstance(value, types.CodeType)]
        return own, helpers

    def run(self, code: Any, scope: Dict[str, Any]) -> None:
        self.words |= words_in(code)
        self.loaded()
        failed = self.attempt(code, scope)
        if hasattr(builtins, "__cell__"):  # a notebook's cells catch their own. Only the first is told, and a missing library must be
            self.failures += sorted(getattr(builtins, "__cell__").failures, key=lambda error: not isinstance(error, ImportError))
        if not failed:
            return
        with open(code.co_filename, "rb") as source:
            tree: Any = compile(source.read(), code.co_filename, "exec", ONLY_AST, True)
        for statement in list(tree.body):
            is_text = type(getattr(statement, "value", None)).__name__ == "Constant" and type(statement).__name__ == "Expr"
            if statement.lineno > failed and not is_text:  # which would replace the module's docstring
                tree.body = [statement]
                self.attempt(compile(tree, code.co_filename, "exec", code.co_flags & POSTPONED_ANNOTATIONS, True), scope)

    def attempt(self, code: types.CodeType, scope: Dict[str, Any]) -> Optional[int]:
        """Runs some top-level code. It returns the line at which that failed, unless the failure is the tests' to see."""
        unfed = sys.stdin is sys.__stdin__ and getattr(builtins.input, "__wrapped__", builtins.input) is self.input
        before, patient = builtins.input, self.bounded_input()
        if unfed:
            builtins.input = patient
        try:
            exec(code, scope)
        except BaseException as error:
            starved = isinstance(error, Stuck) or unfed and EOFError in (type(error), type(error.__context__))
            # A library that the machine lacks must be seen, and so must a file that does not compile.
            does_not_compile = isinstance(error, SyntaxError) and error.filename
            if does_not_compile or isinstance(error, (ImportError, MemoryError)) or not (starved or self.required):
                raise
            if not starved:
                self.failures.append(error)
            return next(trace.tb_lineno for trace in frames_of(error) if trace.tb_frame.f_code is code)
        finally:
            if builtins.input is patient:
                builtins.input = before
        return None

    def bounded_input(self) -> Any:
        """Returns an input that ends a loop which catches every EOFError."""
        reads = 0

        def interrupt(frame: types.FrameType, event: str, _: Any) -> Any:
            if event == "line":
                raise Stuck()
            return interrupt

        @functools.wraps(self.input)
        def bounded(*prompt: Any) -> str:
            nonlocal reads
            try:
                return self.input(*prompt)
            except EOFError:
                reads += 1
                if reads > MOST_READS:
                    sys.settrace(lambda *_: None)
                    frame: Any = sys._getframe(1)
                    while frame and self.is_students(frame.f_code.co_filename):
                        frame.f_trace, frame = interrupt, frame.f_back
                raise

        return bounded
