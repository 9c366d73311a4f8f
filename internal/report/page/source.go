package page

import (
	"cmp"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
	"grader/runner"
)

// sourceFile is a file as source.js shows it.
type sourceFile struct {
	Path    string     `json:"path"`
	Lines   [][]string `json:"lines,omitempty"` // see highlight
	LeftOut string     `json:"left_out,omitempty"`
}

// addFiles stores a list of files. Each is stored apart, so that starter code is in the page once.
func addFiles(sources []results.Source, details *pool) ref {
	if len(sources) == 0 {
		return 0
	}
	refs := make([]ref, len(sources))
	for i, s := range sources {
		refs[i] = details.add(sourceFile{s.Path, highlight(s.Text, syntax.ForReading(s.Path)), s.LeftOut})
	}
	return details.add(refs)
}

// sourceRoom shares the page's room for source among the students, so that one's large files never cost another their code.
type sourceRoom struct {
	bytes, students int // that are left
}

// fit returns a student's files for each problem and then the other ones, cut to their share. Code gets
// room before other text, and small files before large ones.
func (r *sourceRoom) fit(student *results.Student) [][]results.Source {
	lists := make([][]results.Source, len(student.Results), len(student.Results)+1)
	copy(lists, student.Sources)
	lists = append(lists, student.OtherSources)
	var files []*results.Source
	for i := range lists {
		lists[i] = slices.Clone(lists[i])
		for k := range lists[i] {
			files = append(files, &lists[i][k])
		}
	}
	rank := func(s *results.Source) int {
		if syntax.ForReading(s.Path) == nil {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(files, func(a, b *results.Source) int { return cmp.Or(rank(a)-rank(b), len(a.Text)-len(b.Text)) })
	share := r.bytes / max(r.students, 1)
	for _, f := range files {
		if len(f.Text) > share {
			f.Text = f.Text[:strings.LastIndexByte(f.Text[:share], '\n')+1]
			f.LeftOut = "this page has no room for more of this student's files; results.json has more"
		}
		share, r.bytes = share-len(f.Text), r.bytes-len(f.Text)
	}
	r.students--
	return lists
}

// remark is something to say of the source. File is one of the student's, or empty.
type remark struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
}

// compilerLabel is what a compiler puts before its message. The page has labels of its own.
var compilerLabel = text.Pattern(`^(fatal error|error|warning)(\[\w+\])?: `)

// remarksOn collects the advice, the broken rules, and what the compiler said of the student's own files.
func remarksOn(result *runner.Result, sources []results.Source) []remark {
	const most = 200
	var paths []string
	for _, s := range sources {
		paths = append(paths, s.Path)
	}
	var remarks []remark
	add := func(kind, message, file string, line int) {
		r := remark{kind, text.Visible(message), diagnostic.Source(file, paths), line}
		if len(remarks) < most && !slices.Contains(remarks, r) {
			remarks = append(remarks, r)
		}
	}
	addLog := func(log string) {
		for _, m := range diagnostic.Messages(log) {
			kind := "error"
			if m.Warning {
				kind = "warning"
			}
			if diagnostic.Source(m.File, paths) != "" {
				add(kind, compilerLabel().ReplaceAllString(m.Text, ""), m.File, m.Line)
			}
		}
	}
	for _, advice := range result.Advice {
		add("advice", advice.Message, advice.File, advice.Line)
	}
	if e := result.Edit; e != nil {
		add("advice", "For staff only. It passes with: "+e.Text, e.File, e.Line)
	}
	for _, c := range result.Cases {
		if c.Detail == nil {
			continue
		}
		kind := "rule"
		if c.Verdict == runner.RE { // a memory error
			kind = "error"
		}
		for _, place := range c.Detail.Places {
			add(kind, place.Message, place.File, place.Line)
		}
		if c.Verdict == runner.CE {
			addLog(c.Detail.Stderr)
		}
	}
	addLog(result.BuildLog)
	return remarks
}
