"""Stands in for the package gradescope-utils: its decorators, its check of files, and the runner that writes results.json."""

import functools
import json
import os
import sys
import types
import unittest
from typing import Any, Callable, Dict, List, Optional

Function = Callable[..., Any]
SUBMISSION_BASE = "/autograder/submission"


def marking(**marks: Any) -> Callable[[Function], Function]:
    def decorate(test: Function) -> Function:
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return decorate


def passing(keyword: str, mark: str, **marks: Any) -> Callable[[Function], Function]:
    """Gives a test a function by which it sets one more mark."""

    def decorate(test: Function) -> Function:
        @functools.wraps(test)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            vars(wrapper).pop(f"__{mark}__", None)
            return test(*args, **{**kwargs, keyword: lambda value: setattr(wrapper, f"__{mark}__", value)})

        return marking(**marks)(wrapper)

    return decorate


def check_submitted_files(paths: List[str], base: str = SUBMISSION_BASE) -> List[str]:
    return [path for path in paths if not os.path.isfile(os.path.join(base, path))]


class Result(unittest.TestResult):
    def __init__(self, tests: List[Dict[str, Any]], failure_prefix: str) -> None:
        super().__init__()
        self.tests, self.failure_prefix = tests, failure_prefix
        self.failed: Optional[str] = None

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        self.failed = "the test did not pass"

    def addSuccess(self, test: Any) -> None:
        self.failed = None

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.failed = None

    def addError(self, test: Any, err: Any) -> None:
        self.failed = str(err[1]) if isinstance(err[1], AssertionError) else f"{err[0].__name__}: {err[1]}"
        if not isinstance(test, unittest.TestCase):  # a class or a module could not be set up
            self.tests.append({"name": str(test), "status": "failed", "output": self.failed, "visibility": "hidden"})

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))

    def stopTest(self, test: Any) -> None:
        method = getattr(test, test._testMethodName)

        def mark(name: str) -> Any:
            return getattr(method, f"__{name}__", None)

        output = "".join(stream.getvalue() for stream in (sys.stdout, sys.stderr) if hasattr(stream, "getvalue"))
        entry: Dict[str, Any] = {"name": test.shortDescription() or str(test), "status": "passed", "output": output}
        if self.failed is not None:
            entry.update(status="failed", output=mark("hide_errors") or f"{self.failure_prefix}{self.failed}\n{output}")
        score, weight = mark("score"), mark("weight")
        if weight is not None or score is not None:
            full = weight if self.failed is None else 0
            entry.update(score=full if score is None else score, max_score=weight or 0)
        entry.update({name: mark(name) for name in ("visibility", "number", "tags") if mark(name)})
        if all(test is not other for other, _ in self.skipped) and not mark("leaderboard_column"):
            self.tests.append(entry)
        super().stopTest(test)


class JSONTestRunner:
    def __init__(self, stream: Any = sys.stdout, descriptions: bool = True, verbosity: int = 1, failfast: bool = False,
                 buffer: bool = True, visibility: Optional[str] = None, stdout_visibility: Optional[str] = None,
                 post_processor: Optional[Function] = None, failure_prefix: str = "Test Failed: ") -> None:
        self.stream, self.post_processor = stream, post_processor
        self.json_data: Dict[str, Any] = {"tests": [], "leaderboard": [], "visibility": visibility or "visible"}
        self.result = Result(self.json_data["tests"], failure_prefix)
        self.result.failfast, self.result.buffer = failfast, buffer

    def run(self, tests: Any) -> Result:
        tests(self.result)
        self.json_data["score"] = sum(test.get("score", 0) for test in self.json_data["tests"])
        if self.post_processor:
            self.post_processor(self.json_data)
        json.dump(self.json_data, self.stream, indent=4)
        self.stream.write("\n")
        return self.result


MODULES: Dict[str, Dict[str, Any]] = {
    "autograder_utils": {"__path__": []},
    "autograder_utils.json_test_runner": {"JSONTestRunner": JSONTestRunner},
    "autograder_utils.files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": SUBMISSION_BASE},
    "autograder_utils.decorators": {
        "weight": lambda val: marking(weight=val),
        "number": lambda val: marking(number=str(val)),
        "visibility": lambda val: marking(visibility=val),
        "hide_errors": lambda val="Test failed": marking(hide_errors=val),
        "tags": lambda *words: marking(tags=words),
        "partial_credit": lambda weight: passing("set_score", "score", weight=weight),
        "leaderboard": lambda column_name, sort_order="desc": passing("set_leaderboard_value", "value", leaderboard_column=column_name),
    },
}

__path__: List[str] = []
for inner, content in MODULES.items():
    module = sys.modules[f"{__name__}.{inner}"] = types.ModuleType(f"{__name__}.{inner}")
    vars(module).update(content)
    parent, _, last = module.__name__.rpartition(".")
    setattr(sys.modules[parent], last, module)
