package assignment

import (
	"strconv"

	"grader/internal/author/spec"
)

// FileName is that of the file which makes a folder an assignment.
const FileName = "assignment.yaml"

// Text returns the assignment's file, without its manual marks.
func (a *Assignment) Text() []byte {
	out := "format: " + strconv.Itoa(format) + "\n"
	if a.Name != "" {
		out += "name: " + spec.Word(a.Name) + "\n"
	}
	if a.Title != "" {
		out += "title: " + spec.Word(a.Title) + "\n"
	}
	out += "problems:\n"
	for _, part := range a.Parts {
		fields := []string{"problem: " + spec.Word(part.Where)}
		var patterns []string
		for _, pattern := range part.Match {
			patterns = append(patterns, spec.Word(pattern))
		}
		if patterns != nil {
			fields = append(fields, "match: "+spec.FlowList(patterns))
		}
		if part.Points != nil {
			fields = append(fields, "points: "+strconv.FormatFloat(*part.Points, 'f', -1, 64))
		}
		out += "  - " + spec.FlowMap(fields) + "\n"
	}
	return []byte(out)
}
