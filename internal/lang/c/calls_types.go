package c

import (
	"slices"
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
)

// typeNamesIn maps the names that typedef, using and #define give to what they stand for. It has only those that a driver must see through:
// one that hides a pointer or a char, and one that a class keeps to itself.
func typeNamesIn(w *calls.Work) map[string]syntax.Tokens {
	names := map[string]syntax.Tokens{}
	for _, f := range w.Files {
		for _, t := range f.Tokens {
			if macro, isMacro := strings.CutPrefix(t.Text, "#define "); isMacro && t.Kind == syntax.Directive {
				ts, _ := cGrammar.Tokenize(macro)
				if len(ts) > 1 && !calls.Has(ts, "(") && calls.Has(ts, "*", "char", "static", "inline") {
					names[ts[0].Text] = ts[1:]
				}
			}
		}
		for i, scope := range f.Members(opensScope) {
			t := f.Tokens[i]
			if !t.Is("typedef", "using") {
				continue
			}
			length := slices.IndexFunc(f.Tokens[i+1:], func(t syntax.Token) bool { return t.Is(";", "{", "(", "[") })
			if length < 2 || !f.Tokens.Are(i+1+length, ";") {
				continue
			}
			ts := f.Tokens[i+1 : i+1+length]
			name, meaning := ts[length-1].Text, ts[:length-1]
			if t.Text == "using" {
				name, meaning = ts[0].Text, ts[2:]
			}
			meaning = expanded(meaning, names)
			hidesType := calls.Has(meaning, "*", "char", "double", "float") && !calls.Has(meaning, ",")
			isInClass := slices.ContainsFunc(scope, func(name string) bool { return hasClass(w, name) })
			isPlainName := (t.Text == "typedef" || ts.Are(1, "=")) && !f.Tokens.Are(i-1, ">")
			if (hidesType || isInClass) && isPlainName && len(meaning) < 100 {
				names[name] = meaning
			}
		}
	}
	return names
}

func withoutAttributes(ts syntax.Tokens) (out syntax.Tokens) {
	for i := 0; i < len(ts); i++ {
		if t := ts[i]; t.Text == "__attribute__" || ts.Are(i, "[", "[") {
			for i++; i < len(ts) && (ts[i].Depth > t.Depth || !ts[i].Is(")", "]")); {
				i++
			}
		} else if !t.Is("__restrict", "__restrict__", "virtual") {
			out = append(out, t)
		}
	}
	return out
}

func expanded(ts syntax.Tokens, names map[string]syntax.Tokens) (out syntax.Tokens) {
	ts = withoutAttributes(ts)
	for i, t := range ts {
		isVariable := i > 0 && !ts[i-1].Is("const", "static", "inline", "extern", "constexpr", "<", ",", ":", "::")
		meaning := names[t.Text]
		if meaning == nil || isVariable || ts.Are(i-2, "std", "::") {
			out = append(out, t)
			continue
		}
		for out.Are(len(out)-1, "::") { // the class of Solution::Row
			out = out[:max(len(out)-2, 0)]
		}
		out = append(out, meaning...)
	}
	return out
}

// oldStyleBody returns the brace that opens "f(a, b) int a, b; {", whose name is at i, or else -1.
func oldStyleBody(ts syntax.Tokens, i int) int {
	if !ts.Are(i+1, "(") || ts.Get(i+2).Kind != syntax.Word || !ts.Get(i+3).Is(",", ")") {
		return -1
	}
	for j := ts[i+1].Close + 1; j < len(ts) && !ts[j].Is("(", "}", "="); j++ {
		if ts[j].Text == "{" {
			if ts.Are(j-1, ";") && !ts.Are(ts[i+1].Close+1, ";") {
				return j
			}
			break
		}
	}
	return -1
}

// oldStyleParameters rewrites the parameters of such a definition as a prototype has them.
func oldStyleParameters(d calls.Definition) (params []syntax.Tokens) {
	ts := d.File.Tokens
	declared := map[string]syntax.Tokens{}
	isParameter := func(t syntax.Token) bool {
		return t.Kind == syntax.Word && calls.Has(ts[d.At+2:ts[d.At+1].Close], t.Text)
	}
	var base syntax.Tokens
	for from, i := ts[d.At+1].Close+1, d.At; i < d.Brace; i++ {
		if i < from || !ts[i].Is(",", ";") {
			continue
		}
		part := slices.Concat(base, ts[from:i])
		if at := slices.IndexFunc(part, isParameter); at >= 0 {
			declared[part[at].Text] = part
			base = slices.DeleteFunc(slices.Clone(part[:at]), func(t syntax.Token) bool { return t.Text == "*" })
		}
		if from = i + 1; ts[i].Text == ";" {
			base = nil
		}
	}
	for _, name := range d.Parameters() {
		param := declared[name[0].Text]
		if param == nil {
			param = syntax.Tokens{{Kind: syntax.Word, Text: "int"}, name[0]}
		}
		params = append(params, param)
	}
	return params
}
