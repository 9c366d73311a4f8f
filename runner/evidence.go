package runner

import (
	"bytes"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/judge/compare"
	"grader/internal/judge/jury"
	"grader/problems"
)

// shownBytes is more than an excerpt shows.
const shownBytes = 64 << 10

const filesShown = 4

// addEvidence keeps what a report needs of a failure, so that the output itself can be dropped.
func (r *CaseResult) addEvidence(player *jury.Player, t *jury.Test, o jury.Outcome, ruling jury.Ruling) (err error) {
	d := &Detail{Stderr: text.Visible(player.Tidy(o.Stderr.Text())),
		Transcript: text.Visible(o.Transcript), Command: text.Visible(t.Call.Line())}
	if d.Command == "" && t.Expect.Exit != "" && !t.Traits().Values { // having no arguments may be what the case is about
		d.Command = "$PROGRAM"
	}
	r.Detail, d.Places = d, places(ruling)
	if d.Input, _, err = excerpt(t.Call.Input); err != nil {
		return err
	}
	if err := d.addGiven(t.Call); err != nil {
		return err
	}
	if title := t.Kind().Title(t); title != "" {
		d.Test, ruling.Got = text.OneLine(title), []byte(ruling.Message)
	}
	if t.Traits().Driven { // the message has the values
		r.OutputDigest = wordsDigest(ruling.Got)
		if printed := t.Kind().Printed(o); len(printed) > 0 {
			d.Got = new(Excerpt(compare.Head(printed)))
		}
		return nil
	}
	if r.Verdict != WA || t.Interactor != nil {
		return nil
	}
	d.Subject, r.OutputDigest = ruling.Subject, wordsDigest(ruling.Got)
	if t.Expect.Exit != "" || t.Expect.Stderr != nil || len(t.Call.Collect) > 0 { // the same words may be wrong in another way
		r.OutputDigest = digest.Of(r.OutputDigest, ruling.Message)[:len(r.OutputDigest)]
	}
	switch diff := ruling.Difference; {
	case diff != nil:
		d.Line, d.Column, d.Expected, d.Got = diff.Line, diff.Column, new(Excerpt(diff.Expected)), new(Excerpt(diff.Got))
	case len(ruling.Got) == 0 && ruling.Subject == "" && t.Expect.Match.Kind == problems.Any: // no output was asked for
	case !ruling.Binary:
		d.Got = new(Excerpt(compare.Head(ruling.Got)))
	}
	if want := compare.Head(ruling.Want); len(want.Lines) > 1 {
		d.Lacks = new(Excerpt(want))
	}
	return nil
}

func excerpt(data jury.Data) (e Excerpt, isText bool, err error) {
	head, err := data.Head(shownBytes)
	e = Excerpt(compare.Head(head))
	e.More = e.More || data.Len() > shownBytes
	return e, bytes.IndexByte(head, 0) < 0, err
}

// addGiven shows the files that the command line names first.
func (d *Detail) addGiven(call jury.Call) error {
	files := slices.Clone(call.Given)
	unnamed := func(f jury.File) int {
		if strings.Contains(d.Command, f.Name) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b jury.File) int { return unnamed(a) - unnamed(b) })
	d.MoreGiven = max(len(files)-filesShown, 0)
	for _, f := range files[:len(files)-d.MoreGiven] {
		start, isText, err := excerpt(f.Data)
		if err != nil {
			return err
		}
		shown := GivenFile{Name: text.OneLine(f.Name), Size: f.Data.Len()}
		if isText {
			shown.Text = &start
		}
		d.Given = append(d.Given, shown)
	}
	return nil
}

func wordsDigest(output []byte) string {
	words := make([]byte, 0, len(output)+1)
	for word := range bytes.FieldsSeq(output) {
		words = append(append(words, word...), ' ')
	}
	return digest.Bytes(words)[:16]
}
