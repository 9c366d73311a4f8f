"""Wrong on purpose: zero gets no digits."""


def digits(n: int, base: int) -> list[int]:
    found: list[int] = []
    while n > 0:
        found.insert(0, n % base)
        n //= base
    return found


def sort_words(words: list[str]) -> None:
    words.sort()
