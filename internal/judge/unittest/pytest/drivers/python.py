"""Runs some or all tests of one file under unittest or pytest, and reports each on descriptor 4."""

import sys

# Until the framework is loaded, nothing of the student's may be importable.
ROOT = __file__.rsplit("/", 2)[0]
OWN = __file__.rpartition("/")[0]
sys.path[:] = [p for p in sys.path if p != ROOT and not p.startswith(ROOT + "/")] + [OWN]

import contextlib  # noqa: E402
import importlib  # noqa: E402
import os  # noqa: E402
import time  # noqa: E402
import traceback  # noqa: E402
import types  # noqa: E402
import unittest  # noqa: E402
from typing import Any, Callable, Dict, Iterator, List, Optional, Set, Tuple  # noqa: E402

from grader_gradescope import imitate_gradescope, marks_of  # noqa: E402
from grader_loading import Loader  # noqa: E402
from grader_modules import Modules  # noqa: E402
from grader_output import keep_output  # noqa: E402
from grader_tricks import Watcher  # noqa: E402

sys.path.remove(OWN)

FRAMEWORK: str = "{{framework}}"
FILE = os.path.join(ROOT, "{{file}}")
STUDENTS_FILES = "{{files}}".split(":")
TEACHERS_FILES = "{{tests}}".split(":")
MODULES = "{{imports}}".split(":")
LONGEST = 4000

Function = Callable[..., Any]


class Reporter:
    """Holds the request and the reply, which leave their well-known descriptors."""

    def __init__(self) -> None:
        with open(3, encoding="utf-8") as request:
            self.token, *self.wanted = request.read().split("\n")[:-1]
        self.random = None if self.wanted else importlib.import_module("random").getstate()
        self.rows: Dict[str, int] = {}  # how many rows share the weight of each test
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

    def choose(self, collected: Dict[str, List[Any]], is_off: Callable[[Any], bool]) -> Dict[int, str]:
        """Tells what the framework found under each name, and returns the id of each test to run, by its address."""
        for self.current, tests in collected.items():
            self.say("found", "skip" if all(map(is_off, tests)) else "")
        self.current, wanted = "", self.wanted
        if not wanted:
            is_steady = sys.modules["random"].getstate() == self.random  # or else the next run may have fewer rows
            for name, tests in collected.items():
                rows = len(tests) if is_steady else 1
                ids = [f"{name}[{row + 1}/{rows}]" for row in range(rows)] if rows > 1 else [name]
                wanted.extend(ids)
                self.rows.update(dict.fromkeys(ids, rows))
        chosen = {}
        for each in wanted:
            name, _, place = (each, "", "") if each in collected else each.rpartition("[")
            row, rows = map(int, place[:-1].split("/")) if name in collected and place else (1, 1)
            chosen.update({id(test): each for test in collected.get(name, [])[row - 1::rows]})
        return chosen

    def begin(self, name: str, docstring: Optional[str], function: Any, owner: Any) -> None:
        self.current, self.started = name, self.clock()
        self.purpose = (docstring or "").strip().partition("\n")[0].rstrip(".:")
        self.say("begin")
        for word, text in marks_of(function, owner, self.rows[name]) if name in self.rows else ():
            self.say(word, text)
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

    def raised(self, error: BaseException, word: str = "", row: str = "") -> None:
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
        if row and kind != "MemoryError":
            first, trace = row + " " + first, row + "\n" + trace
        if self.loader.failures:
            trace += "\nEarlier, loading the submission raised:\n" + trace_of(self.loader.failures[0])
        self.say(word or ("fail" if failed else "error"), first, trace)


def frames_of(error: BaseException) -> List[traceback.FrameSummary]:
    folders = (ROOT + "/", os.getcwd() + "/")
    return [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(folders) and not f.filename.startswith(OWN)]


def trace_of(error: BaseException) -> str:
    lines = traceback.format_list(frames_of(error)) + traceback.format_exception_only(type(error), error)
    return "".join(lines).replace(os.getcwd() + "/", "")


def expose_submission(loader: Loader) -> None:
    Modules(ROOT, STUDENTS_FILES, MODULES).expose(loader, os.path.dirname(FILE))


def run_unittest(reporter: Reporter) -> None:
    printed = keep_output()
    reporter.stdout = sys.stdout

    class Result(unittest.TestResult):
        unready: Optional[BaseException] = None  # why the class or the module could not be set up
        ran = False
        rows_passed = rows_skipped = False

        def startTest(self, test: Any) -> None:
            reporter.mark(reporter.current)  # which flushes what setting up has printed
            printed.clear()
            self.ran, self.rows_passed, self.rows_skipped = True, False, False

        def stopTest(self, test: Any) -> None:
            if self.rows_skipped:
                reporter.say("pass" if self.rows_passed else "skip")

        def addSuccess(self, test: Any) -> None:
            reporter.say("pass")

        def addExpectedFailure(self, test: Any, err: Any) -> None:
            reporter.say("pass")

        def addUnexpectedSuccess(self, test: Any) -> None:
            reporter.say("fail", "the test was expected to fail")

        def addSkip(self, test: Any, reason: str) -> None:
            error = sys.exc_info()[1]
            if not isinstance(test, unittest.TestCase):
                self.unready = unittest.SkipTest(reason)
            elif hasattr(test, "test_case") and error and not any(reporter.loader.is_students(f.filename) for f in frames_of(error)):
                self.rows_skipped = True  # the teacher has left out one subTest
            else:
                reporter.say("skip", reason)

        def addError(self, test: Any, err: Any) -> None:
            if isinstance(test, unittest.TestCase):
                reporter.raised(err[1])
            elif str(test).startswith("setUp"):
                self.unready = err[1]

        addFailure = addError

        def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
            if err:
                reporter.raised(err[1], row=subtest.id()[len(test.id()):].strip())
            else:
                self.rows_passed = True

    result = Result()
    tests: List[Tuple[str, unittest.TestCase]] = []

    class Suite(unittest.TestSuite):
        def __iter__(self) -> Iterator[unittest.TestCase]:
            last = {name: test for name, test in tests}
            for name, test in tests:  # a test begins before its class is set up
                reporter.begin(name, test.shortDescription(), method_of(test), type(test))
                result.ran = False
                yield test
                if not result.ran and result.unready:
                    reporter.raised(result.unready, "skip" if isinstance(result.unready, unittest.SkipTest) else "")
                if last[name] is test:
                    reporter.end()

    expose_submission(reporter.loader)
    folder, name = os.path.split(FILE[:-len(".py")])
    while folder != ROOT and os.path.isfile(folder + "/__init__.py"):
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path.insert(0, folder)
    try:
        loaded = load_unittest(importlib.import_module(name), reporter.loader)
    except BaseException as error:
        reporter.raised(error, "unloaded")
        return
    collected: Dict[str, List[Any]] = {}
    for test in loaded:
        is_method = type(test).id is unittest.TestCase.id  # a doctest has a name of its own
        name = type(test).__name__ + "." + test._testMethodName if is_method else test.id()
        collected.setdefault(" ".join(name.split()), []).append(test)
    chosen = reporter.choose(collected, lambda test: is_skipped(type(test), method_of(test)))
    tests += [(chosen[id(test)], test) for test in loaded if id(test) in chosen]
    Suite([test for _, test in tests]).run(result)


