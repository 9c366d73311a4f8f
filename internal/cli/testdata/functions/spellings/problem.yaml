limits: {time: 5s}
functions:
  - "count(s: string, c: string) -> int"
  - "transpose(grid: int[][]) -> int[][]"
  - "least(a: long, b: long) -> long"
  - "reverse(xs: int[]) -> void"
  - "split(s: string) -> string[]"
  - "average(xs: float[]) -> float"
  - "search(xs: int[], target: int) -> int"
  - "fib(n: int) -> long"
cases:
  - {name: count, call: 'count("banana", "a")', returns: 3}
  - {name: transpose, call: "transpose([[1, 2, 3], [4, 5, 6]])", returns: "[[1, 4], [2, 5], [3, 6]]"}
  - {name: transpose-empty, call: "transpose([])", returns: "[]"}
  - {name: least, call: "least(-9223372036854775808, 5)", returns: "-9223372036854775808"}
  - {name: reverse, call: "reverse([1, 2, 3])", leaves: {xs: "[3, 2, 1]"}}
  - {name: reverse-empty, call: "reverse([])", leaves: {xs: "[]"}}
  - {name: split, call: 'split("a bc")', returns: '["a", "bc"]'}
  - {name: average, call: "average([1, 2.5, 2.5])", returns: 2}
  - {name: search, call: "search([5, 7, 9], 7)", returns: 1}
  - {name: fib, call: "fib(50)", returns: 12586269025}
