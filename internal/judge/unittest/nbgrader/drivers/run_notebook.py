"""Runs the student's cells in order, with the teacher's locked cells and tests in place of the student's copies."""

import sys

OWN = __file__.rpartition("/")[0]
sys.path.insert(0, OWN)

# This comes first, since it keeps the student's files from standing in for a library.
import python  # noqa: E402
from grader_loading import words_in  # noqa: E402

import ast  # noqa: E402
import contextlib  # noqa: E402
import io  # noqa: E402
import json  # noqa: E402
import linecache  # noqa: E402
import numbers  # noqa: E402
import os  # noqa: E402
import re  # noqa: E402
import signal  # noqa: E402
import types  # noqa: E402
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Union  # noqa: E402

TIME_LIMIT = float(os.environ["GRADER_TIME_LIMIT"])
PATIENCE = max(TIME_LIMIT, 3)  # with a cell that is no test, and may import large libraries


class Teachers(NamedTuple):
    """See the type cell in cells.go."""

    id: str
    solution: bool
    fixed: bool
    code: str
    visible: str
    points: float
    whole: str
    part: str


class Students(NamedTuple):
    id: str
    code: str
    line: int  # of the file, before its first


class Interrupted(BaseException):
    pass


def interrupt(*_: Any) -> None:
    raise Interrupted("the cell passed the time limit")


def students_cells(text: str) -> List[Students]:
    first, *rest = re.split(r"^#%% code cell \d+ ?(.*)\n", text, flags=re.M)
    cells, line = [Students("", first, 0)], first.count("\n")
    for name, code in zip(rest[::2], rest[1::2]):
        cells.append(Students(name, code, line + 1))
        line += 1 + code.count("\n")
    return cells


def in_order(teachers: List[Teachers], students: List[Students]) -> Iterator[Union[Teachers, Students]]:
    """A fixed cell runs where the student has it or a later one, but never before the answers above it."""
    by_id = {cell.id: i for i, cell in enumerate(teachers) if cell.id}
    by_code = {cell.visible.strip(): i for i, cell in reversed(list(enumerate(teachers))) if cell.visible.strip() and not cell.solution}
    places = [by_id.get(cell.id) for cell in students]
    answers = [i for i in places if i is not None and teachers[i].solution]
    due = [i for i, cell in enumerate(teachers) if cell.fixed]
    reached = next((i for i, cell in enumerate(teachers) if cell.whole or cell.solution), len(teachers)) - 1
    for cell, place in zip(students, places):
        reached = max(reached, by_code.get(cell.code.strip(), -1) if place is None else place)
        while due and due[0] <= min([reached, *answers]):
            yield teachers[due.pop(0)]
        if place is None or not teachers[place].fixed:
            yield cell
        if place in answers:
            answers.remove(place)
    yield from (teachers[i] for i in due)


class Kernel:
    def __init__(self, reporter: python.Reporter, work: str) -> None:
        self.reporter, self.work = reporter, work
        self.set_timer, self.on_signal = signal.setitimer, signal.signal
        self.module = sys.modules["__main__"] = types.ModuleType("__main__")

    def execute(self, tree: ast.Module, file: str, seconds: float, test: str = "") -> Any:
        """Returns the value of the last expression, as Jupyter shows it."""
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        steps = [compile(tree, file, "exec", dont_inherit=True)]
        if isinstance(last, ast.Expr):
            steps.append(compile(ast.Expression(last.value), file, "eval", dont_inherit=True))
        if file == self.work:
            self.reporter.loader.words.update(*map(words_in, steps))
        self.reporter.loader.tests[file] = steps[0].replace(co_name=test or "test")  # as the watcher knows a test
        self.on_signal(signal.SIGPROF, interrupt)
        self.set_timer(signal.ITIMER_PROF, seconds, 0.1)
        try:
            return [eval(step, vars(self.module)) for step in steps][-1]
        finally:
            self.set_timer(signal.ITIMER_PROF, 0)

    def run_teachers(self, cell: Teachers, code: str, seconds: float, test: str = "") -> Any:
        file = f"{python.ROOT}/cell {cell.id}"
        linecache.cache[file] = (len(code), None, code.splitlines(True), file)
        return self.execute(ast.parse(code, file), file, seconds, test)

    def prepare(self, cell: Union[Teachers, Students]) -> None:
        """Runs a cell for what it defines. Its failure is told with that of a test."""
        failures = self.reporter.loader.failures
        try:
            if isinstance(cell, Students):
                self.execute(ast.parse("\n" * cell.line + cell.code, self.work), self.work, PATIENCE)
            else:
                self.run_teachers(cell, cell.code, TIME_LIMIT if cell.whole else PATIENCE)
        except ImportError as error:  # a library that the machine lacks must be seen
            failures.insert(0, error)
        except BaseException as error:
            if isinstance(cell, Students) or not cell.whole:
                failures.append(error)

    def test(self, cell: Teachers, name: str) -> bool:
        reporter, code = self.reporter, cell.code if name == cell.whole else cell.visible
        reporter.begin(name, docstring(code), None, None)
        try:
            with contextlib.redirect_stderr(io.StringIO()) as stderr:
                value = self.run_teachers(cell, code, TIME_LIMIT + 0.05, name)
            if stderr.getvalue():
                raise AssertionError("nbgrader fails a test that writes to standard error: " + stderr.getvalue())
        except BaseException as error:
            reporter.raised(error)
            reporter.end()
            return False
        is_score = isinstance(value, numbers.Real) and not isinstance(value, bool) and name == cell.whole
        if is_score and 0 <= value < cell.points and not code.rstrip().endswith(";"):
            reporter.say("credit", str(float(value) / cell.points))
            reporter.say("fail", f"it scored {float(value):g} of {cell.points:g}")
        reporter.say("pass")
        reporter.end()
        return True


def docstring(code: str) -> Optional[str]:
    with contextlib.suppress(SyntaxError):  # running it will say so
        return ast.get_docstring(ast.parse(code))
    return None


def run(reporter: python.Reporter, plan: Dict[str, Any]) -> None:
    teachers, work = [Teachers(**cell) for cell in plan["cells"] or []], f"{python.ROOT}/{plan['work']}"
    left = set(reporter.wanted or [name for cell in teachers for name in (cell.whole, cell.part) if name])
    for top in {file.partition("/")[0] for file in python.TEACHERS_FILES[1:]}:
        with contextlib.suppress(FileExistsError):  # the case gives it
            os.symlink(f"{python.ROOT}/{top}", top)
    python.expose_submission(reporter.loader)
    sys.path.insert(0, os.path.dirname(work))
    with open(work, encoding="utf-8") as source:
        students = students_cells(source.read())
    kernel = Kernel(reporter, work)
    for cell in in_order(teachers, students):
        if not left:
            return
        if isinstance(cell, Students) or not left & {cell.whole, cell.part}:
            kernel.prepare(cell)
            continue
        first, *others = [name for name in (cell.whole, cell.part) if name in left]
        passed = kernel.test(cell, first)
        for name in others:  # running the cell again could change what the next ones see
            reporter.begin(name, None, None, None)
            reporter.say("pass" if passed else "fail", "the cell fails")
            reporter.end()
        left -= {cell.whole, cell.part}


def main() -> None:
    leave, reporter = os._exit, python.Reporter()
    with open(OWN + "/cells.json", encoding="utf-8") as file:
        plan = json.load(file)
    if plan["readable"]:
        run(reporter, plan)
    else:
        reporter.say("unloaded", "an error in the teacher's notebook")
    leave(0)  # the student's threads and exit handlers belong to no test


main()
