package marks

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/internal/class/results"
)

// The model is a list of changes, each of which knows the changes that its marker had seen. A folder has a set of them,
// and a cell's values are those of the changes that no other in the set has seen.
type change struct {
	cell  place
	value string
	seen  []int
}

type place struct{ student, field string }

type known map[int]bool

type world struct {
	t       *testing.T
	random  *rand.Rand
	dir     string
	changes []change
	files   []savedFile
	works   map[string]string // each student's present work
}

type savedFile struct {
	path  string
	knows known
}

type folder struct {
	results results.Class
	knows   known
}

var (
	modelClass = results.Class{MaxScore: 1000, Manual: []results.Mark{{Name: "style", Max: 1000}}}
	modelCells = []place{{"ann", "style"}, {"ann", "comment"}, {"bob", "style"}, {"bob", "comment"}}
	oddTexts   = []string{"='a' ", "  indented ", "-", "'=x", "a\u3000b", "two\n\nparts \"q\", ", "잘 ", "@", "'", "1/", "'1/"}
)

func (w *world) heads(knows known, at place) (heads []int) {
	for i := range knows {
		replaced := slices.ContainsFunc(slices.Collect(maps.Keys(knows)), func(k int) bool { return slices.Contains(w.changes[k].seen, i) })
		if w.changes[i].cell == at && !replaced {
			heads = append(heads, i)
		}
	}
	return heads
}

// edit records a change by a marker who knows some, and returns its value.
func (w *world) edit(knows known, at place, seen []int) string {
	value := fmt.Sprint(len(w.changes))
	removedBefore := slices.ContainsFunc(w.changes, func(c change) bool { return c.cell == at && c.value == "" })
	if at.field == "comment" {
		value = oddTexts[w.random.IntN(len(oddTexts))] + value
	}
	if !removedBefore && w.random.IntN(4) == 0 { // two equal changes would be one
		value = ""
	}
	for _, i := range seen {
		seen = append(seen, w.changes[i].seen...)
	}
	slices.Sort(seen)
	seen = slices.Compact(seen)
	knows[len(w.changes)] = true
	w.changes = append(w.changes, change{at, value, seen})
	return value
}

func (f *folder) book() *Book {
	b := NewBook()
	b.Join(&f.results)
	return b
}