def method_of(test: Any) -> Any:
    return getattr(test, test._testMethodName, None)


def is_skipped(*owners: Any) -> bool:
    return any(getattr(owner, "__unittest_skip__", False) for owner in owners)


def load_unittest(module: types.ModuleType, loader: Loader) -> List[Any]:
    """Lists what unittest finds in a module, but for the tests that an import has brought from the student."""

    def flat(suite: Any) -> List[Any]:
        return [test for part in suite for test in flat(part)] if isinstance(suite, unittest.TestSuite) else [suite]

    for name, value in list(vars(module).items()):
        is_tests = name == "load_tests" or isinstance(value, type) and issubclass(value, unittest.TestCase)
        if is_tests and (loader.defines(value) or value is unittest.FunctionTestCase):
            delattr(module, name)
    return flat(unittest.TestLoader().loadTestsFromModule(module))


def run_pytest(reporter: Reporter) -> None:
    # Rewriting asserts takes a quarter of the time, and only explains failures. A warm runtime skips it, as its failures are run again.
    asserts = ["--assert=plain"] if "grader_pytest" in sys.modules else []
    sys.path.append(OWN)
    from grader_pytest import LEFT_OUT, pytest

    sys.path.remove(OWN)
    if not pytest:
        reporter.say("missing")
        return

    start, pytest.main = pytest.main, do_nothing
    reporter.watcher.guard(pytest, *type(pytest.approx(0)).__mro__[:-1])
    hook: Callable[..., Callable[[Function], Function]] = pytest.hookimpl

    class Plugin:
        def __init__(self) -> None:
            self.collected: Dict[str, List[Any]] = {}
            self.names: Dict[int, str] = {}
            self.left: Dict[str, int] = {}
            self.called: Set[str] = set()

        @hook(hookwrapper=True)
        def pytest_load_initial_conftests(self) -> Any:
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
            if isinstance(item, pytest.Function) and not reporter.loader.defines(item.cls or item.function):
                self.collected.setdefault(".".join(classes + [item.name.partition("[")[0]]), []).append(item)

        @hook(trylast=True)
        def pytest_collection_modifyitems(self, items: List[Any]) -> None:
            on = {id(item) for item in items if not item.get_closest_marker("skip")}  # a conftest.py may have removed some
            self.names = reporter.choose(self.collected, lambda item: id(item) not in on or is_skipped(item.cls, item.function))
            items[:] = [item for item in items if id(item) in self.names and id(item) in on]
            for item in items:
                self.left[self.names[id(item)]] = self.left.get(self.names[id(item)], 0) + 1

        @hook(hookwrapper=True)
        def pytest_runtest_protocol(self, item: Any) -> Any:
            name, function = self.names[id(item)], getattr(item, "function", None)
            reporter.begin(name, function.__doc__, function, getattr(item, "cls", None))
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
                    self.called.add(reporter.current)
            elif report.skipped:
                has_other_rows = self.left[reporter.current] > 1 or reporter.current in self.called
                if call.when == "call" or not has_other_rows or not item.get_closest_marker("skipif"):
                    reporter.say("skip", str(call.excinfo.value) if call.excinfo else "")
            elif call.excinfo:
                reporter.raised(call.excinfo.value, row="".join(item.name.partition("[")[1:]))
            else:
                reporter.say("fail", str(report.longrepr))

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    without = ["-pno:" + name for name in LEFT_OUT]
    quiet = ["-qq", "--capture=no", "--tb=no", "--disable-warnings", "-rN"]
    settings = os.path.join(OWN, "pytest.ini")
    start([FILE, "-c", settings, "--rootdir", ROOT, "--confcutdir", ROOT, *without, *quiet, *asserts], [Plugin()])


def do_nothing(*_: Any, **__: Any) -> None:
    """Replaces a framework's main, with which a file may end. That would run every test during the import, and exit."""


def main() -> None:
    setattr(unittest, "main", do_nothing)
    reporter, leave = Reporter(), os._exit
    imitate_gradescope(reporter.say, ROOT)
    (run_pytest if FRAMEWORK == "pytest" else run_unittest)(reporter)
    leave(0)  # the student's threads and exit handlers belong to no test


main()
