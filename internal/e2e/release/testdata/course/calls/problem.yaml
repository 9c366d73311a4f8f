title: Add
limits: {time: 5s}
functions: ["add(a: int, b: int) -> int"]
reference: add.py
groups:
  - name: open
    points: 6
    cases:
      - {name: small, call: "add(1, 2)", returns: 3}
      - {name: negative, call: "add(-1, 2)", raises: ValueError}
      - {name: plain, forbid: [loop, import os], require: ["+"], in: add}
  - name: secret
    hidden: true
    points: 4
    cases: [{name: large, call: "add(900, 7)"}]
