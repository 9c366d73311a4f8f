package prompt

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"grader/internal/judge/compare"
	"grader/internal/sandbox"
	"grader/problems"
)

// pause stands for the Enter that lets a program end.
const pause = "⏎"

// talk reads a session in which what the program was given stands between ‹ and ›.
func talk(session, answer string) Output {
	var output, input []byte
	var waits []sandbox.Wait
	for more := true; more; {
		var printed, given string
		printed, session, more = strings.Cut(session, "‹")
		if output = append(output, printed...); more {
			waits = append(waits, sandbox.Wait{Printed: int64(len(output)), Read: int64(len(input))})
			given, session, _ = strings.Cut(session, "›")
			input = append(input, given...)
		}
	}
	return Find(output, bytes.TrimSuffix(input, []byte(pause)), []byte(answer), waits, strings.HasSuffix(string(input), pause))
}

func TestWholeAnswers(t *testing.T) {
	for _, c := range []struct {
		session, answer string
		right           bool
	}{
		{"a: ‹1\n›b: ‹2\n›3\n", "3\n", true},
		{"n: ‹2\n›(1/2) ‹1\n›(2/2) ‹2\n›3\n", "3\n", true},
		{"n: ‹2\n›4 ‹1\n›5 ‹2\n›3\n", "3\n", false},
		{"a: ‹1 ›b: ‹2\n›3\n", "3\n", true},
		{"\nPrimeiro\n\n‹1\n›\nSegundo\n‹2\n›\n3\n", "3\n", true},
		{"Your name:\n‹Al\n›And your age\n‹2\n›Al 2\n", "Al 2\n", true},
		{"Name? ‹Al\n›Age of Al? ‹2\n›ok\n", "ok\n", true},
		{"> ‹1\n›1\n> ‹2\n›4\n> ‹›", "1\n4\n", true},
		{"n: ‹1\n›1\nAgain? (y/n) ‹n\n›", "1\n", true},
		{"Next: ‹1\n›1 Next: ‹2\n›4 Next: ‹›\n", "1 4 \n", true},
		{"n: ‹1\n›1\n\n\nn: ‹2\n›4\n", "1\n\n4\n", true},
		{"Report\n‹1\n›Next: ‹2\n›3\n", "Report\n3\n", true},
		{"Numbers\n‹1\n›odd\n‹2\n›even\n‹›", "odd\neven\n", true},
		{"Numbers\n‹1\n›Sum is 1\n‹2\n›Sum is 3\n‹›", "Sum is 1\nSum is 3\n", true},
		{"a: ‹1\n›b: ‹2\n›3\n", "a: b: 3\n", true},
		{"Welcome\n=======\n\na: ‹1\n›1\n", "1\n", true},
		{"1. Add\n2. Quit\nChoice: ‹1\n›7\n\n1. Add\n2. Quit\nChoice: ‹2\n›", "7\n", true},
		{"Enter a:\n> ‹1\n›Enter b:\n> ‹2\n›3\n", "3\n", true},
		{"Largeur\n\n> ‹1\n›\nHauteur\n> ‹2\n›3\n", "3\n", true},
		{"Width\n> ‹1\n›Height\n> ‹2\n›3\n[Enter] to close‹⏎›", "3\n", true},
		{"How wide?\nWidth: ‹1\n›How high?\nHeight: ‹2\n›3\n", "3\n", true},
		{"Number?\n> ‹1\n›odd\nNumber?\n> ‹2\n›even\nNumber?\n> ‹›", "odd\neven\n", true},
		{"‹1\n›1\n\nAppuyez sur une touche...‹⏎›", "1\n", true},
		{"‹1\n›all done\n‹⏎›", "all done\n", true},
		{"‹1\n›1\nPress any key to exit", "1\n", true},

		{"a: ‹1\n›b: ‹2\n›4\n", "3\n", false},
		{"a: ‹1\n›b: ‹2\n›Sum: 3\n", "3\n", false},
		{"YES\nNO\na: ‹1\n›", "YES\n", false},
		{"YES\nNO\na: ‹1\n›", "NO\n", false},
		{"Sum is 0\na: ‹1\n›Sum is 1\n", "Sum is 1\n", false},
		{"Welcome\na: ‹1\n›oops\nb: ‹1\n›1\n", "1\n", false},
		{"a: ‹1\n›", "1\n", false},
		{"Parity\n> ‹1\n›no idea\n> ‹2\n›even\n> ‹›", "even\n", false},
		{"> ‹1\n›no idea\n> ‹2\n›even\n", "even\n", false},
		{"Enter a:\n> ‹1\n›7\n> ‹2\n›3\n", "3\n", false},
		{"‹1\n›odd\neven\n‹⏎›", "odd\n", false},
		{"‹1\n›odd\nSum is 1\n‹⏎›", "odd\n", false},
		{"‹1\n›odd\nnot odd\n‹›", "odd\n", false},
		{"12\n‹5 ›30\n‹6\n›", "30\n", false},
		{"n: ‹1\n›1\n‹2\n›2\n‹›", "2\n", false},
		{"n: ‹1\n›1 ‹2\n›2 ‹›", "2 ", false},
		{"Numbers\n‹1\n›Sum is 1\n‹2\n›Sum is 3\n‹›", "Sum is 3\n", false},
		{"‹ant\n›ANT\n‹bee\n›BEE\n‹›", "BEE\n", false},
		{"Words\n‹who?\n›who?\n‹bee\n›bee\n‹›", "bee\n", false},
		{"Words\n‹ant\n›found ant\n‹x\n›‹›", "", false},
		{"‹1\n›odd\n‹2\n›even\n‹›", "even\n", false},
		{"n: ‹1\n›odd\n‹2\n›even\n‹›", "even\n", false},
		{"Numbers\n‹1\n›found\n‹2\n›not there\n‹›", "found\n", false},
		{"Next: ‹1\n›9 Next: ‹2\n›4\n", "4\n", false},
		{"‹a\n›a\n‹\n›\n‹b\n›b\n‹›", "a\nb\n", false},
	} {
		for _, mode := range []problems.Mode{problems.Lines, problems.Exact, problems.Tokens} {
			if mode == problems.Tokens && strings.Contains(c.session, "‹\n›") || mode == problems.Exact && !c.right {
				continue
			}
			rule := problems.Compare{Mode: mode}
			got := talk(c.session, c.answer).Nearest(rule, []byte(c.answer))
			if right := compare.Check(rule, []byte(c.answer), got) == nil; right != c.right {
				t.Errorf("%s: %q against %q is read as %q", mode, c.session, c.answer, got)
			}
		}
	}
}

