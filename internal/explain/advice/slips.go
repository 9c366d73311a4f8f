package advice

import (
	"slices"

	"grader/internal/lang/syntax"
)

// slips are mistakes in the source, most of them borne out by the failures.
func (s *study) slips() []Advice {
	found := slices.Concat(s.alwaysTrue(), s.bareAlternative())
	switch {
	case s.isC():
		return slices.Concat(s.scansOtherText(), s.storesComparison(), s.printsEOF(), s.readsOneWord(), found, s.emptyLoop(), s.readsTooLittle(), s.unusedInput(), s.usesGets())
	case s.language == "python":
		return slices.Concat(s.returnsNone(), s.returnsInFirstRound(), s.changesWhatItWalks(), found, s.lostResult(), s.otherEmpty(), s.unusedParameter())
	}
	return slices.Concat(found, s.emptyLoop())
}

// suspects finds tokens in the code that the failures may have run: for calls, the function and those that it names.
func (s *study) suspects(matches func(spot) bool) []spot {
	reached := s.reached()
	return s.find(func(at spot) bool {
		return matches(at) && (reached == nil || slices.ContainsFunc(reached, func(b block) bool { return b.source == at.source && b.i <= at.i && at.i < b.end }))
	})
}

// reachedFrom returns a function and all that it names, or nil if there is none of that name.
func (c code) reachedFrom(name string) (reached []block) {
	byName := map[string][]block{}
	for _, f := range c.sources {
		for _, function := range syntax.ByID(c.language).Functions(f.text, f.tokens) {
			byName[function.Name] = append(byName[function.Name], block{spot{f, function.At}, function.Last + 1})
		}
	}
	reached = byName[name]
	delete(byName, name)
	const most = 100
	for i := 0; i < min(len(reached), most); i++ {
		for _, t := range reached[i].all() {
			reached = append(reached, byName[t.Text]...)
			delete(byName, t.Text)
		}
	}
	return reached[:min(len(reached), most)]
}

// afterOr returns the index that follows the language's "or" at an index, or 0.
func (s spot) afterOr(i int) int {
	switch {
	case s.tokens.Are(i, "or"):
		return i + 1
	case s.tokens.Are(i, "|", "|"):
		return i + 2
	}
	return 0
}

func isConstant(t syntax.Token) bool {
	return t.Kind == syntax.Literal || t.Kind == syntax.Number || t.Is("EOF")
}

// endsTest reports whether nothing that binds more tightly than "or" stands at an index.
func (s spot) endsTest(i int) bool { return s.tokens.Get(i).Is(")", ":", ";", "{") || s.afterOr(i) > 0 }

// alwaysTrue finds x != 1 || x != 2.
func (s *study) alwaysTrue() []Advice {
	for _, at := range s.suspects(func(at spot) bool {
		return at.token().Kind == syntax.Word && at.tokens.Are(at.i+1, "!", "=") && isConstant(at.near(3))
	}) {
		name, next := at.token().Text, at.afterOr(at.i+4)
		other := at.tokens.Get(next + 3)
		if next > 0 && at.near(-1).Is("(", "|", "or", "if", "elif", "while") && at.tokens.Are(next, name, "!", "=") && isConstant(other) &&
			other.Text != at.near(3).Text && at.endsTest(next+4) {
			return at.place().say("constant-test", "%s always differs from one of %s and %s, so this test is always true. It needs \"and\" in place of \"or\"",
				name, at.near(3).Text, other.Text)
		}
	}
	return nil
}

// bareAlternative finds x == 1 || 2.
func (s *study) bareAlternative() []Advice {
	// constantEnd is the index after a constant, or 0.
	constantEnd := func(ts syntax.Tokens, i int) int {
		switch {
		case isConstant(ts.Get(i)):
			return i + 1
		case ts.Are(i, "(", ")"), ts.Are(i, "[", "]"):
			return i + 2
		}
		return 0
	}
	for _, at := range s.suspects(func(at spot) bool { return at.tokens.Are(at.i, "==", "(") && isConstant(at.near(2)) }) {
		if next := at.afterOr(at.i + 3); next > 0 && isConstant(at.tokens.Get(next)) && at.endsTest(next+1) {
			return at.place().say("constant-test", `the "or" in these brackets gives one value, and == compares only with that. Write a whole comparison for each alternative`)
		}
	}
	for _, at := range s.suspects(func(at spot) bool { return at.token().Is("==") && constantEnd(at.tokens, at.i+1) > 0 }) {
		next := at.afterOr(constantEnd(at.tokens, at.i+1))
		if end := constantEnd(at.tokens, next); next > 0 && end > 0 && at.endsTest(end) {
			last := at.tokens[end-1]
			return at.place().say("constant-test", "%s stands alone in this test, and is not compared with anything. Write the whole comparison on each side of the \"or\"",
				at.text[at.tokens[next].Offset:last.Offset+len(last.Text)])
		}
	}
	return nil
}

// emptyLoop finds for (…); { … }.
func (s *study) emptyLoop() []Advice {
	for _, at := range s.suspects(func(at spot) bool { return at.calls("for", "while") && at.tokens.Are(at.near(1).Close+1, ";", "{") }) {
		if _, isLoop := s.loop(at); isLoop {
			return at.place().say("empty-body", "the semicolon after %s (…) is the loop's whole body, so the block that follows is not part of the loop", at.token().Text)
		}
	}
	return nil
}
