package similar

import (
	"slices"
	"strings"
	"unicode"
)

// markLive finds the statements that can affect what a program does. The others are idle: functions that nothing calls, as
// in a contest template, variables that nothing reads, and branches that never run. It goes by names alone, and so can
// be wrong. Idle code is therefore still compared, apart from the rest and with less weight.
func markLive(program []*statement) {
	l := liveness{used: map[string]bool{}, waiting: map[string][]*statement{}, started: hasEntry(program)}
	l.enter(program)
	for len(l.queue) > 0 {
		s := l.queue[len(l.queue)-1]
		l.queue = l.queue[:len(l.queue)-1]
		l.keep(s)
	}
}

type liveness struct {
	used    map[string]bool         // the names in live statements
	waiting map[string][]*statement // by the name whose use would make them live
	queue   []*statement
	started bool // the program has a start of its own. Without one, tests may call any function
}

func hasEntry(program []*statement) bool {
	hasMain := false
	walk(program, func(s *statement) { hasMain = hasMain || s.function == "main" })
	return hasMain || slices.ContainsFunc(program, (*statement).isScript)
}

// isScript reports whether a statement outside all functions calls one, and not merely to set a variable.
func (s *statement) isScript() bool {
	if s.function != "" || s.holdsFunctions() || s.isPrototype() {
		return false
	}
	return s.index("=") < 0 && s.acts() || slices.ContainsFunc(s.body, (*statement).isScript)
}

// isPrototype recognises what rewrite leaves of "int f(int x);".
func (s *statement) isPrototype() bool {
	hasParameter := len(s.tokens) > 3 && (isType(s.tokens[2]) || s.isName(2) && s.isName(3))
	return s.parent == nil && !s.hasBody && s.text(1) == "(" && hasParameter
}

// enter looks at statements that can be reached.
func (l *liveness) enter(list []*statement) {
	for _, s := range list {
		switch {
		case s.function != "" && l.started && !isCalledUnseen(s.function):
			l.keepIfUsed(s.function, s)
		case s.function != "":
			l.queue = append(l.queue, s)
		case s.neverRuns(), s.isPrototype(), s.doesNothing():
		case s.hasBody:
			if !s.holdsFunctions() && s.acts() {
				l.queue = append(l.queue, s)
			}
			l.enter(s.body)
		case s.assignsOnly():
			l.keepIfUsed(s.text(0), s)
		default:
			l.queue = append(l.queue, s)
		}
	}
}

func (l *liveness) keepIfUsed(name string, s *statement) {
	if l.used[name] {
		l.queue = append(l.queue, s)
	} else {
		l.waiting[name] = append(l.waiting[name], s)
	}
}

func (l *liveness) keep(s *statement) {
	for ; s != nil && !s.live; s = s.parent {
		s.live = true
		for _, t := range s.tokens {
			if t.kind == name {
				l.use(t.text)
			} else if t.kind == literal && strings.Contains(t.text, "{") { // f"{x}" and `${x}`
				for word := range strings.FieldsFuncSeq(t.text, isNotInName) {
					l.use(word)
				}
			}
		}
		if s.function != "" {
			l.enter(s.body)
		}
	}
}

func (l *liveness) use(name string) {
	if !l.used[name] {
		l.used[name] = true
		l.queue = append(l.queue, l.waiting[name]...)
	}
}

func isNotInName(r rune) bool {
	return r < 0x80 && r != '_' && !unicode.IsDigit(r) && !unicode.IsLetter(r)
}

// isCalledUnseen lists functions that a runtime, a library or a driver calls.
func isCalledUnseen(function string) bool {
	switch function {
	case "main", "solution", "init", "run", "call", "constructor", "compare", "compareTo", "equals", "hashCode", "toString",
		"actionPerformed", "paintComponent", "Len", "Less", "Swap", "Push", "Pop", "String", "cmp", "partial_cmp", "fmt":
		return true
	}
	return strings.HasPrefix(function, "__")
}

// neverRuns recognises if (false), while (0) and if (1 > 2).
func (s *statement) neverRuns() bool {
	if s.text(0) != "if" && s.text(0) != "while" {
		return false
	}
	values := 0
	for _, t := range s.tokens[1:] {
		switch {
		case t.text == "false" || t.text == "False" || t.text == "0":
			values += 2
		case t.kind == number:
			values++
		case t.kind != mark || t.text == "!":
			return false
		}
	}
	return values > 1
}

// doesNothing recognises x = x, x += 0, x *= 1 and printing "".
func (s *statement) doesNothing() bool {
	n := len(s.tokens)
	switch {
	case n == 3:
		return s.text(1) == "=" && s.text(0) == s.text(2)
	case n == 4 && s.text(2) == "=":
		return s.text(3) == "0" && strings.Contains("+-", s.text(1)) || s.text(3) == "1" && strings.Contains("*/", s.text(1))
	}
	addsNoLineEnd := s.text(n-4) == "printf" || s.text(n-4) == "print" && n > 4
	return s.text(n-2) == `""` && s.text(n-3) == "(" && addsNoLineEnd
}

// assignsOnly reports whether all that a statement does is to set the variable that it starts with.
func (s *statement) assignsOnly() bool {
	target, _ := s.assignment()
	setsElement := target > 1 && s.text(1) == "[" && s.tokens[:target].index(",") < 0
	return s.isName(0) && (target == 1 || setsElement) && !s.acts()
}

// acts reports whether a statement calls something that may have an effect.
func (s *statement) acts() bool {
	for i, t := range s.tokens {
		if t.text == ">" && s.text(i+1) == ">" && s.text(i-1) == "cin" {
			return true
		}
		if t.text != "(" || !s.isName(i-1) {
			continue
		}
		if s.text(i-2) != "new" && !strings.EqualFold(s.text(i-3), "math") && !slices.Contains(harmless[:], s.text(i-1)) {
			return true
		}
	}
	return false
}

var harmless = [...]string{"abs", "min", "max", "pow", "sqrt", "len", "length", "size", "range", "int", "float", "str", "list",
	"dict", "set", "sum", "make", "new", "valueOf", "toString", "currentTimeMillis", "nanoTime"}
