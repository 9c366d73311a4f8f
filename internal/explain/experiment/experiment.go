// Package experiment finds the line of a mistake by trying small edits of the program. An edit counts only if it passes
// every visible case, and agrees with the reference on further inputs. All its budgets are counts, and none is a time.
package experiment

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/explain/advice"
	"grader/internal/judge/jury"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
)

// Version rises when another line might be found, which retires those that were stored.
const Version = 3

const (
	mostEdits  = 100
	mostScript = 40     // edits of a script, whose runs cost several times more. Nearly all that mend one come earlier
	mostTokens = 1500   // of a file that is edited
	mostCopied = 12_000 // tokens in all the copies
	mostBuilds = 3      // of the copies; each leaves out those that the one before refused
	mostRuns   = 300    // beside those that one right edit needs
)

// Subject is a program that fails a visible case.
type Subject struct {
	Jury    *jury.Jury
	Player  *jury.Player
	Code    advice.Code
	Visible []*jury.Test // a failing one first
	// Further gives tests that the reference has answered, or none if there are too few.
	Further func() ([]*jury.Test, error)
}

// Edit is a change after which a program is right. Students may learn its place, and never its text.
type Edit struct {
	File string
	Line int
	Text string // of the changed lines
}

// Find returns the likeliest edit that mends a program, or nil. It edits the largest of the student's files.
func Find(ctx context.Context, s Subject) (*Edit, error) {
	if s.Code.Language.Copies == nil || len(s.Code.Files) == 0 {
		return nil, nil
	}
	file := slices.MaxFunc(s.Code.Files, func(a, b *advice.File) int { return len(a.Tokens) - len(b.Tokens) }).Path
	tree := s.Code.Syntax.Parse(string(s.Player.Plan().Working(file)))
	if len(tree.Tokens) > mostTokens {
		return nil, nil
	}
	copies, edits, err := s.buildCopies(ctx, file, tree, affordable(tree, s.onFailingPath(tree, editsOf(tree))))
	if copies == nil {
		return nil, err
	}
	defer copies.Rest()
	t := &trial{Subject: s, copies: copies, runs: mostRuns + len(s.Visible) + FurtherInputs}
	if t.passesAll(ctx, 0, s.Visible[:1]) { // then the copies do not behave as the program does
		return nil, nil
	}
	visible := slices.Clone(s.Visible)
	for n, e := range edits {
		if !t.passesAll(ctx, n+1, visible) {
			continue
		}
		further, err := s.Further()
		if len(further) == 0 {
			return nil, err
		}
		if t.passesAll(ctx, n+1, slices.Clone(further)) && t.passesAlone(ctx, file, syntax.Edited([]byte(tree.Source), e.changes...)) {
			return &Edit{file, e.line, changedLines(tree.Source, e.changes)}, nil
		}
	}
	return nil, t.err
}

// onFailingPath leaves out the edits of functions that the failing call cannot reach, as none of them can mend it.
func (s Subject) onFailingPath(t *syntax.Tree, edits []edit) []edit {
	call, err := s.Visible[0].Call.Input.Head(advice.MostText)
	if err != nil || !s.Visible[0].Traits().Values || len(s.Code.Files) > 1 {
		return edits
	}
	named, unreached := map[string]bool{}, slices.Clone(t.Statements)
	for _, word := range identifier().FindAllString(string(call), -1) {
		named[word] = true
	}
	isReached := func(s *syntax.Statement) bool { return s.Function == nil || named[s.Function.Name] }
	if !slices.ContainsFunc(unreached, func(s *syntax.Statement) bool { return s.Function != nil && isReached(s) }) {
		return edits // it is a method, or is spelt in another way
	}
	for i := slices.IndexFunc(unreached, isReached); i >= 0; i = slices.IndexFunc(unreached, isReached) {
		for _, token := range t.Tokens[unreached[i].First:unreached[i].End] {
			named[token.Text] = true
		}
		unreached = slices.Delete(unreached, i, i+1)
	}
	return slices.DeleteFunc(edits, func(e edit) bool {
		return slices.ContainsFunc(unreached, func(s *syntax.Statement) bool { return span{s.First, s.End}.holds(e.unit.from) })
	})
}

var identifier = text.Pattern(`[\pL_][\pL\d_]*`)

// affordable keeps the first edits, as far as the budget goes.
func affordable(t *syntax.Tree, edits []edit) (kept []edit) {
	room, most := mostCopied, mostEdits
	if t.Language.Script {
		most = mostScript
	}
	for _, e := range edits {
		size := e.unit.to - e.unit.from
		if t.Language.Script {
			size = len(t.Tokens) / 2 // all of it is copied, but compiles quickly
		}
		if size <= room && len(kept) < most {
			kept, room = append(kept, e), room-size
		}
	}
	return kept
}

