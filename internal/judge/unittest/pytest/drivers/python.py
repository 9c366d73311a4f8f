"""Runs some tests of one file under unittest or pytest, and reports each on descriptor 4."""

import sys

# Until the framework is loaded, nothing of the student's may be importable.
ROOT = __file__.rsplit("/", 2)[0]
OWN = __file__.rpartition("/")[0]
sys.path[:] = [p for p in sys.path if p != ROOT and not p.startswith(ROOT + "/")] + [OWN]

import contextlib  # noqa: E402
import functools  # noqa: E402
import importlib.util  # noqa: E402
import os  # noqa: E402
import time  # noqa: E402
import traceback  # noqa: E402
import types  # noqa: E402
import unittest  # noqa: E402
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple  # noqa: E402

from grader_loading import Loader  # noqa: E402
from grader_tricks import Watcher  # noqa: E402

sys.path.remove(OWN)

FRAMEWORK: str = "{{framework}}"
FILE = os.path.join(ROOT, "{{file}}")
STUDENTS_FILES = "{{files}}".split(":")
TEACHERS_FILES = "{{tests}}".split(":")
MODULES = "{{imports}}".split(":")
IMPORTS = list(dict.fromkeys(module.partition(".")[0] for module in MODULES))
DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
LONGEST = 4000

Function = Callable[..., Any]


class Reporter:
    """Holds the request and the reply, which leave their well-known descriptors."""

    def __init__(self) -> None:
        with open(3, encoding="utf-8") as request:
            self.token, *self.wanted = request.read().splitlines()
        self.reply = os.dup(4)
        os.close(4)
        self.write, self.clock, self.getpid = os.write, time.process_time, os.getpid
        self.pid, self.stdout = os.getpid(), sys.stdout
        self.current, self.purpose, self.started = "", "", 0.0
        self.methods = {name: value for name, value in vars(unittest.TestCase).items() if callable(value)}
        self.loader = Loader(ROOT, STUDENTS_FILES, TEACHERS_FILES, self.raised)
        self.watcher = Watcher(self.loader, MODULES)
        self.watcher.guard(unittest.TestCase, unittest.case, getattr(unittest.case, "_AssertRaisesContext"))

    def say(self, word: str, text: str = "", trace: str = "") -> None:
        if len(trace) > LONGEST:
            trace = trace[:LONGEST // 2] + "\n...\n" + trace[-LONGEST // 2:]
        fields = [f.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t") for f in (text[:LONGEST], trace)]
        if self.getpid() == self.pid:  # a forked child may come back here
            self.write(self.reply, "\t".join([self.token, word, self.current, *fields]).encode("utf-8", "replace") + b"\n")

    def begin(self, name: str, docstring: Optional[str]) -> None:
        self.current, self.started = name, self.clock()
        self.purpose = (docstring or "").strip().partition("\n")[0].rstrip(".:")
        self.say("begin")
        self.mark(name)
        for method, value in self.methods.items():
            if method.startswith(("assert", "fail")) and vars(unittest.TestCase).get(method) is not value:
                setattr(unittest.TestCase, method, value)
        self.watcher.begin()

    def mark(self, name: str) -> None:
        """Starts a test's part of standard output, which an earlier test may have closed."""
        with contextlib.suppress(Exception):
            self.stdout.flush()
            self.write(1, ("\x1e" + name + "\n").encode())

    def end(self) -> None:
        self.mark("")
        spent = self.clock() - self.started
        for name in sorted(self.loader.lacking and self.loader.lacking.keys() & self.loader.words_of_test(self.current)[0]):
            self.raised(self.loader.lacking[name])
        for reason, kind in self.watcher.doubts(self.current):
            self.say("doubt", reason, kind)
        self.say("end", str(spent * 1000))

    def raised(self, error: BaseException, word: str = "") -> None:
        """Reports an exception, with the frames of the tests and the student alone."""
        kind = type(error).__name__
        failed = isinstance(error, AssertionError) or kind == "Failed"
        try:
            text = str(error).strip()
        except Exception:
            text = ""
        first, _, rest = text.partition("\n")
        if failed and "\n : " in rest:  # unittest puts the teacher's words after its diff
            first += " : " + rest.rpartition("\n : ")[2]
        frames = frames_of(error)
        if not failed:
            first = kind + ": " + first if first else kind
        elif not first and frames:
            first = frames[-1].line or ""
        if self.purpose and kind != "MemoryError":
            first = self.purpose + ": " + first
        trace = trace_of(error)
        if self.loader.failures:
            trace += "\nEarlier, loading the submission raised:\n" + trace_of(self.loader.failures[0])
        self.say(word or ("fail" if failed else "error"), first, trace)


def frames_of(error: BaseException) -> List[traceback.FrameSummary]:
    folders = (ROOT + "/", os.getcwd() + "/")
    return [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(folders) and not f.filename.startswith(OWN)]


def trace_of(error: BaseException) -> str:
    lines = traceback.format_list(frames_of(error)) + traceback.format_exception_only(type(error), error)
    return "".join(lines).replace(os.getcwd() + "/", "")


def imitate_gradescope(reporter: Reporter) -> None:
    """Stands in for gradescope_utils. Weights and visibility have been read from the source."""

    def ignored(*_: Any, **__: Any) -> Callable[[Function], Function]:
        return lambda test: test

    def passing(keyword: str, callback: Function) -> Callable[[Function], Function]:
        def decorate(test: Function) -> Function:
            import inspect

            @functools.wraps(test)
            def wrapper(*args: Any, **kwargs: Any) -> Any:
                return test(*args, **{**kwargs, keyword: callback})

            signature = inspect.signature(test)  # pytest would look for a fixture of that name
            setattr(wrapper, "__signature__", signature.replace(parameters=[p for p in signature.parameters.values() if p.name != keyword]))
            return wrapper

        return decorate

    def partial_credit(weight: float) -> Callable[[Function], Function]:
        return passing("set_score", lambda score: reporter.say("credit", str(score / weight if weight else 1)))

    def check_submitted_files(paths: List[str], base: str = "") -> List[str]:
        return [path for path in paths if not os.path.isfile(path) and not os.path.isfile(os.path.join(ROOT, path))]

    decorators: Dict[str, Any] = dict.fromkeys(["weight", "number", "visibility", "hide_errors", "tags"], ignored)
    decorators.update(partial_credit=partial_credit, leaderboard=lambda *_, **__: passing("set_leaderboard_value", lambda value: None))
    package = "gradescope_utils.autograder_utils"
    contents: Dict[str, Dict[str, Any]] = {
        "gradescope_utils": {"__path__": []},
        package: {"__path__": []},
        package + ".decorators": decorators,
        package + ".files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": ROOT},
        package + ".json_test_runner": {"JSONTestRunner": unittest.TextTestRunner},
    }
    for name, content in contents.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(content)
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, sys.modules[name])


