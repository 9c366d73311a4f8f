# The keys that cannot stand beside those of problem.yaml.
interactor: {path: talk.sh, protocol: kattis, args: [five]}
derive_time: {multiplier: 3, resolution: 2s}
allow: [executable, python]
raw: true
withheld: 2
cases:
  - {input: "100 23\n"}
submissions:
  - {path: submissions/right.sh, expect: AC, language: executable}
