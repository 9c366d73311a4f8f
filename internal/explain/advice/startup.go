package advice

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
)

// cannotStart finds faults of the file or the dialect, which keep a program from starting at all.
func (s *Study) cannotStart(w Work) (found []Advice) {
	log := ""
	if w.Refused {
		log = w.BuildLog
	} else if len(s.Failed) > 0 {
		log = s.Failed[0].Stderr + "\n" + s.Failed[0].Message
	}
	log = Bounded(log)
	for _, f := range s.Files {
		if w.Refused || len(s.Files) == 1 {
			found = append(found, s.pasted(f, w.Refused)...)
		}
	}
	if len(found) > 0 {
		return found
	}
	if w.Refused || s.Syntax.Script { // a script's names are looked up only as it runs
		found = s.foreignWords(log)
	}
	return append(found, s.misnamed(log)...)
}

func (c Code) foreignWords(log string) (found []Advice) {
	log = strings.ReplaceAll(diagnostic.PlainQuotes(log), "`", "'")
	for _, f := range c.Language.Foreign {
		for word := range strings.FieldsSeq(f.Words) {
			if !HasSign(log, strings.ReplaceAll(f.Signs, "*", word)) {
				continue
			}
			uses := c.Find(func(at Cursor) bool {
				t := at.Token()
				included := t.Kind == syntax.Directive && strings.Contains(t.Text, "<"+word+">")
				return included || t.Text == word && (!f.Uncalled || !at.Calls(word))
			})
			if len(uses) > 0 {
				found = append(found, uses[0].Place().Say(f.Kind, "%s %s", word, f.Cure)...)
			}
		}
	}
	return found
}

// HasSign reports whether a message holds one of the signs, which stand between bars.
func HasSign(message, signs string) bool {
	return text.ContainsAny(message, strings.Split(signs, "|")...)
}

// pasted finds what a word processor, a web page or a chat leaves in a source.
func (c Code) pasted(f *File, refused bool) (found []Advice) {
	start := strings.TrimSpace(f.Source)
	if strings.HasPrefix(start, `{\rtf`) {
		return Place{f.Path, 1}.Say("rtf",
			"the file was saved as rich text (RTF), not as code. Save it as plain text; in TextEdit, choose Format > Make Plain Text")
	}
	bare := []byte(f.Source)
	for _, t := range slices.Concat(f.Tokens, f.Comments) {
		inFence := strings.HasPrefix(t.Text, "``") || strings.HasSuffix(f.Source[:t.Offset], "``")
		if (t.Kind == syntax.Literal || t.Kind == syntax.Comment) && !inFence {
			clear(bare[t.Offset : t.Offset+len(t.Text)])
		}
	}
	at := func(offset int) Place { return Place{f.Path, strings.Count(f.Source[:offset], "\n") + 1} }
	if i := strings.Index("\n"+string(bare), "\n```"); i >= 0 && (refused || strings.HasPrefix(start, "```")) {
		found = at(i).Say("markdown", "``` is a Markdown fence, not code. Delete these lines, and any text outside them")
	}
	if i := strings.IndexAny(string(bare), "“”‘’"); i >= 0 && refused {
		found = append(found,
			at(i).Say("smart-quotes", `this line has curly quotes, as a word processor makes them. Retype them as " or '`)...)
	}
	if i := strings.IndexAny(string(bare), "\u00a0\u202f\u3000\u200b"); i >= 0 && refused && !c.Language.SpecialSpaces {
		found = append(found, at(i).Say("no-break-space",
			"this line has a no-break or other special space, as in text copied from a page. Retype its spaces")...)
	}
	return found
}

// misnamed finds a function that the problem's code calls, and the student's never mentions.
func (s *Study) misnamed(log string) []Advice {
	wanted := diagnostic.MissingName(log)
	if wanted == "" {
		return nil
	}
	if slices.ContainsFunc(s.Files, func(f *File) bool {
		return slices.ContainsFunc(f.Tokens, func(t syntax.Token) bool {
			return t.Text == wanted || (t.Kind == syntax.Directive || t.Kind == syntax.Literal) && strings.Contains(t.Text, wanted)
		})
	}) {
		return nil
	}
	var defined []Cursor
	var names []string
	for _, f := range s.Files {
		for _, function := range f.Functions {
			at := Cursor{f, function.At}
			// A method or a lambda that no type or keyword introduces is not what the problem asks for.
			introduced := at.Near(-1).Kind == syntax.Word || at.Near(-1).Is("*", "]", ">")
			if introduced && at.Near(1).Is("(") && function.Name != "main" && at.Token().Depth <= 1 {
				defined, names = append(defined, at), append(names, function.Name)
			}
		}
	}
	if len(defined) == 0 {
		return nil
	}
	return OnlyPlace(defined).Say("function-name",
		"the problem needs a function called %s, and the code defines only %s. The name must match exactly", wanted, text.List(names))
}
