// Package classroom50 reads what Classroom 50's "gh teacher download" leaves: a clone for each student, with its own scores.
package classroom50

import (
	"slices"

	"grader/internal/platform"
	"grader/internal/platform/intake"
)

// Platform is Classroom 50. Without its scores, a download is like any folder of clones.
var Platform = platform.Platform{
	ID: "classroom50", Name: "Classroom 50",
	Download: intake.Layout{Trim: withoutScores},
}

// added are the files that it puts in each clone that it has scored.
var added = []string{"result.json", "results.json"}

func withoutScores(entries []*intake.Entry) []*intake.Entry {
	table := slices.IndexFunc(entries, func(n *intake.Entry) bool { return n.Name == "scores.csv" && !n.IsFolder() })
	isScored := func(n *intake.Entry) bool { return n.Find(added[0]) != nil && n.Find(added[1]) != nil }
	if table < 0 || !slices.ContainsFunc(entries, isScored) {
		return entries
	}
	var left []*intake.Entry
	for i, n := range entries {
		if i != table {
			left = append(left, n.Without(added...))
		}
	}
	return left
}
