package javascript

import (
	"testing"
)

// A guard that ends in the wrong place turns a right program into a syntax error.
func TestGuardedStatementsEndExactly(t *testing.T) {
	for _, statement := range []string{
		"(function () { a() })(b);",
		"outer: for (;;)\n  for (;;) break outer",
		"if (a) do { b() } while (c)",
		"if (a) try { b() } catch { c() }\nelse d()",
		"for await (const a of b)\n  c(a)",
		"for (const k in {a: 1}) b(k)",
		"a = typeof {} === 'b'",
		"a(() => {})\n  .then(b)",
		"a = b\n  [1].map(c)",
	} {
		ts, _ := grammar.Tokenize(statement + "\nnext()")
		if end := ts.Get(statementEnd(ts, 0)); end.Offset+len(end.Text) != len(statement) {
			t.Errorf("%s\nends with the %s on line %d", statement, end.Text, end.Line)
		}
	}
}
