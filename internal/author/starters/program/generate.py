"""The generator: `generate.py [LARGEST] SEED` prints one input, the same on every run."""

import random
import sys


def main() -> None:
    *words, seed = sys.argv[1:]
    largest = int(words[0]) if words else 10**18
    rng = random.Random(int(seed))
    print(rng.randint(-largest, largest), rng.randint(-largest, largest))


if __name__ == "__main__":
    main()
