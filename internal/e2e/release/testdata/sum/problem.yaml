# Every key of the release that is not in talk.yaml.
format: 1
name: sum
title: Sum of two numbers
statement: statement.md
limits: {time: 5s, wall: 30s, memory: 128MiB, output: 1MiB}
reference: solve.sh
generator: generate.sh
validator:
  - {path: validate.sh, args: ["5000"]}
  - {path: validate-kattis.sh, protocol: kattis}
compare: tokens
languages:
  python: {driver: driver.py, include: include, limits: {time: 8s}}
groups:
  - name: samples
    points: 0
    cases:
      - {name: small, input: "100 23", answer: "123"}
      - {name: bytes, input: "200 1\n", answer: "201\n", raw: true, compare: exact}
      - name: words
        input: "300 2"
        answer: "302\n"
        compare: {mode: tokens, ignore_case: true, exact_space: true, keep_bom: true}
  - name: floats
    points: 20.5
    scoring: prefix
    raw: false
    compare: {float: 1e-6}
    validator_args: [loose]
    cases:
      - {name: either, input: "400 3", answer: "403.0"}
      - {name: each, input: "400 4", answer: "404.0", compare: {absolute: 0.001, relative: 1e-9}, validator_args: [strict]}
  - name: checked
    points: 29.5
    scoring: all
    compare: {checker: check.sh, protocol: testlib, args: [one]}
    checker_args: [two]
    cases:
      - {name: testlib, input: "600 5"}
      - name: kattis
        input: "700 6"
        answer: "706"
        checker_args: [three]
        compare: {checker: [{path: check-kattis.sh, protocol: kattis, args: [four]}], answer_is_data: true}
  - name: secret
    points: 50
    hidden: true
    scoring: each
    requires: [samples]
    cases:
      - {name: big, input_file: data/big.in, answer_file: data/big.ans}
      - {name: random, generate: "900", seed: 41, count: 2}
      - {name: more, files: "data/more/*.in"}
submissions:
  - {path: submissions/right.sh, expect: AC}
  - {path: submissions/minus.sh, expect: WA, permit: [RE], hint: "Add; do not subtract."}
  - {path: submissions/crash.sh, expect: [RE, WA]}
