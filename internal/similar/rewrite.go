package similar

import (
	"grader/internal/lang/syntax"
	"slices"
	"strings"
)

// rewriter turns the statements of one file into those that are compared.
type rewriter struct {
	*syntax.Language
	all  tokens
	file int32
}

// rewrite gives one spelling to what can be written in several: for and while, i++ and i = i + 1, a declaration
// with or without its value. It drops imports, modifiers and types, which cost nothing to change.
func (r rewriter) rewrite(list []*syntax.Statement, parent *statement) []*statement {
	out := make([]*statement, 0, len(list))
	for _, parsed := range list {
		s := &statement{tokens: r.all[parsed.First:parsed.HeadEnd:parsed.HeadEnd], hasBody: parsed.HasBody, file: r.file, parent: parent}
		if r.isImport(s) {
			continue
		}
		if s.hasBody && r.all.is(parsed.HeadEnd, "{", ":") {
			s.endLine = r.all[parsed.End-1].line
		}
		s.tokens = withoutNoise(s.tokens)
		switch first := s.text(0); {
		case !s.hasBody && first != "for" && first != "while":
			out = r.appendSimple(out, parent, s.tokens)
			continue
		case first == "while" && !s.hasBody && len(out) > 0 && out[len(out)-1].text(0) == "do":
			out[len(out)-1].tokens = s.tokens
			continue
		case len(s.tokens) == 0: // braces of their own
			out = append(out, r.rewrite(parsed.Body, parent)...)
			continue
		case first == "elif":
			s.tokens[0].text = "if"
		}
		if parsed.Function != nil && s.hasBody {
			s.function = parsed.Function.Name
		}
		s.body = r.rewrite(parsed.Body, s)
		if s.text(0) == "for" {
			header := s.tokens[1:]
			if header.text(0) == "(" && header.text(len(header)-1) == ")" {
				header = header[1 : len(header)-1]
			}
			if parts := header.split(";"); len(parts) == 3 {
				out = r.appendSimple(out, parent, parts[0])
				s.body = r.appendSimple(s.body, s, parts[2])
				s.tokens = append(tokens{s.tokens[0].as(keyword, "while")}, parts[1]...)
			} else if !r.Keywords()["while"] && header.index("range") < 0 {
				s.tokens[0].text = "while"
			}
		}
		out = append(out, s)
	}
	return out
}

func (r rewriter) appendSimple(list []*statement, parent *statement, ts tokens) []*statement {
	for _, simple := range r.simplify(ts) {
		list = append(list, &statement{tokens: simple, file: r.file, parent: parent})
	}
	return list
}

// isImport recognises what only names other code. A module or an export may also hold the code itself.
func (r rewriter) isImport(s *statement) bool {
	ts := s.tokens
	switch ts.text(0) {
	case "import", "package", "using", "use", "from", "typedef", "global", "nonlocal", "pass":
		return ts[0].kind == keyword
	case "mod":
		return ts[0].kind == keyword && !s.hasBody
	}
	onlyExports := ts.text(2) == "exports" && !s.hasBody && ts.index("=>") < 0
	onlyRequires := ts.text(len(ts)-3) == "(" && ts.index("require") >= 0 && ts.index(".") < 0
	return r.ImportsByCall && (onlyRequires || onlyExports)
}

// withoutNoise drops modifiers and qualifiers, in place.
func withoutNoise(ts tokens) tokens {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		switch t := ts[i]; t.text {
		case "public", "private", "protected", "static", "final", "inline", "constexpr", "register", "volatile",
			"pub", "mut", "export", "extern":
			if t.kind == keyword {
				continue
			}
		case "std", "this", "self":
			if next := ts.text(i + 1); next == "." || next == "::" || next == "->" {
				i++
				if t.text != "std" {
					out = append(out, t.as(mark, member))
				}
				continue
			}
		case "throws":
			if t.kind == keyword {
				return out
			}
		case "@":
			if len(out) == 0 && ts.isName(i+1) {
				i++
				continue
			}
		}
		out = append(out, ts[i])
	}
	return out
}

// member stands for "this." and "self.". It is not compared, but says that an assignment outlives its function.
const member = "this."

// index finds a token outside brackets, or returns -1.
func (ts tokens) index(text string) int {
	open := 0
	for i := range ts {
		switch t := ts[i].text; {
		case t == text && open <= 0:
			return i
		case t == "(" || t == "[" || t == "{":
			open++
		case t == ")" || t == "]" || t == "}":
			open--
		}
	}
	return -1
}

func (ts tokens) split(separator string) (parts []tokens) {
	for i := ts.index(separator); i >= 0; i = ts.index(separator) {
		parts, ts = append(parts, ts[:i:i]), ts[i+1:]
	}
	return append(parts, ts)
}

