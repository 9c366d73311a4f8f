title: Stack
limits: {time: 5s}
reference: stack.py
cases: [{tests: tests/test_stack.py}]
