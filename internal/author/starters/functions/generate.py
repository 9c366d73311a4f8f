"""The generator: `generate.py [LARGEST] SEED` prints one call, the same on every run."""

import random
import sys


def main() -> None:
    *words, seed = sys.argv[1:]
    largest = int(words[0]) if words else 10**15
    rng = random.Random(int(seed))
    print(f"digits({rng.randint(0, largest)}, {rng.randint(2, 16)})")


if __name__ == "__main__":
    main()
