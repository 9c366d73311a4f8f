"""Runs launch.pyc, and reports a program's variables on standard error.

Arguments: a file, a line, and then the launcher with its own. Each exception at that line gives a report:
a line of fields with tabs between, which are a mark, the line, and names in turn with their values.
"""

import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

FILE, LINE = "/" + sys.argv[1], int(sys.argv[2])
LONGEST, MOST_NAMES = 44, 100


def shown(value: "Any") -> str:
    """Returns "" for what only its own code could describe."""
    kind = type(value)
    if kind in (list, tuple, set, dict, str):
        short = len(value) <= LONGEST and (kind is str or all(shown_inside(item) for item in (value.items() if kind is dict else value)))
        if short and len(repr(value)) <= LONGEST:
            return repr(value)
        return f"a {'string' if kind is str else kind.__name__} of length {len(value)}"
    if value is None or kind in (bool, float) or kind is int and value.bit_length() < 128:
        return repr(value)
    return ""


def shown_inside(item: "Any", depth: int = 0) -> bool:
    if type(item) in (list, tuple):
        return depth < 2 and len(item) < 10 and all(shown_inside(inner, depth + 1) for inner in item)
    return type(item) in (str, int, float, bool, type(None))


def on_event(frame: "FrameType", event: str, _: object) -> "Any":
    code = frame.f_code
    if event == "exception" and frame.f_lineno == LINE:
        names = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
        names.update(frame.f_locals)
        fields = ["==grader==", str(frame.f_lineno)]
        for name, value in list(names.items())[:MOST_NAMES]:
            fields += [name, shown(value)]
        posix.write(2, ("\n" + "\t".join(fields) + "\n").encode(errors="replace"))
    return on_event


def on_call(frame: "FrameType", event: str, _: object) -> "Any":
    frame.f_trace_lines = False
    return on_event if ("/" + frame.f_code.co_filename).endswith(FILE) else None


def main() -> None:
    del sys.argv[:3]
    with open(sys.argv[0], "rb") as compiled:
        code = marshal.loads(compiled.read()[16:])
    sys.settrace(on_call)
    exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})


main()
