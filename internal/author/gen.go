package author

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grader/cases"
	"grader/internal/author/splice"
	"grader/internal/base/parallel"
	"grader/problems"
)

// Generation is a generate entry to add.
type Generation struct {
	Args  []string
	Seed  *int64 // by default the one after those that the problem uses with these arguments
	Count int    // at least 1
	Name  string
	Call  Call
	Placement
}

// Generate appends a generate entry, once each of its inputs is legal and has an answer. It is otherwise like Add.
func Generate(ctx context.Context, suite *cases.Suite, g Generation) ([]Added, error) {
	var added []Added
	err := edit(ctx, suite, func(e *editor) error {
		if e.Problem.Generator == nil {
			return misuse("%s has no generator; name one in problem.yaml, as in generator: generate.py", e.Problem.Name)
		}
		t, err := e.target(g.Placement)
		if err != nil {
			return err
		}
		if !hasReference(e.Problem) && g.Call.Match.Kind != problems.Any && e.needsAnswer(t.inherits) {
			return misuse("%s has no reference to answer generated cases", e.Problem.Name)
		}
		t.inherits.Call = e.isFunctionCall(t.index, nil)
		item, list, err := e.generated(g, t)
		if err != nil {
			return err
		}
		if err := e.checkGenerated(ctx, list); err != nil {
			return err
		}
		for _, c := range list {
			added = append(added, Added{Name: c.Name, Group: e.want[t.index].Name, Hidden: e.want[t.index].Hidden})
		}
		return e.append(t, item, list...)
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

// generated returns the entry, and the cases that it stands for.
func (e *editor) generated(g Generation, t target) (splice.Entry, []problems.Case, error) {
	names := func(stem string) []string {
		if g.Count == 1 {
			return []string{stem}
		}
		list := make([]string, g.Count)
		for i := range list {
			list[i] = stem + "-" + strconv.Itoa(i+1)
		}
		return list
	}
	used := map[string]bool{}
	seed := int64(1)
	args := append([]string(nil), g.Args...) // nil when empty, as the loader has it
	for _, old := range e.Cases() {
		used[old.Name] = true
		if old.Generate != nil && slices.Equal(old.Generate.Args, args) && old.Generate.Seed < math.MaxInt64 {
			seed = max(seed, old.Generate.Seed+1)
		}
	}
	taken := func(stem string) bool {
		return used[stem] || used[stem+"-1"] || slices.ContainsFunc(names(stem), func(name string) bool { return used[name] })
	}
	stem := g.Name
	for n := 1; g.Name == "" && (stem == "" || taken(stem)); n++ {
		stem = "gen" + strconv.Itoa(n)
	}
	seed = *cmp.Or(g.Seed, &seed)
	line := strings.Join(args, " ")
	switch {
	case taken(stem):
		return nil, nil, refuse("the name %s is in use already; choose another --name", stem)
	case seed > math.MaxInt64-int64(g.Count-1):
		return nil, nil, misuse("the seed plus the count does not fit in 64 bits")
	case !utf8.ValidString(line):
		return nil, nil, misuse("the generator's arguments must be UTF-8 text")
	}

	var words splice.Value = splice.Word(line)
	if !slices.Equal(strings.Fields(line), args) {
		words = wordList(args)
	}
	item := splice.Entry{field("name", splice.Word(stem)), field("generate", words), field("seed", integer(seed))}
	if g.Count > 1 {
		item = append(item, field("count", integer(int64(g.Count))))
	}
	c, keys, err := e.called(t, stem, g.Call, nil)
	if err != nil {
		return nil, nil, err
	}
	item = append(item, keys...)
	var written []string
	for _, w := range c.Writes {
		written = append(written, w.Name)
	}
	if written != nil {
		item = append(item, field("writes", wordList(written)))
	}
	var list []problems.Case
	for i, name := range names(stem) {
		c.Name, c.Generate = name, &problems.Generate{Args: args, Seed: seed + int64(i)}
		list = append(list, c)
	}
	return item, list, checkName(stem)
}

func (e *editor) checkGenerated(ctx context.Context, list []problems.Case) error {
	known, err := questions(ctx, e.Suite)
	if err != nil {
		return err
	}
	digests := make([]string, len(list))
	err = parallel.Try(ctx, e.Jury.Jobs(), len(list), func(ctx context.Context, i int) error {
		c := cases.Trial(list[i])
		err := CheckLegal(ctx, e.Suite, c)
		if err == nil {
			_, err = e.Test(ctx, c)
		}
		if err != nil {
			return fmt.Errorf("with seed %d: %w", c.Generate.Seed, refusedIfIllegal(err))
		}
		digests[i], err = question(ctx, e.Suite, c)
		return err
	})
	if err != nil {
		return err
	}
	var repeats []string
	for i, d := range digests {
		if known[d] != "" {
			repeats = append(repeats, known[d])
		}
		known[d] = cmp.Or(known[d], list[i].Name)
	}
	switch {
	case len(repeats) == len(list):
		return refuse("nothing was added, as the problem has this input already, in the case %s; try another --seed", repeats[0])
	case len(repeats) > 0:
		e.note("%d of the %d new inputs repeat another, such as that of %s", len(repeats), len(list), repeats[0])
	}
	return nil
}