func (w *world) save(records [][]string, knows known) {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	writer.Comma, writer.UseCRLF = []rune(",;")[w.random.IntN(2)], w.random.IntN(2) == 0
	path := filepath.Join(w.dir, fmt.Sprint(len(w.files), ".csv"))
	w.check(writer.WriteAll(records))
	w.check(os.WriteFile(path, out.Bytes(), 0o600))
	w.files = append(w.files, savedFile{path, maps.Clone(knows)})
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func written(value string) string {
	if value == "" {
		return removal
	}
	return GuardedText(value)
}

// markInPage opens a tab on the folder, and types and saves a few times without reloading it.
func (w *world) markInPage(f *folder) {
	book, knows := f.book(), known{}
	chains, cells := map[place][]string{}, map[place]string{}
	for _, at := range modelCells {
		c := book.cell(at.student, at.field)
		chains[at] = []string{strings.Join(c.allIDs(), "+")}
		if len(c.Past) > 0 {
			chains[at] = slices.Insert(chains[at], 0, strings.Join(c.Past, "+"))
		}
		if values := c.values(); len(values) == 1 {
			cells[at] = written(values[0])
			for _, i := range w.heads(f.knows, at) {
				knows[i] = true
			}
		}
	}
	for range 1 + w.random.IntN(3) {
		at := modelCells[w.random.IntN(len(modelCells))]
		value := w.edit(knows, at, append(w.heads(f.knows, at), w.ofCell(knows, at)...))
		last := chains[at][len(chains[at])-1]
		chains[at], cells[at] = append(chains[at], nextID([]string{last}, value)), written(value)
		records := [][]string{{"student", "style", "comment", "based on"}}
		for pair := range slices.Chunk(modelCells, 2) {
			bases := "style=" + strings.Join(chains[pair[0]], ">") + " | comment=" + strings.Join(chains[pair[1]], ">")
			records = append(records, []string{pair[0].student, cells[pair[0]], cells[pair[1]], bases})
		}
		w.save(records, knows)
	}
}

func (w *world) ofCell(knows known, at place) (changes []int) {
	for i := range knows {
		if w.changes[i].cell == at {
			changes = append(changes, i)
		}
	}
	return changes
}

// markInSpreadsheet edits one cell in a copy of the folder's own file.
func (w *world) markInSpreadsheet(f *folder) {
	var out bytes.Buffer
	w.check(f.book().Write(&out, &modelClass, w.works))
	records, err := csv.NewReader(&out).ReadAll()
	w.check(err)
	knows, at := maps.Clone(f.knows), modelCells[w.random.IntN(len(modelCells))]
	heads := w.heads(knows, at)
	if len(heads) < 2 {
		column := slices.Index(records[0], at.field)
		row := slices.IndexFunc(records, func(record []string) bool {
			return record[0] == at.student && (len(heads) == 0 || record[column] != "") // marks for other work have a row of their own
		})
		value := w.edit(knows, at, heads)
		if value == "" || value[0] == '\'' { // anything else is typed as it is
			value = written(value)
		}
		records[row][column] = value
	}
	w.save(records, knows)
}

// grade gives the folder some files, old or new. A run that is killed leaves nothing.
func (w *world) grade(f *folder, killed bool) {
	book, knows := f.book(), maps.Clone(f.knows)
	var paths []string
	for range min(len(w.files), w.random.IntN(4)) {
		file := w.files[len(w.files)-1-w.random.IntN(1+w.random.IntN(len(w.files)))]
		paths = append(paths, file.path)
		maps.Copy(knows, file.knows)
	}
	files := book.Read(&modelClass, paths, "")
	for _, row := range files.Rows {
		row.ID = row.Student
	}
	book.Take(files, nil)
	w.check(files.Err())
	if !killed {
		w.keep(f, book, knows)
	}
}

func (w *world) keep(f *folder, book *Book, knows known) {
	for student, work := range w.works {
		book.Date(student, work)
	}
	class := results.Class{KeptMarks: book.Cells()}
	book.Describe(&class)
	data, err := json.Marshal(class)
	w.check(err)
	*f = folder{knows: knows}
	w.check(json.Unmarshal(data, &f.results))
}

func (w *world) compare(f *folder) (conflicts int) {
	book := f.book()
	for student := range slices.Chunk(modelCells, 2) {
		disputed := 0
		for _, at := range student {
			var want []string
			for _, i := range w.heads(f.knows, at) {
				want = union(want, w.changes[i].value)
			}
			if got := book.cell(at.student, at.field).values(); !slices.Equal(got, want) {
				w.t.Fatalf("%v is %q, want %q", at, got, want)
			}
			if len(want) > 1 {
				disputed++
			}
		}
		s := &results.Student{ID: student[0].student}
		if book.Apply(&modelClass, s); len(s.Conflicts) != disputed {
			w.t.Fatalf("%s has the conflicts %q, want %d", s.ID, s.Conflicts, disputed)
		}
		conflicts += disputed
	}
	return conflicts
}

func TestNoOrderOfMarkersLosesOrRevertsAChange(t *testing.T) {
	t.Parallel()
	conflicts := 0
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &world{t: t, random: rand.New(rand.NewPCG(seed, 1)), dir: t.TempDir()}
			w.works = map[string]string{"ann": results.NoWork, "bob": results.NoWork}
			folders := []*folder{{knows: known{}}, {knows: known{}}, {knows: known{}}}
			for range 40 {
				f := folders[w.random.IntN(len(folders))]
				switch step := w.random.IntN(11); step {
				case 0, 1:
					w.markInPage(f)
				case 2, 3:
					w.markInSpreadsheet(f)
				case 4: // merge
					book, knows := NewBook(), known{}
					for _, shard := range folders {
						book.Join(&shard.results)
						maps.Copy(knows, shard.knows)
					}
					w.keep(f, book, knows)
				case 10: // a resubmission
					w.works[modelCells[w.random.IntN(len(modelCells))].student] = fmt.Sprintf("w%010x", w.random.Uint32())
				default:
					w.grade(f, step == 5)
				}
				conflicts += w.compare(f)
			}
		})
	}
	if conflicts == 0 {
		t.Error("no sequence had a conflict")
	}
}