func TestADifferenceShowsNoPrompts(t *testing.T) {
	const answer = "Report\nEnd 3\n"
	if got := talk("Report\n‹1\n›Enter b: ‹2\n›End 4\n", answer).Nearest(problems.Compare{}, []byte(answer)); string(got) != "Report\nEnd 4\n" {
		t.Errorf("got %q", got)
	}
}

func TestTheReferenceKeepsWhatIsInDoubt(t *testing.T) {
	for session, want := range map[string]string{
		"\nEnter an integer > ‹12\n›\n2\n1\n":              "2\n1\n",
		"Enter a\n‹1\n›Enter b\n‹2\n›3\n":                  "3\n",
		"Queries\n‹1\n›YES\n\n‹2\n›NO\n‹3\n›YES\n‹›":       "YES\n\nNO\nYES\n",
		"Text: ‹why? ›jul? ‹no\n›ab\n‹›":                   "jul? ab\n",
		"Total 0\n‹1\n›Total 1\n‹2\n›Total 3\n‹›":          "Total 1\nTotal 3\n",
		"‹Enter the dragon\n›Enter the dragon\n‹x\n›x\n‹›": "Enter the dragon\nx\n",
		"Hello\n‹›": "Hello\n",
	} {
		if got := talk(session, "").Answer(); string(got) != want {
			t.Errorf("%q gives %q, want %q", session, got, want)
		}
	}
}

func TestAPromptContainsNoAnswer(t *testing.T) {
	for _, c := range []struct {
		session, words string
		found          bool
	}{
		{"Enter 4 numbers\n‹1\n›5\n", "4", false},
		{"Nome\n‹a\n›Digite 4 valores\n‹1\n›5\n", "4", false},
		{"Is it even? ‹1\n›odd\n", "even", false},
		{"Enter 5 numbers: ‹1\n›4\n", "4", true},
		{"Coins owed -‹41\n›4\n", "4", true},
		{"Numbers\n‹4\n›Sum is 4\n‹1\n›Sum is 5\n‹›", "4", true},
		{"Numbers\n‹3\n›Too small a number\n‹9\n›ok\n", "small", true},
		{"Welcome\n‹1\n›ok\n", "Welcome", true},
	} {
		met := func(text []byte) bool { return compare.Contains(problems.Compare{}, []byte(c.words), text) }
		if got := talk(c.session, c.words).ToSearch([]byte(c.words), met); met(got) != c.found {
			t.Errorf("%q is searched for %q as %q", c.session, c.words, got)
		}
	}
}

func TestPartsAreInOrderAndNoAnswerIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\n", " ", "\r\n", "a: ", "Enter b", "x y", "é?", "\xff", "‹1\n›", "‹2 ›", "‹\n›", "\n777\n"}
	for range 3000 {
		session := "‹0\n›"
		if random.IntN(2) == 0 {
			session = "a: " + session
		}
		for range random.IntN(16) {
			session += pieces[random.IntN(len(pieces))]
		}
		o := talk(session, "")
		for _, text := range [][]byte{o.Bare(), o.Answer(), o.Nearest(problems.Compare{}, []byte("x y\n\n777\n"))} {
			if bytes.Count(text, []byte("777")) != strings.Count(session, "777") {
				t.Fatalf("%q became %q", session, text)
			}
		}
		if answer := o.Answer(); compare.Check(problems.Compare{}, answer, talk(session, string(answer)).Nearest(problems.Compare{}, answer)) != nil {
			t.Fatalf("%q does not meet its own answer %q", session, answer)
		}
	}
}
