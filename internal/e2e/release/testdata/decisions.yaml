late: {penalty: 10%, per: day}
students:
  cy: {scores: {sum: 5}, reason: appeal upheld}
  dee: {late: 1d}
