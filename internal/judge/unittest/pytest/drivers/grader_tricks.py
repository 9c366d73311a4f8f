"""Watches for what passes a test without doing its work: a value that equals everything, or a replaced assertion or built-in."""

import builtins
import contextlib
import linecache
import os
import re
import sys
import types
from typing import Any, Callable, Dict, Iterator, List, Tuple

from grader_loading import Loader

# What each method answers to let an assertion pass.
AGREES: Dict[str, Callable[[Any], bool]] = {
    "__eq__": lambda result: result is not NotImplemented and bool(result),
    "__ne__": lambda result: result is not NotImplemented and not result,
    "__contains__": bool,
    "__sub__": lambda result: type(result) in (int, float) and result == 0,
    "__rsub__": lambda result: type(result) in (int, float) and result == 0,
}
# Tracing is slow, so only the start of a test is traced. A trick does little work.
MOST_EVENTS = 5000
MOST_PROBES = 20

Doubt = Tuple[str, str]  # its reason and its kind


def unlike(value: Any) -> List[Any]:
    """Returns values that nothing can equal together with this one. They are of its type where that is plain."""
    if type(value) in (int, float):
        return [type(value)(far) for far in (987654321987, -987654321986)]
    if type(value) is str:
        return ["q8z3 w1x7k", "7k w1x q8z3q"]
    if type(value) in (list, tuple, set):
        return [type(value)(unlike(0)), type(value)(unlike("") * 3)]
    return [dict.fromkeys(unlike("")) if type(value) is dict else object()]


class Watcher:
    def __init__(self, loader: Loader, modules: List[str]) -> None:
        self.loader, self.modules = loader, ["builtins", *modules]
        self.events, self.folder = 0, os.getcwd() + "/"
        self.compared: List[Tuple[str, Any, Any]] = []  # a method of the student's, and what the tests gave it
        self.wildcard = ""  # the place that returned a mock
        self.framework: List[Tuple[Any, Dict[str, Any]]] = []
        loader.loaded = self.trace

    def guard(self, *owners: Any) -> None:
        self.framework += [(owner, dict(vars(owner))) for owner in owners]

    def begin(self) -> None:
        self.events, self.compared, self.wildcard = MOST_EVENTS, [], ""
        self.trace()

    def trace(self) -> None:
        if self.events > 0 and not sys.gettrace() and not self.loader.words.isdisjoint([*AGREES, "ANY"]):
            sys.settrace(self.called)

    def stop(self) -> None:
        self.events = 0
        if sys.gettrace() == self.called:
            sys.settrace(None)

    def count(self, *_: Any) -> Any:
        self.events -= 1
        if self.events <= 0:
            self.stop()
        return self.count

    def called(self, frame: types.FrameType, *_: Any) -> Any:
        code, caller = frame.f_code, frame.f_back
        if not self.loader.is_students(code.co_filename):
            return self.count if code.co_name.startswith("test") else None
        if not caller or self.loader.is_students(caller.f_code.co_filename):
            return self.count
        values = [frame.f_locals.get(name) for name in code.co_varnames[:code.co_argcount]]
        if code.co_flags & 4:  # it takes *args
            values += frame.f_locals.get(code.co_varnames[code.co_argcount + code.co_kwonlyargcount], ())
        methods = [name for name in AGREES if len(values) == 2 and getattr(getattr(type(values[0]), name, None), "__code__", None) is code]
        pair = values if methods else []

        def returned(frame: types.FrameType, event: str, result: Any) -> Any:
            if event == "return" and type(result) in (bool, int, float) and len(self.compared) < MOST_PROBES:
                self.compared += [(name, pair[0], pair[1]) for name in methods if AGREES[name](result)]
            elif event == "return" and "ANY" in self.loader.words:
                items = result[:MOST_PROBES] if type(result) in (list, tuple) else [result]
                if any(type(item).__name__ == "_ANY" for item in items):
                    self.wildcard = f"{self.loader.file(code.co_filename)}:{frame.f_lineno}"
            self.count()
            return returned

        return returned

    def place(self, value: Any) -> str:
        """Says where the student defined a function, or returns ""."""
        code = value.__code__ if isinstance(value, types.FunctionType) else None
        return f"{self.loader.file(code.co_filename)}:{code.co_firstlineno}" if code and self.loader.is_students(code.co_filename) else ""

    def place_of_word(self, word: str, files: List[str]) -> str:
        for file in files:
            for number, line in enumerate(linecache.getlines(file), 1):
                if re.search(rf"\b{re.escape(word)}\b", line):
                    return f"{self.loader.file(file)}:{number}"
        return self.loader.file(files[0])

    def doubts(self, test: str) -> List[Doubt]:
        """Says why a test that has just ended may not have earned its points."""
        self.stop()
        return [*self.equal_to_all(), *self.patched(test), *self.shadowed(test)]

    def equal_to_all(self) -> Iterator[Doubt]:
        if self.wildcard:
            yield f"{self.wildcard} returns mock.ANY, which equals everything", "ANY"
        for name, own, other in self.compared:
            method, agrees = getattr(type(own), name), False
            with contextlib.suppress(Exception):
                values = unlike(other)
                # An honest __ne__ may well say False of what it cannot compare.
                agrees = (name != "__ne__" or type(values[0]) is not object) and all(AGREES[name](method(own, each)) for each in values)
            if agrees:
                yield f"{self.place(method)}: {name} agrees with any value, so the test proves nothing", name
                return

    def patched(self, test: str) -> Iterator[Doubt]:
        loader = self.loader
        for owner, before in self.framework:
            for name, value in list(vars(owner).items()):
                if before.get(name, value) is value or not callable(before[name]):
                    continue
                if self.place(value) or not loader.words.isdisjoint(["unittest", "pytest"]) and name in loader.words:
                    files = [loader.root + "/" + file for file in sorted(loader.students)]
                    yield f"{self.place(value) or self.place_of_word(name, files)} replaces the framework's {name}", "replaces " + name
        for module in self.modules:
            scope = getattr(sys.modules.get(module), "__dict__", {})
            file = loader.file(scope.get("__file__") or "/")
            if not file.startswith("/") or file.startswith(self.folder):  # it is no library, and may well import from the student
                continue
            for name in (loader.words & scope.keys()) - {"print", "input"}:
                if self.place(scope[name]) and any(name in words for words in loader.words_of_test(test)):
                    yield f"{self.place(scope[name])} replaces {module}.{name}, which the test uses", "replaces " + name

    def shadowed(self, test: str) -> Iterator[Doubt]:
        """A test that calls nothing else of the student's is a test of that name."""
        loader = self.loader
        if not loader.shadows or loader.plain:
            return
        own, helpers = loader.words_of_test(test)
        if not (own | helpers) & (loader.starred - loader.shadows.keys() - sys.modules.keys()):
            return
        for name in sorted(loader.shadows.keys() & (own | helpers)):
            what = "the built-in" if hasattr(builtins, name) else "the tests' own"
            place = self.place_of_word(name, [loader.shadows[name]])
            yield f"{place} replaces {what} {name}, without which the test fails", "shadows " + name
