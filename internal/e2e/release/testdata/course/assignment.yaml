title: Week 3
manual: {style: 10}
problems:
  - {problem: calls, match: "add*", points: 10}
  - {problem: units, match: "stack*", points: 30, manual: {design: 5}}
