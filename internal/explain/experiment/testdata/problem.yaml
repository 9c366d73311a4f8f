# The largest of some numbers, and their sum. Each program beside this file skips the last number in its search.
reference: reference.py
groups:
  - name: shown
    cases: [{input: "3\n1 2 3"}, {input: "4\n9 -2 5 7"}, {input: "1\n-4"}, {input: "5\n3 8 8 1 20"}, {input: "2\n6 0"}]
  - name: secret
    hidden: true
    cases: [{input: "2\n7777 8888"}]