def link(name: str, target: str) -> None:
    if not os.path.lexists(name):
        os.symlink(os.path.join(ROOT, target), name)


def expose_submission(loader: Loader) -> None:
    """Lets tests import the student's files, and find them in the working folder."""
    os.environ["PATH"] = os.path.dirname(sys.executable) + ":" + os.environ.get("PATH", "")
    for file in STUDENTS_FILES:
        link(file.partition("/")[0], file.partition("/")[0])
    sys.path[:0] = [os.path.dirname(FILE), ROOT]
    sys.path.append(os.getcwd())
    unclaimed = [file for file in STUDENTS_FILES if file.partition("/")[0].partition(".")[0] not in IMPORTS]
    find_modules(MODULES, unclaimed)
    loader.install()
    import_module = importlib.import_module

    def import_by_name(name: str, package: Optional[str] = None) -> types.ModuleType:
        if loader.is_teachers(sys._getframe(1).f_code.co_filename):
            find_modules([name], unclaimed)
        return import_module(name, package)

    importlib.import_module = import_by_name


def find_modules(modules: List[str], unclaimed: List[str]) -> None:
    """A module or package that the tests lack may lie in a folder, or be the only file under another name."""
    for name in dict.fromkeys(module.partition(".")[0] for module in modules):
        if not name or name in sys.modules or importlib.util.find_spec(name):
            continue
        above = [os.path.join(ROOT, file.partition("/" + name + "/")[0]) for file in unclaimed if "/" + name + "/" in file]
        if above:
            sys.path.append(min(above, key=len))
            continue
        if name not in modules:  # it is a package, whose modules were handed in without their folder
            inner = [module.split(".")[1:] for module in modules if module.startswith(name + ".")]
            ends = ["/" + "/".join(parts[:n]) + end for parts in inner for n in range(len(parts), 0, -1) for end in (".py", "/__init__.py")]
            found = [("/" + file)[1:-len(end)] for end in ends for file in sorted(unclaimed, key=len) if ("/" + file).endswith(end)]
            for folder in found[:1]:
                link(name, folder)
                importlib.invalidate_caches()
            continue
        named = [file for file in unclaimed if os.path.basename(file).lower() == name.lower() + ".py"]
        for file in sorted(named, key=len)[:1] or (unclaimed[:1] if len(STUDENTS_FILES) == 1 else []):
            link(name + ".py", file)
            sys.path.append(os.path.dirname(os.path.join(ROOT, file)))
            unclaimed.remove(file)
            importlib.invalidate_caches()


