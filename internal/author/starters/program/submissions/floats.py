"""Wrong on purpose: large numbers lose their last digits."""


def main() -> None:
    a, b = map(float, input().split())
    print(int(a + b))


if __name__ == "__main__":
    main()
