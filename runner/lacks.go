package runner

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/lang/diagnostic"
)

// complaints is all that a failed run said of its failure.
func (r CaseResult) complaints() string {
	if r.Detail == nil {
		return r.Message
	}
	said := []string{r.Message, r.Detail.Stderr}
	if r.Detail.Command != "" && r.Detail.Got != nil { // which may have joined the two streams
		said = append(said, r.Detail.Got.Lines...)
	}
	return strings.Join(said, "\n")
}

// libraryLacked says which library a failed build or run asked for in vain, unless that is a file of the student's own.
func (s *Submission) libraryLacked(ctx context.Context, log string) string {
	name := diagnostic.MissingLibrary(log)
	if name == "" || program.IsOwnModule(s.source.Files, name) || s.jury.SolutionsHave(ctx, s.jury.FirstBuild(), name) {
		return ""
	}
	return fmt.Sprintf("this machine lacks %s (%s)", text.OneLine(name), s.language)
}

// dataLacked says which file a unit test may have looked for in the working folder, while it lies beside the test.
func (s *Submission) dataLacked(c *cases.Case, outcome CaseResult) string {
	if outcome.Verdict != RE || path.Dir(c.Origin()) == "." {
		return ""
	}
	test := c.Origin()
	beside, _ := fs.ReadDir(s.suite.Problem.FS, path.Dir(test)) // what cannot be read shows nothing
	for _, entry := range beside {
		name := entry.Name()
		isData := !entry.IsDir() && path.Ext(name) != path.Ext(test)
		if isData && text.ContainsAny(outcome.Message, "'"+name+"'", `"`+name+`"`, " "+name+" ", " "+name+":") {
			return fmt.Sprintf("the working folder lacks %s, which lies in %s; list it under given",
				text.OneLine(name), text.OneLine(path.Dir(test)))
		}
	}
	return ""
}
