limits: {time: 5s}
functions:
  - "digits(n: long, base: int) -> int[]"
  - "sort_words(words: string[]) -> void"
  - "mean(xs: float[]) -> float"
  - "shout(s: string, loud: bool) -> string"
  - "is_square(grid: int[][]) -> bool"
cases:
  - {name: digits, call: "digits(255, 16)", returns: "[15, 15]"}
  - {name: long, call: "digits(4294967296, 65536)", returns: "[1, 0, 0]"}
  - {name: sort, call: 'sort_words(["b", "é", "a b"])', leaves: {words: '["a b", "b", "é"]'}}
  - {name: mean, call: "mean([1, 2, 2])", returns: 1.6666667}
  - {name: shout, call: 'shout("a\n\"é", true)', returns: '"a\n\"é!"'}
  - {name: square, call: "is_square([[1, 2], [3, 4]])", returns: true}
  - {name: negative, call: "digits(-1, 2)", raises: true}
