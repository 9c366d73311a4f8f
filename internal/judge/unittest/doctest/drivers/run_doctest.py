"""Runs the teacher's examples against the student's module. Each docstring is a test, and so is a text file."""

import sys

OWN = __file__.rpartition("/")[0]
sys.path.insert(0, OWN)

# This comes first, since it keeps the student's files from standing in for a library.
import python  # noqa: E402

import ast  # noqa: E402
import contextlib  # noqa: E402
import doctest  # noqa: E402
import importlib  # noqa: E402
import os  # noqa: E402
from typing import Any, Dict, Iterator, Tuple  # noqa: E402

FILE = "{{file}}"
NAME = os.path.splitext(os.path.basename(FILE))[0]

Docstring = Tuple[str, int]  # its text, and the lines before it


def docstrings(node: Any, name: str) -> Iterator[Tuple[str, Docstring]]:
    text = ast.get_docstring(node, clean=False)
    if text:
        yield name or "module", (text, node.body[0].lineno - 1)
    for inner in node.body:
        if isinstance(inner, (ast.FunctionDef, ast.ClassDef)):
            yield from docstrings(inner, name + "." + inner.name if name else inner.name)
        elif isinstance(inner, ast.Assign):
            for key, value in ast.literal_eval(inner.value).items():
                yield "__test__." + key, (value, inner.lineno - 1)


def read_tests() -> Dict[str, doctest.DocTest]:
    with open(OWN + "/examples.txt", encoding="utf-8") as file:
        source = file.read()
    found = dict(docstrings(ast.parse(source), "")) if FILE.endswith(".py") else {NAME: (source, 0)}
    tests = {name: doctest.DocTestParser().get_doctest(text, {}, name, FILE, line) for name, (text, line) in found.items()}
    return {name: test for name, test in tests.items() if test.examples}


class Runner(doctest.DocTestRunner):
    def __init__(self, reporter: python.Reporter) -> None:
        super().__init__(verbose=False, optionflags=doctest.FAIL_FAST)
        self.reporter = reporter

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        source, wanted, got = example.source.strip(), example.want.strip() or "nothing", got.strip() or "nothing"
        self.reporter.say("fail", f"{source}: expected {wanted}, got {got}", f">>> {source}\nExpected:\n{wanted}\nGot:\n{got}\n")

    def report_unexpected_exception(self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any) -> None:
        self.reporter.purpose = example.source.strip()
        self.reporter.raised(exc_info[1])


def load(reporter: python.Reporter) -> Dict[str, Any]:
    """Returns the names that examples start with."""
    if any(os.path.basename(file) == NAME + ".py" for file in python.STUDENTS_FILES):
        sys.modules.pop(NAME, None)  # doctest has imported libraries with such names as heapq
    python.expose_submission(reporter.loader)
    reporter.watcher.guard(doctest, doctest.DocTestRunner, doctest.OutputChecker)
    for helper in python.TEACHERS_FILES[1:]:
        with contextlib.suppress(Exception):  # the example that imports it will say why
            reporter.watcher.guard(importlib.import_module(helper[:-len(".py")]))
    module = getattr(importlib.import_module("grader_module"), "module", None)
    return dict(vars(module)) if module else {"__name__": "__main__"}


def run(reporter: python.Reporter) -> None:
    try:
        tests, names = read_tests(), load(reporter)
    except BaseException as error:
        reporter.raised(error, "unloaded")
        return
    for name, test in tests.items():
        if reporter.wanted and name not in reporter.wanted:
            continue
        reporter.begin(name, None, None, None)
        test.globs = dict(names)
        if all(example.options.get(doctest.SKIP) for example in test.examples):
            reporter.say("skip")
        elif not Runner(reporter).run(test).failed:
            reporter.say("pass")
        reporter.end()


def main() -> None:
    leave = os._exit
    run(python.Reporter())
    leave(0)  # the student's threads and exit handlers belong to no test


main()
