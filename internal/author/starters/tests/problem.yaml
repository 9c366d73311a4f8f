# A problem of unit tests to change into your own. After each change, run: grader verify FOLDER
format: 1
title: Stack
statement: statement.md
limits: {time: 1s, memory: 256MiB}  # for each test; time is CPU time
allow: [python]

reference: solution/stack.py  # must pass every test

# Each test is a case. pytest, JUnit 4 and 5, GoogleTest and go test files work in the same way.
groups:
  # Students get this file, and see why a test fails.
  - name: samples
    points: 20
    cases:
      - tests: tests/test_samples.py

  # Students see only names and verdicts.
  - name: secret
    points: 80
    hidden: true
    cases:
      - tests: tests/test_secret.py

# Programs whose verdicts you know. `grader verify` fails when one gets another.
submissions:
  - path: solution/stack.py
    expect: AC
  - path: submissions/queue_order.py
    expect: WA
    # Shown to a student whose tests fail as this program's do.
    hint: pop takes the item that was pushed last.
