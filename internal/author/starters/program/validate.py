"""The validator: exits 0 when standard input is legal, and otherwise says why not."""

import re
import sys

LIMIT: int = 10**18


def main() -> None:
    match = re.fullmatch(r"(0|-?[1-9][0-9]*) (0|-?[1-9][0-9]*)\n", sys.stdin.read())
    if not match:
        sys.exit("expected one line with two integers")
    if any(abs(int(number)) > LIMIT for number in match.groups()):
        sys.exit("each number must be from -10^18 to 10^18")


if __name__ == "__main__":
    main()
