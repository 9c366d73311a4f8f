import sys
n = int(input())
MARKS = {}
for loud in (False, True):
    MARKS[loud] = "!" * loud


def digits(n, base):
    if n < 0:
        raise ValueError("negative")
    print("debug")
    return tuple(digits(n // base, base) if n >= base else ()) + (n % base,)


def menu():
    while True:
        try:
            input()
        except:
            pass


menu()
print(digits(-1, 2), undefined)
sortWords = lambda words: words.sort()


class Solution:
    def mean(self, xs):
        return sum(xs) / len(xs)


def shout(s, loud):
    return s + MARKS[loud]


sys.exit(1)


def is_square(grid):
    return len(grid) == len(grid[0])
