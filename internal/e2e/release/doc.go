// Package release has only tests. They hold this version to what the release promised its users.
//
// The released grader wrote testdata/written and testdata/sum/hints.json, through testdata/record.sh.
// At the release's commit, go test -record wrote testdata/api. A failure here is a broken promise,
// so fix the code and leave those files alone. Additions pass, and removals and changes fail.
package release
