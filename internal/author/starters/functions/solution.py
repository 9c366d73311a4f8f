"""The reference: the functions as a student should write them."""


def digits(n: int, base: int) -> list[int]:
    if n < base:
        return [n]
    return digits(n // base, base) + [n % base]


def sort_words(words: list[str]) -> None:
    words.sort()
