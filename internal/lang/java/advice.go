package java

import (
	"fmt"

	"grader/internal/explain/advice"
	"grader/internal/lang/syntax"
)

var mistakes = advice.Language{
	Foreign: []advice.Foreign{{Kind: "javafx", Words: "javafx", Signs: "package *",
		Cure: "is not part of the JDK. Remove the import; for a Pair, use Map.entry or a class of your own"}},
	Meanings: []advice.Meaning{{Kind: "end-of-input", Signs: "NoSuchElementException: No line found",
		Words: "This Scanner has nothing left to read: the input has ended, or another Scanner has taken it"}},
	Copies:        withGraderEdit,
	BareFileNames: true,
	Format:        advice.PrintfFormat,
	StackSignal:   "QUIT",
}

// graderEdit ends a run with status 0, as any other would end a warm JVM.
const graderEdit = `
class GraderEdit {
    static int number = -1, steps;
    static String[] start(String[] args) {
        if (number >= 0) return args;
        number = java.lang.Integer.parseInt(args[0]);
        return java.util.Arrays.copyOfRange(args, 1, args.length);
    }
    static void spoil() { System.out.print("\\1"); System.out.flush(); System.exit(0); }
    static boolean tick() { if (++steps > 10000) spoil(); return false; }
}
`

// withGraderEdit has each main start it, since only main sees the arguments.
func withGraderEdit(source []byte, edited bool) []byte {
	t := grammar.Parse(string(source))
	var edits []syntax.Edit
	for s := range t.All() {
		if head := t.Head(s); s.Function != nil && s.Function.Name == "main" && s.HasBody && head.Has("String") {
			args := t.Tokens[t.Tokens[s.Function.Params].Close-1].Text
			if args == "]" {
				args = t.Tokens[t.Tokens[s.Function.Params].Close-3].Text
			}
			edits = append(edits, syntax.After(t.Tokens[s.HeadEnd], fmt.Sprintf(" %[1]s = GraderEdit.start(%[1]s); try {", args)),
				syntax.Before(t.Tokens[s.End-1], "} catch (RuntimeException | StackOverflowError graderError) { GraderEdit.spoil(); } "))
		}
	}
	if source = syntax.Edited(source, edits...); edited {
		source = append(source, graderEdit...)
	}
	return source
}
