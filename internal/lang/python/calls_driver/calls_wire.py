"""Reads a request and writes a reply, as wire.go describes them."""

import sys
from time import monotonic_ns, process_time_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCK = 4096  # numbers that are converted at once
WIDEST = 22  # bytes of a number, with its letter and its space


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def word(self) -> "tuple[str, int]":
        start, self.at = self.at, self.data.index(b" ", self.at) + 1
        return chr(self.data[start]), int(self.data[start + 1:self.at])

    def get(self) -> "Any":
        tag, n = self.word()
        if tag == "s":
            self.at += n
            return self.data[self.at - n:self.at].decode(errors="surrogateescape")
        if tag == "a":
            first = self.data[self.at:self.at + 1]  # all the items have its type
            return self.numbers(first, n) if first in (b"i", b"f") else [self.get() for _ in range(n)]
        if tag == "f":
            return float_of(n)
        return bool(n) if tag == "b" else n

    def numbers(self, tag: bytes, count: int) -> "list[Any]":
        found: list[Any] = []
        while len(found) < count:
            n = min(count - len(found), BLOCK)
            block = self.data[self.at:self.at + n * WIDEST].replace(tag, b"\t")  # which int passes over
            words = block.split(b" ", n)
            self.at += len(block) - len(words.pop())
            found += map(float_of, map(int, words)) if tag == b"f" else map(int, words)
        return found


BITS = memoryview(bytearray(8)).cast("q")
FLOAT: "Any" = BITS.cast("B").cast("d")


def float_of(bits: int) -> "Any":
    BITS[0] = bits
    return FLOAT[0]


def put(out: bytearray, value: "Any", within: "tuple[int, ...]" = ()) -> None:
    """Writes a value that holds itself, or lies too deep, as its text."""
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if value is None or isinstance(value, bool):
        out += b"n0 " if value is None else b"b%d " % value
    elif isinstance(value, int):
        out += b"i%d " % value
    elif isinstance(value, float):
        FLOAT[0] = value
        out += b"f%d " % BITS[0]
    elif isinstance(value, (list, tuple, set, frozenset, dict)) and len(within) < 50 and id(value) not in within:
        tag = b"a" if isinstance(value, list) else b"t" if isinstance(value, tuple) else b"d" if isinstance(value, dict) else b"e"
        items = tuple(part for pair in value.items() for part in pair) if isinstance(value, dict) else tuple(value)
        out += b"%s%d " % (tag, len(items))
        if set(map(type, items)) == {int}:
            out += b"i%d " * len(items) % items
        else:
            within += (id(value),)
            for item in items:
                put(out, item, within)
    else:
        data = (value if isinstance(value, str) else repr(value)).encode(errors="replace")
        out += b"%s%d %s" % (b"s" if isinstance(value, str) else b"o", len(data), data)


class Channel:
    def __init__(self) -> None:
        self.file, self.start = open(4, "ab"), monotonic_ns()

    def send(self, data: "bytes | bytearray") -> None:
        self.file.write(data)
        self.file.flush()

    def step(self, name: str) -> None:
        data = name.encode(errors="replace")
        self.send(b"t3 s%d %si%d i%d " % (len(data), data, process_time_ns(), monotonic_ns() - self.start))

    def reply(self, parts: "list[Any]") -> None:
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        out = bytearray()
        put(out, parts)
        self.send(out)
