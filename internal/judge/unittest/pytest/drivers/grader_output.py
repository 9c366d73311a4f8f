"""Lets a test read what it has printed, as it can under unittest --buffer, which some courses' runners use."""

import io
import sys
from typing import Any


def keep_output() -> bytearray:
    """Gives standard output a getvalue, and returns what that reads."""
    kept = bytearray()

    class Copying(io.FileIO):
        def write(self, data: Any) -> int:
            count = super().write(data)
            kept.extend(data[:count])
            return count

    def getvalue() -> str:
        stream.flush()
        return kept.decode(stream.encoding, "replace")

    old: Any = sys.stdout
    raw = Copying(old.fileno(), "w", closefd=False)
    stream = io.TextIOWrapper(io.BufferedWriter(raw), old.encoding, old.errors, line_buffering=old.line_buffering or old.write_through)
    setattr(stream, "getvalue", getvalue)
    setattr(sys, "__stdout__", stream)
    sys.stdout = stream
    return kept