// buildCopies returns the program that holds the edits which compile, and those edits.
func (s Subject) buildCopies(ctx context.Context, file string, t *syntax.Tree, edits []edit) (*jury.Player, []edit, error) {
	for builds := 0; builds < mostBuilds && len(edits) > 0; builds++ {
		var source []byte
		built, err := s.Player.Edited(ctx, func(name string, data []byte) []byte {
			if name != file {
				return s.Code.Language.Copies(data, false)
			}
			source = s.Code.Language.Copies(withTicks(t.Language.Parse(withCopies(t, edits))), true)
			return source
		})
		refusal, refused := errors.AsType[*program.CompileError](err)
		if err == nil {
			return &jury.Player{Program: built, Limits: s.Player.Limits}, edits, nil
		} else if !refused {
			return nil, nil, err
		}
		numbers, before := copiesByLine(string(source)), len(edits)
		for _, m := range diagnostic.Messages(refusal.Log) {
			if !m.Warning && m.File == file && m.Line > 0 && m.Line <= len(numbers) && numbers[m.Line-1] > 0 {
				edits[numbers[m.Line-1]-1].changes = nil
			}
		}
		if edits = slices.DeleteFunc(edits, func(e edit) bool { return e.changes == nil }); len(edits) == before {
			break
		}
	}
	return nil, nil, nil
}

// trial runs edits until its budget is spent, or something fails on our side.
type trial struct {
	Subject
	copies *jury.Player
	runs   int // that are left
	err    error
}

// passesAll moves a test that fails to the front, as it is likely to fail the next edit too.
func (t *trial) passesAll(ctx context.Context, number int, tests []*jury.Test) bool {
	for i, test := range tests {
		if !t.passes(ctx, number, *test) {
			tests[0], tests[i] = tests[i], tests[0]
			return false
		}
	}
	return true
}

func (t *trial) passes(ctx context.Context, number int, test jury.Test) bool {
	test.Call.Args = append([]string{strconv.Itoa(number)}, test.Call.Args...)
	if test.Call.IgnorePrompts && test.Expect.Answer != nil { // finding them takes further runs, which most edits do not deserve
		plain := test
		plain.Call.IgnorePrompts = false
		answer, _ := test.Answer().Head(advice.MostText)
		if ruling := t.run(ctx, &plain); ruling.Verdict != jury.WA || !liesIn(answer, ruling.Got) {
			return ruling.Verdict == jury.AC
		}
		t.runs++
	}
	return t.run(ctx, &test).Verdict == jury.AC
}

func (t *trial) run(ctx context.Context, test *jury.Test) (ruling jury.Ruling) {
	if t.runs--; t.runs < 0 || t.err != nil {
		return ruling
	}
	var o jury.Outcome
	if o, t.err = test.Kind().Run(ctx, t.Jury, t.copies, test, jury.RunOptions{}); t.err == nil {
		ruling, t.err = t.Jury.Evaluate(ctx, test, o)
	}
	if bytes.HasSuffix(o.Stdout, []byte{1}) { // see advice.Language.Copies
		ruling.Verdict = jury.RE
	}
	if o.Stop != sandbox.NotStopped { // one step can be slow or large, as when a number is squared again and again
		t.runs -= mostRuns / 2
	}
	return ruling
}

// liesIn reports whether an output has all the answer's words in order, with or without others between them.
func liesIn(answer, output []byte) (found bool) {
	for word := range bytes.FieldsFuncSeq(answer, unicode.IsSpace) {
		if _, output, found = bytes.Cut(output, word); !found {
			return false
		}
	}
	return true
}

// passesAlone builds and judges an edit in the ordinary way, where the language lets a copy be right by luck. It has one try.
func (t *trial) passesAlone(ctx context.Context, file string, source []byte) bool {
	if !t.Player.Plan().CanBeWatched() {
		return true
	}
	t.runs = 0
	built, err := t.Player.Edited(ctx, func(name string, data []byte) []byte {
		if name == file {
			return source
		}
		return data
	})
	return err == nil && !slices.ContainsFunc(t.Visible, func(test *jury.Test) bool {
		var ruling jury.Ruling
		_, ruling, t.err = t.Jury.Try(ctx, &jury.Player{Program: built, Limits: t.Player.Limits}, test, jury.RunOptions{})
		return ruling.Verdict != jury.AC
	})
}

func changedLines(source string, changes []syntax.Edit) string {
	start := strings.LastIndexByte(source[:changes[0].Start], '\n') + 1
	_, rest, _ := strings.Cut(source[changes[len(changes)-1].End:], "\n")
	edited := string(syntax.Edited([]byte(source), changes...))
	return text.Clip(strings.TrimRight(edited[start:len(edited)-len(rest)], "\n"), 400)
}
