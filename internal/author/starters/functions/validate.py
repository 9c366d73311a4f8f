"""The validator: exits 0 when the call on standard input is legal, and otherwise says why not."""

import ast
import re
import sys


def main() -> None:
    # The grader has checked the call against its signature already.
    name, _, rest = sys.stdin.read().strip().partition("(")
    arguments = ast.literal_eval("[" + rest.removesuffix(")") + "]")
    if name == "digits":
        n, base = arguments
        if not 0 <= n <= 10**15:
            sys.exit("n must be from 0 to 10^15")
        if not 2 <= base <= 16:
            sys.exit("base must be from 2 to 16")
    elif not all(re.fullmatch("[a-z]+", word) for word in arguments[0]):
        sys.exit("each word must be made of the letters a to z")


if __name__ == "__main__":
    main()
