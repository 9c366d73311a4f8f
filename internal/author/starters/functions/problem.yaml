# A problem of functions to change into your own. After each change, run: grader verify FOLDER
format: 1
title: Digits
statement: statement.md
limits: {time: 1s, memory: 256MiB}  # time is CPU time

# The types are bool, int, long, float, string, T[] and void. `grader show` prints these in each language.
functions:
  - "digits(n: long, base: int) -> int[]"
  - "sort_words(words: string[]) -> void"

reference: solution.py  # answers the calls that state no result
validator: validate.py  # exits 0 when the call is legal
generator: generate.py  # gets the words of `generate` and a seed, and prints a call

groups:
  # Students see the call, what it gave and what was expected.
  - name: samples
    points: 0
    cases:
      - {name: hex, call: "digits(255, 16)", returns: "[15, 15]"}
      - {name: two-words, call: 'sort_words(["b", "a"])', leaves: {words: '["a", "b"]'}}

  # Students see only names and verdicts. `grader case add` appends to the last group.
  - name: secret
    points: 100
    hidden: true
    scoring: each  # equal shares; `all` is all or nothing
    cases:
      - {name: zero, call: "digits(0, 10)"}
      - {name: no-words, call: "sort_words([])"}
      - {name: repeats, call: 'sort_words(["pear", "fig", "pear", "apple"])'}
      - name: random  # random-1 to random-5, with seeds 1 to 5
        generate: "1000000000000000"
        count: 5

# Programs whose verdicts you know. `grader verify` fails when one gets another.
submissions:
  - path: solution.py
    expect: AC
  - path: submissions/no_zero.py
    expect: WA
    # Shown to a student whose wrong results are the same as this program's.
    hint: Zero has one digit.
