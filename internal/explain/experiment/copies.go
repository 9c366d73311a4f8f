package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// One build holds all the edits, each in a copy of the code around it. A language's advice.Copies defines GraderEdit,
// whose number picks the copy to run. The number 0 picks none.
const (
	picks = "GraderEdit.number == "
	tick  = "GraderEdit.tick()"
)

// withCopies returns the source with a copy for each edit, numbered from 1.
func withCopies(t *syntax.Tree, edits []edit) string {
	if t.Language.Script {
		return scriptWithCopies(t, edits)
	}
	chains := map[span]string{}
	for n, e := range edits {
		whole := syntax.Replace(t.Tokens[e.unit.from], t.Tokens[e.unit.to-1], "")
		before, after := syntax.Edit{End: whole.Start}, syntax.Edit{Start: whole.End, End: len(t.Source)}
		copied := syntax.Edited([]byte(t.Source), slices.Concat([]syntax.Edit{before}, e.changes, []syntax.Edit{after})...)
		chains[e.unit] += fmt.Sprintf("\nif (%s%d) { %s\n} else ", picks, n+1, copied)
	}
	var changes []syntax.Edit
	outerFirst := func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) }
	for _, unit := range slices.SortedFunc(maps.Keys(chains), outerFirst) {
		changes = append(changes, syntax.Before(t.Tokens[unit.from], "{"+chains[unit]+"{\n/* "+picks+"0 */ "),
			syntax.After(t.Tokens[unit.to-1], " }}"))
	}
	return string(syntax.Edited([]byte(t.Source), changes...))
}

// scriptWithCopies copies the whole file. An exception only spoils the output, as one that ends the run would end a warm runtime.
func scriptWithCopies(t *syntax.Tree, edits []edit) string {
	var out strings.Builder
	out.WriteString("try:\n if False: pass\n")
	for n, e := range append([]edit{{}}, edits...) {
		source := syntax.Edited([]byte(t.Source), e.changes...)
		tokens, _ := t.Language.Tokenize(string(source))
		var deeper []syntax.Edit
		for _, token := range tokens {
			if token.First && token.Depth == 0 {
				deeper = append(deeper, syntax.Before(token, "  "))
			}
		}
		fmt.Fprintf(&out, " elif %s%d:\n%s\n", picks, n, syntax.Edited(source, deeper...))
	}
	return out.String() + "except Exception: GraderEdit.spoil()\n"
}

// withTicks counts each call and each round of a loop, so that a count and not a clock ends an edit that would run for ever.
func withTicks(t *syntax.Tree) []byte {
	var changes []syntax.Edit
	for s := range t.All() {
		first := t.Tokens[s.First]
		isLoop := first.Is("for", "while", "do") && !s.Continues
		switch {
		case !isLoop && (s.Function == nil || len(s.Body) == 0 || callsConstructor(t, s)):
		case !t.Language.Script && isLoop:
			changes = append(changes, syntax.After(t.Tokens[s.HeadEnd-1], " if ("+tick+") {} else "))
		case len(s.Body) > 0:
			start, separator := t.Tokens[s.Body[0].First], "; "
			if t.Language.Script && start.First {
				separator = "\n" + margin(t, start)
			}
			changes = append(changes, syntax.Before(start, tick+separator))
		}
	}
	return syntax.Edited([]byte(t.Source), changes...)
}

// margin is what precedes a token on its line.
func margin(t *syntax.Tree, token syntax.Token) string {
	return t.Source[strings.LastIndexByte(t.Source[:token.Offset], '\n')+1 : token.Offset]
}

var copyNumber = text.Pattern(picks + `(\d+)`)

// copiesByLine gives for each line, from 0, the number of the copy that it is part of.
func copiesByLine(source string) (numbers []int) {
	n := 0
	for line := range strings.Lines(source) {
		if m := copyNumber().FindStringSubmatch(line); m != nil {
			n, _ = strconv.Atoi(m[1])
		}
		numbers = append(numbers, n)
	}
	return numbers
}
