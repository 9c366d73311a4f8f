"""Stands in for gradescope_utils."""

import functools
import os
import sys
import types
import unittest
from typing import Any, Callable, Dict, Iterator, List, Tuple

Function = Callable[..., Any]
MARK = "_grader_"


def marks_of(function: Any, owner: Any, rows: int) -> Iterator[Tuple[str, str]]:
    """Lists what the decorators of a test, or else of its class, say. Its rows share its weight."""
    for word in ("weight", "visibility", "failure"):
        value = getattr(function, MARK + word, getattr(owner, MARK + word, None))
        if word == "weight" and isinstance(value, (int, float)):
            value /= rows
        if value is not None:
            yield word, str(value).strip()


def imitate_gradescope(say: Callable[[str, str], None], root: str) -> None:
    def marking(word: str, value: Any) -> Callable[[Any], Any]:
        def decorate(test: Any) -> Any:
            setattr(test, MARK + word, value)
            return test

        return decorate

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
        scoring = passing("set_score", lambda score: say("credit", str(score / weight if weight else 1)))
        return lambda test: scoring(marking("weight", weight)(test))

    def check_submitted_files(paths: List[str], base: str = "") -> List[str]:
        return [path for path in paths if not os.path.isfile(path) and not os.path.isfile(os.path.join(root, path))]

    decorators: Dict[str, Any] = {
        "weight": lambda val: marking("weight", val),
        "visibility": lambda val: marking("visibility", val),
        "hide_errors": lambda val="": marking("failure", val),
        "partial_credit": partial_credit,
        "leaderboard": lambda *_, **__: passing("set_leaderboard_value", lambda value: None),
        "number": ignored,
        "tags": ignored,
    }
    package = "gradescope_utils.autograder_utils"
    contents: Dict[str, Dict[str, Any]] = {
        "gradescope_utils": {"__path__": []},
        package: {"__path__": []},
        package + ".decorators": decorators,
        package + ".files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": root},
        package + ".json_test_runner": {"JSONTestRunner": unittest.TextTestRunner},
    }
    for name, content in contents.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(content)
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, sys.modules[name])