// assignment returns where the target of an assignment ends and where its "=" stands, or -1 for both.
func (ts tokens) assignment() (target, equals int) {
	equals = ts.index("=")
	if equals < 1 || ts.text(0) == "return" {
		return -1, -1
	}
	switch before := ts[equals-1].text; {
	case (before == "<" || before == ">") && ts.text(equals-2) == before:
		return equals - 2, equals
	case before == "<", before == ">", before == "!":
		return -1, -1
	}
	for target = equals; target > 1 && isOperator(ts[target-1]); {
		target--
	}
	return target, equals
}

func isOperator(t token) bool {
	return t.kind == mark && len(t.text) == 1 && strings.Contains("+-*/%&|^", t.text)
}

// simplify returns what a statement without a body comes to: nothing, itself, or one assignment for each variable.
func (r rewriter) simplify(ts tokens) []tokens {
	if !slices.ContainsFunc(ts, func(t token) bool { return t.kind != mark }) || len(ts) == 1 && ts[0].kind == literal {
		return nil
	}
	if r.TypesFollowNames {
		if ts = withoutAnnotation(ts); len(ts) == 0 {
			return nil
		}
		return []tokens{asUpdate(ts)}
	}
	start := ts.declared()
	parts := ts[start:].split(",")
	if start == 0 && ts[0].kind == keyword || slices.ContainsFunc(parts[1:], func(part tokens) bool { return part.text(1) == ">" }) {
		parts = []tokens{ts[start:]} // those commas are a type's
	}
	out := parts[:0]
	for _, part := range parts {
		for start > 0 && part.text(0) == "*" {
			part = part[1:]
		}
		if len(part) > 1 || len(part) == 1 && start == 0 {
			out = append(out, asUpdate(part))
		}
	}
	return out
}

// declared returns where the variable's name stands in a declaration that starts with its type, or 0.
func (ts tokens) declared() int {
	switch ts[0].text {
	case "return", "throw", "new", "delete", "case", "goto", "assert", "await", "yield", "break", "continue", "cin", "cout", "cerr":
		return 0
	}
	angles := 0
	for i, t := range ts {
		switch {
		case i > 0 && angles == 0 && t.kind == name && !ts.continuesType(i):
			return i
		case t.kind == name, t.kind == keyword:
		case i == 0:
			return 0
		case t.text == "<":
			angles++
		case t.text == ">":
			angles--
		case t.text == "[" && ts.text(i+1) == "]", t.text == "]", t.text == ".", t.text == "::", t.text == "*", t.text == "&", angles > 0:
		default:
			return 0
		}
	}
	return 0
}

// continuesType reports whether the name at i is qualified, or has more of a declaration's type after it.
func (ts tokens) continuesType(i int) bool {
	return ts.is(i-1, ".", "::") || ts.isName(i+1) || ts.is(i+1, "<", "::", "*")
}

// withoutAnnotation is for the languages in which a type follows the name: it turns "let x: T = v" and "x := v" into "x = v".
func withoutAnnotation(ts tokens) tokens {
	equals := ts.index("=")
	declares := ts[0].kind == keyword && ts.is(0, "let", "var", "const")
	switch colon := ts[:max(equals, 0)].index(":"); {
	case declares && equals < 0 && ts.text(1) != "(":
		return nil
	case declares && equals > 2 && ts.isName(1) && !ts.is(2, ",", "("):
		return slices.Delete(ts, 2, equals)[1:]
	case declares:
		return ts[1:]
	case colon > 0:
		return slices.Delete(ts, colon, equals)
	}
	return ts
}

// asUpdate spells x++, ++x, x = x + 1 and x = 1 + x as x += 1.
func asUpdate(ts tokens) tokens {
	n := len(ts)
	byOne := func(target tokens, sign token) tokens {
		return append(target[:len(target):len(target)], sign, sign.as(mark, "="), sign.as(number, "1"))
	}
	doubled := func(i int) bool {
		return n > 2 && (ts[i].text == "+" || ts[i].text == "-") && ts[i+1].text == ts[i].text
	}
	same := func(a, b tokens) bool {
		return slices.EqualFunc(a, b, func(a, b token) bool { return a.text == b.text })
	}
	target, equals := ts.assignment()
	switch {
	case equals < 0 && doubled(n-2):
		return byOne(ts[:n-2], ts[n-1])
	case equals < 0 && doubled(0):
		return byOne(ts[2:], ts[0])
	case equals < 0 || target != equals || n < 2*target+3:
	case same(ts[:target], ts[target+1:2*target+1]) && isOperator(ts[2*target+1]):
		return slices.Concat(ts[:target], tokens{ts[2*target+1], ts[equals]}, ts[2*target+2:])
	case same(ts[:target], ts[n-target:]) && (ts[n-target-1].text == "+" || ts[n-target-1].text == "*"):
		return slices.Concat(ts[:target], tokens{ts[n-target-1], ts[equals]}, ts[equals+1:n-target-1])
	}
	return ts
}
