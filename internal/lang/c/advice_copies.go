package c

import (
	"strconv"

	"grader/internal/lang/syntax"
)

// unoptimised makes a build quicker, and unlike a flag leaves a precompiled header valid.
const unoptimised = "#pragma GCC optimize(\"O0\")\n"

func probe(line string) string {
	return "({ static char grader_ran; if (!grader_ran) grader_ran = 1, fputs(" + strconv.Quote(line) + ", stderr); 0; })"
}

const graderEdit = unoptimised + `static int grader_tick(void) { static int steps; if (++steps > 50000) __builtin_trap(); return 0; }
static struct { int number; int (*tick)(void); } GraderEdit = {0, grader_tick};
static __attribute__((constructor)) void grader_start(int count, char **words) {
    while (*words[1]) GraderEdit.number = 10 * GraderEdit.number + *words[1]++ - '0';
}
`

// withGraderEdit also hides the first argument from main.
func withGraderEdit(source []byte, edited bool) []byte {
	t := cGrammar.Parse(string(source))
	var edits []syntax.Edit
	if edited {
		edits = append(edits, syntax.Edit{With: graderEdit})
	}
	for _, s := range t.Statements {
		if f := s.Function; f != nil && f.Name == "main" && t.Tokens.Are(f.Params+3, ",") {
			words := t.Tokens[f.Params+4 : s.HeadEnd]
			for !words.Get(1).Is("[", ")", ",", "") {
				words = words[1:]
			}
			edits = append(edits, syntax.After(t.Tokens[s.HeadEnd], " "+t.Tokens[f.Params+2].Text+"--, "+words.Get(0).Text+"++;"))
		}
	}
	return syntax.Edited(source, edits...)
}
