"""The reference: reads an input and prints the right answer."""


def main() -> None:
    a, b = map(int, input().split())
    print(a + b)


if __name__ == "__main__":
    main()
