package program

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// edit replaces the bytes of a source from start up to end.
type edit struct {
	start, end int
	with       string
}

func before(t syntax.Token, text string) edit { return edit{t.Offset, t.Offset, text} }

func after(t syntax.Token, text string) edit {
	return edit{t.Offset + len(t.Text), t.Offset + len(t.Text), text}
}

// flushers give the edits that take the buffer out of a call. Its brackets are the tokens open and end.
var flushers = map[string]func(code syntax.Tokens, open, end int) []edit{"go": flushGo, "java": flushJava, "rust": flushRust}

// Flushing builds the program again so that the buffers that it sets up hold nothing back. That shows when each
// text was printed. It returns p if there are none, or if the changed code does not compile.
func (p *Program) Flushing(ctx context.Context) (*Program, error) {
	flusher := flushers[p.plan.language.Syntax]
	if flusher == nil {
		return p, nil
	}
	plan, l, changed := *p.plan, syntax.ByID(p.plan.language.Syntax), false
	plan.files = slices.Clone(plan.files)
	for n, f := range plan.files {
		if syntax.ByExtension(f.Path) != l {
			continue
		}
		code, _ := l.Tokenize(string(f.Data))
		var edits []edit
		for open, t := range code {
			if t.Is("(") && t.Close < len(code) {
				edits = append(edits, flusher(code, open, t.Close)...)
			}
		}
		plan.files[n].Data, changed = edited(f.Data, edits), changed || len(edits) > 0
	}
	if !changed {
		return p, nil
	}
	plan.builtAs = digest.Of(cmp.Or(plan.builtAs, plan.Key), submission.Digest(plan.files))
	built, err := p.host.build(ctx, &plan)
	if _, refused := errors.AsType[*CompileError](err); refused {
		return p, nil
	}
	return built, err
}

func edited(source []byte, edits []edit) (result []byte) {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	done := 0
	for _, e := range edits {
		result, done = append(append(result, source[done:e.start]...), e.with...), e.end
	}
	return append(result, source[done:]...)
}

func flushGo(code syntax.Tokens, open, end int) []edit {
	switch {
	case code.Are(open-3, "bufio", ".", "NewWriter"):
		return []edit{after(code[open-1], "Size"), before(code[end], ", 1")}
	case code.Are(open-3, "bufio", ".", "NewWriterSize"):
		for i := end - 1; i > open; i-- {
			if code[i].Is(",") && code[i].Depth == code[open+1].Depth {
				return []edit{after(code[i], " 1+0*("), before(code[end], ")")}
			}
		}
	}
	return nil
}

func flushRust(code syntax.Tokens, open, end int) []edit {
	switch name := code.Get(open - 1); {
	case name.Is("!") && code.Get(open-2).Is("print", "write") && !code.Are(open-3, "::"):
		return []edit{before(code[open-2], "("), after(code[end], ", ::std::io::Write::flush(&mut ::std::io::stdout())).0")}
	case code.Are(open-3, "BufWriter", "::", "new"):
		return []edit{{name.Offset, code[open].Offset + 1, "with_capacity(0, "}}
	case code.Are(open-3, "BufWriter", "::", "with_capacity"):
		return []edit{after(code[open], "0 * ")}
	}
	return nil
}

// flushJava turns each new writer into a subclass that flushes.
func flushJava(code syntax.Tokens, open, end int) []edit {
	if !code.Are(open-2, "new") && !code.Are(open-6, "new", "java", ".", "io", ".") || code.Are(end+1, "{") {
		return nil
	}
	const throws = " throws java.io.IOException"
	method := func(head, call string) string { return " public void " + head + " { super." + call + "; flush(); }" }
	var body string
	switch code[open-1].Text {
	case "PrintWriter":
		body = method("write(String s, int at, int n)", "write(s, at, n)") + method("write(int c)", "write(c)") + method("println()", "println()")
	case "BufferedWriter", "OutputStreamWriter":
		body = method("write(String s, int at, int n)"+throws, "write(s, at, n)") + method("write(int c)"+throws, "write(c)")
	case "BufferedOutputStream":
		body = method("write(byte[] b, int at, int n)"+throws, "write(b, at, n)")
	default:
		return nil
	}
	return []edit{after(code[end], " {"+body+" }")}
}
