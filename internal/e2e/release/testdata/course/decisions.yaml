late: {penalty: 10%, per: day, most: 50%, grace: 15m}
students:
  ada: {late: 1d 3h, extension: 1d, reason: ill}
  bob: {files: {calls: add.py}}
  cy: {scores: {units: 12}, reason: shown in person}
