package class

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/decisions"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
)

// MaxShards is the most parts that a class can be split into.
const MaxShards = 10000

// ParseShard reads "I/N".
func ParseShard(s string) (*results.Shard, error) {
	first, second, _ := strings.Cut(s, "/")
	index, err := strconv.Atoi(first)
	count, err2 := strconv.Atoi(second)
	inRange := 1 <= index && index <= count && count <= MaxShards
	if err != nil || err2 != nil || !inRange {
		return nil, inputf("--shard is %q, and must be I/N with I from 1 to N, such as 2/4; N is at most %d", s, MaxShards)
	}
	return &results.Shard{Index: index, Count: count}, nil
}

// shard is the results.json of one part of a class.
type shard struct {
	name string // as the user gave it
	file string
	*results.Class
	students results.Students

	// These come from its terms.
	decisions *decisions.File
	members   map[string]*member
}

// Merge joins the output folders of all shards of a class into what one run would have written.
func Merge(ctx context.Context, folders []string, out Output) (summary *Summary, err error) {
	shards := make([]shard, len(folders))
	for i, folder := range folders {
		if shards[i], err = readShard(folder, out.Folder); err != nil {
			return nil, asInputError(err)
		}
	}
	if err := checkShards(shards); err != nil {
		return nil, asInputError(err)
	}
	whole := *shards[0].Class
	whole.Shard = nil
	whole.Looks = slices.DeleteFunc(slices.Clone(whole.Looks), func(look results.Look) bool { return look.Student != "" })
	whole.Revealed = out.Reveal || !slices.ContainsFunc(shards, func(s shard) bool { return !s.Revealed })
	members, err := membersOf(shards, len(out.Marks) > 0)
	if err != nil {
		return nil, asInputError(err)
	}
	if err := out.Comparing.mergeSimilar(&whole, shards); err != nil {
		return nil, err
	}

	dir, err := out.open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	book, err := out.openBook(ctx, dir, &whole, members, shards)
	if err != nil {
		return nil, err
	}
	sheet, err := newSheet(dir, &whole, book)
	if err != nil {
		return nil, err
	}
	defer sheet.close()
	files := map[string]bool{}
	for _, s := range shards {
		for student, err := range s.students {
			if err = errors.Join(err, ctx.Err()); err != nil {
				return nil, asInputError(err)
			}
			name := student.Feedback
			known := s.members == nil || book.IsEmpty() || s.settle(&whole, book, student)
			isFeedback := name == outdir.Feedback+"/"+path.Base(name) && path.Ext(name) == ".txt"
			if !known || !covers(s.Class, student.ID) || files[name] || !isFeedback {
				return nil, inputf("%s is not as grader grade wrote it: the entry of %q does not belong in it", s.name, student.ID)
			}
			files[name] = true
			if _, err := sheet.add(student); err != nil {
				return nil, err
			}
		}
	}
	return sheet.publish(ctx, shards[0].Shard.Gradebook, out)
}

// membersOf reads the shards' terms, which they must have if they are to be given marks.
func membersOf(shards []shard, needed bool) (members []*member, err error) {
	for i := range shards {
		if s := &shards[i]; needed || s.Shard.Terms != nil {
			if err := s.readTerms(); err != nil {
				return nil, err
			}
			members = slices.AppendSeq(members, maps.Values(s.members))
		}
	}
	slices.SortFunc(members, func(a, b *member) int { return strings.Compare(a.id, b.id) })
	return members, nil
}

// readShard takes an output folder, or its results.json, which is all that it needs.
func readShard(name, out string) (shard, error) {
	file := name
	if info, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return shard{}, fmt.Errorf("%s does not exist", name)
	} else if err == nil && info.IsDir() {
		file = filepath.Join(name, outdir.Results)
	}
	if realPath(file) == realPath(filepath.Join(out, outdir.Results)) {
		return shard{}, fmt.Errorf("%s is both merged and written; give --out a folder of its own", name)
	}
	class, students, err := results.Read(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("%s has no %s; has its run ended?", name, outdir.Results)
	case err != nil:
	case class.Shard == nil:
		err = fmt.Errorf("%s holds a whole class, and not a part that --shard made", name)
	case class.Shard.Index < 1 || class.Shard.Index > class.Shard.Count || class.Shard.Count > MaxShards:
		err = fmt.Errorf("%s is not as grader grade wrote it: there is no shard %d/%d", name, class.Shard.Index, class.Shard.Count)
	}
	return shard{name: name, file: file, Class: class, students: students}, err
}

func checkShards(shards []shard) error {
	first := shards[0]
	names := make([]string, first.Shard.Count)
	for _, s := range shards {
		if difference := first.differsFrom(s); difference != "" {
			return fmt.Errorf("%s and %s cannot be merged: %s", first.name, s.name, difference)
		}
		if other := names[s.Shard.Index-1]; other != "" {
			return fmt.Errorf("shard %d/%d is given twice: %s and %s", s.Shard.Index, s.Shard.Count, other, s.name)
		}
		names[s.Shard.Index-1] = s.name
	}
	var missing []string
	for i, name := range names {
		if name == "" {
			missing = append(missing, fmt.Sprintf("%d/%d", i+1, len(names)))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%s missing: %s", text.Count(len(missing), "shard"), text.List(missing))
	}
	return nil
}

func (s shard) differsFrom(other shard) string {
	for i, p := range s.Problems {
		if i < len(other.Problems) && p.Name == other.Problems[i].Name && p.Digest != other.Problems[i].Digest {
			return "they were graded with different versions of the problem " + p.Name
		}
	}
	switch {
	case s.Shard.Count != other.Shard.Count:
		return fmt.Sprintf("one is of %d shards, and the other of %d", s.Shard.Count, other.Shard.Count)
	case s.GraderVersion != other.GraderVersion:
		return fmt.Sprintf("one is from grader %s, and the other from grader %s", s.GraderVersion, other.GraderVersion)
	case s.Title != other.Title || !reflect.DeepEqual(s.Problems, other.Problems) || !slices.Equal(s.Manual, other.Manual):
		return "they were graded with different problems or assignments"
	case s.Inputs.Roster != other.Inputs.Roster:
		return "they were graded with different rosters or --column"
	case s.Inputs.Decisions != other.Inputs.Decisions:
		return "they were graded with different decisions"
	case s.Inputs.Languages != other.Inputs.Languages:
		return "they were graded with different language files"
	case s.Inputs.Class != other.Inputs.Class:
		return "they were graded from different submissions: give every shard the same whole class"
	}
	return ""
}