def run_unittest(reporter: Reporter) -> None:
    class Result(unittest.TestResult):
        unready: Optional[BaseException] = None  # why the class or the module could not be set up
        ran = False

        def startTest(self, test: Any) -> None:
            self.ran = True

        def addSuccess(self, test: Any) -> None:
            reporter.say("pass")

        def addExpectedFailure(self, test: Any, err: Any) -> None:
            reporter.say("pass")

        def addUnexpectedSuccess(self, test: Any) -> None:
            reporter.say("fail", "the test was expected to fail")

        def addSkip(self, test: Any, reason: str) -> None:
            reporter.say("skip", reason)

        def addError(self, test: Any, err: Any) -> None:
            if isinstance(test, unittest.TestCase):
                reporter.raised(err[1])
            elif str(test).startswith("setUp"):
                self.unready = err[1]

        addFailure = addError

        def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
            if err:
                reporter.raised(err[1])

    result = Result()
    tests: List[Tuple[str, unittest.TestCase]] = []

    class Suite(unittest.TestSuite):
        def __iter__(self) -> Iterator[unittest.TestCase]:
            for name, test in tests:  # a test begins before its class is set up
                reporter.begin(name, test.shortDescription())
                result.ran = False
                yield test
                if not result.ran and result.unready:
                    reporter.raised(result.unready)
                reporter.end()

    expose_submission(reporter.loader)
    folder, name = os.path.split(FILE[:-len(".py")])
    while folder != ROOT and os.path.isfile(folder + "/__init__.py"):
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path.insert(0, folder)
    try:
        module = importlib.import_module(name)
        for wanted in sorted(reporter.wanted, key=lambda w: w.split(".")):
            *classes, method = wanted.split(".")
            owner: Any = functools.reduce(getattr, classes, module)
            tests.append((wanted, owner(method)))
    except BaseException as error:
        reporter.raised(error, "unloaded")
        return
    Suite([test for _, test in tests]).run(result)


def run_pytest(reporter: Reporter) -> None:
    import site

    sys.meta_path[:] = [finder for finder in sys.meta_path if getattr(finder, "__name__", "") != "InstalledPackages"]
    site.main()
    if not importlib.util.find_spec("pytest"):
        sys.path.append(DEBIAN_PACKAGES)
    try:
        pytest: Any = importlib.import_module("pytest")
    except ImportError:
        reporter.say("missing")
        return

    start, pytest.main = pytest.main, do_nothing
    reporter.watcher.guard(pytest, *type(pytest.approx(0)).__mro__[:-1])
    hook: Callable[..., Callable[[Function], Function]] = pytest.hookimpl

    class Plugin:
        def __init__(self) -> None:
            self.collected: Dict[str, List[Any]] = {}
            self.names: Dict[Any, str] = {}
            self.left: Dict[str, int] = {}

        @hook(hookwrapper=True)
        def pytest_load_initial_conftests(self) -> Any:
            importlib.import_module("pdb")  # pytest imports it later, when a student's cmd.py or code.py would be found
            expose_submission(reporter.loader)
            outcome = yield
            if outcome.excinfo:
                error = outcome.excinfo[1]
                reporter.raised(error.__cause__ or error, "unloaded")

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            if call.when == "collect":
                reporter.raised(call.excinfo.value.__cause__ or call.excinfo.value, "unloaded")

        def pytest_itemcollected(self, item: Any) -> None:
            classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
            self.collected.setdefault(".".join(classes + [item.name.partition("[")[0]]), []).append(item)

        @hook(trylast=True)
        def pytest_collection_modifyitems(self, items: List[Any]) -> None:
            for wanted in reporter.wanted:
                name, _, place = wanted.partition("[")
                row, rows = map(int, (place or "1/1]")[:-1].split("/"))
                found = self.collected.get(name, [])
                for item in found[row - 1::rows] if len(found) % rows == 0 else []:
                    if not item.get_closest_marker("skip"):
                        self.names[item] = wanted
                        self.left[wanted] = self.left.get(wanted, 0) + 1
            items[:] = [item for item in items if item in self.names]

        @hook(hookwrapper=True)
        def pytest_runtest_protocol(self, item: Any) -> Any:
            name = self.names[item]
            reporter.begin(name, getattr(item, "function", None).__doc__)
            outcome = yield
            self.left[name] -= 1
            if not outcome.excinfo and not self.left[name]:
                reporter.end()

        @hook(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
            report = (yield).get_result()
            if call.when == "call" or not report.passed:
                reporter.mark("")  # pytest is about to print its progress
            if report.passed or report.skipped and hasattr(report, "wasxfail") and item.get_closest_marker("xfail"):
                if call.when == "call":
                    reporter.say("pass")
            elif report.skipped:
                reporter.say("skip", str(call.excinfo.value) if call.excinfo else "")
            elif call.excinfo:
                reporter.raised(call.excinfo.value)
            else:
                reporter.say("fail", str(report.longrepr))

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    without = ["-pno:" + name for name in ("cacheprovider", "stepwise", "faulthandler", "doctest", "junitxml", "pastebin")]
    quiet = ["-qq", "--capture=no", "--tb=no", "--disable-warnings", "-rN"]
    settings = os.path.join(OWN, "pytest.ini")
    start([FILE, "-c", settings, "--rootdir", ROOT, "--confcutdir", ROOT, *without, *quiet], [Plugin()])


def do_nothing(*_: Any, **__: Any) -> None:
    """Replaces a framework's main, with which a file may end. That would run every test during the import, and exit."""


def main() -> None:
    setattr(unittest, "main", do_nothing)
    reporter, leave = Reporter(), os._exit
    imitate_gradescope(reporter)
    (run_pytest if FRAMEWORK == "pytest" else run_unittest)(reporter)
    leave(0)  # the student's threads and exit handlers belong to no test


main()
