package pytest

import (
	"slices"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

// declare names a declaration, and returns the block that it opens.
func declare(o *unittest.Outline, d *unittest.Declaration) (body unittest.Span) {
	code, head := o.Code, d.From
	startsLine := func(i int) bool { return code[i].First && code[i].Depth == 0 && !code[i].Is(")", "]", "}") }
	for head < d.To-1 && (!startsLine(head) || code[head].Is("@")) {
		head++
	}
	body = unittest.Span{From: head + 1, To: d.To}
	for body.From < d.To && !startsLine(body.From) {
		body.From++
	}
	if code.Are(head, "async") {
		head++
	}
	switch t, next := code.Get(head), code.Get(head+1); {
	case t.Is("def"):
		d.Names, body = []string{next.Text}, unittest.Span{}
		d.Unasked = slices.ContainsFunc(code[d.From:head], func(t syntax.Token) bool { return t.Is("autouse") })
	case t.Is("class"):
		d.Names, d.IsClass = []string{next.Text}, true
	case t.Is("import", "from"):
		for i := o.First(d, "import") + 1; i < d.To; i++ {
			if code[i-1].Is("import", ",", "(", "as") && code[i].Kind == syntax.Word {
				d.Names = append(d.Names, code[i].Text)
			}
		}
		d.Unasked = o.First(d, ";") < d.To
	case body.From == d.To && o.First(d, "=") < d.To && !next.Is(".", "("):
		for _, name := range code[head:o.First(d, "=", "[", ":")] {
			if name.Kind == syntax.Word {
				d.Names = append(d.Names, name.Text)
			}
		}
		d.Unasked = o.First(d, ";") < d.To
	case next.Is(".") && code.Get(head+2).Is("append", "extend", "update", "add"):
		d.Names = []string{t.Text}
	}
	return body
}

// end takes a definition together with its decorators.
func end(o *unittest.Outline, from, limit int) int {
	decorated := o.Code[from].Is("@")
	return o.FirstEnd(from, limit, func(i int) (ended bool) {
		if t := o.Code[i]; t.First && o.Column(i) <= o.Column(from) {
			ended, decorated = !decorated, t.Is("@")
		}
		return ended
	})
}
