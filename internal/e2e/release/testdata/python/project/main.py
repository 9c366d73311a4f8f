from helper import add


def solution(a: int, b: int) -> int:
    return add(a, b)
