// Package node serves the frameworks for JavaScript that problems describe. None is built in.
package node

import (
	"grader/internal/judge/unittest"
)

// Family says how hidden tests are cut from JavaScript.
var Family = &unittest.Family{
	Languages: map[string]unittest.Support{"javascript": {Dialect: unittest.Dialect{LineEnds: true, Interpolation: "${"}}},
}
