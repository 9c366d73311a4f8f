package class

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

// handedIn collects a student's files for the reports, as they are shared out among the problems.
type handedIn struct {
	student *results.Student
	digests []string
}

// keep returns files as results.json holds them, and adds them to the student's Work. That covers contents
// alone, so that a new download, a renamed file or a decision about files does not look like new work.
func (h *handedIn) keep(files []submission.File) []results.Source {
	for _, f := range files {
		h.digests = append(h.digests, digest.Bytes(f.Data))
	}
	slices.Sort(h.digests)
	h.digests = slices.Compact(h.digests)
	h.student.Work = "w" + digest.Of(h.digests)[:10] // the letter stops a spreadsheet from reading a number
	return sourcesOf(files)
}

// The kinds of file, in the order in which they get room.
const (
	knownCode = iota
	possibleCode
	notCode
)

func kindOf(f submission.File) int {
	isData := slices.Contains([]string{".csv", ".tsv", ".json", ".xml", ".log", ".dat", ".in", ".out", ".ans"},
		strings.ToLower(path.Ext(f.Path)))
	switch {
	case syntax.ByExtension(f.Path) != nil, submission.IsNotebook(f.Path):
		return knownCode
	case submission.MayBeSource(f) && !isData:
		return possibleCode
	}
	return notCode
}

// sourcesOf lists every file, code first, with as much text as the limits allow.
func sourcesOf(files []submission.File) []results.Source {
	sources, room := make([]results.Source, 0, len(files)), results.MostSources
	for kind, most := range []int{knownCode: results.MostCode, possibleCode: results.MostCode, notCode: results.MostText} {
		for _, f := range files {
			if kindOf(f) == kind {
				source := sourceOf(f, most, room)
				sources, room = append(sources, source), room-len(source.Text)
			}
		}
	}
	return sources
}

func sourceOf(f submission.File, most, room int) results.Source {
	source := results.Source{Path: text.OneLine(f.Path), Size: len(f.Data)}
	if submission.IsNotebook(f.Path) {
		var err error
		if f.Data, err = notebook.Program(f); err != nil {
			source.LeftOut = "it is no notebook in Python"
			return source
		}
	}
	if !submission.IsText(f.Data) {
		source.LeftOut = "it is not text"
		return source
	}
	limit := "at most " + text.Size(int64(most)) + " of such a file is kept"
	if room < most {
		most, limit = room, "at most "+text.Size(results.MostSources)+" of a student's files for one problem is kept"
	}
	// UTF-16 takes the most room: four bytes for a line end that becomes one.
	start := f.Data[:min(len(f.Data), 4*most+8)]
	if len(start) < len(f.Data) && utf8.Valid(f.Data) {
		start = bytes.ToValidUTF8(start, nil) // half a letter must not make it look like another encoding
	}
	repaired, _ := submission.RepairText(start)
	source.Text = text.Visible(repaired)
	if len(source.Text) <= most {
		return source
	}
	source.Text = source.Text[:most]
	if end := strings.LastIndexByte(source.Text, '\n'); end >= 0 {
		source.Text = source.Text[:end+1]
	}
	source.Text = strings.ToValidUTF8(source.Text, "")
	source.LeftOut = fmt.Sprintf("it has %s, and %s", text.Size(int64(len(f.Data))), limit)
	return source
}
