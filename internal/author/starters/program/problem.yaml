# A small problem to change into your own. After each change, run: grader verify FOLDER
format: 1
title: Sum of two numbers
statement: statement.md
limits: {time: 1s, memory: 256MiB}  # time is CPU time

reference: solution.py  # answers the cases that store no answer
validator: validate.py  # exits 0 when the input is legal
generator: generate.py  # gets the words of `generate` and a seed, and prints an input
compare: lines          # or tokens, exact, {float: 1e-6}, {checker: FILE, protocol: testlib}

groups:
  # Students see the input, the answer and the difference.
  - name: samples
    points: 0
    cases:
      - name: small
        input: |
          1 2
        answer: |
          3

  # Students see only names and verdicts. `grader case add` appends to the last group.
  - name: secret
    points: 100
    hidden: true
    scoring: each  # equal shares; `all` is all or nothing
    cases:
      - name: negative
        input: |
          -7 3
      - name: random  # random-1 to random-5, with seeds 1 to 5
        generate: "1000000000000000000"
        count: 5

# Programs whose verdicts you know. `grader verify` fails when one gets another.
submissions:
  - path: solution.py
    expect: AC
  - path: submissions/floats.py
    expect: WA
    # Shown to a student whose wrong outputs are the same as this program's.
    hint: A floating-point number keeps only about 16 digits. Use integers.
