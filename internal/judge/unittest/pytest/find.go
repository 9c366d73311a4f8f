package pytest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

// mostRows bounds the cases that one parametrised test becomes.
const mostRows = 1000

func findPython(src string, support []string, pytest bool) (tests []unittest.Test, err error) {
	r := readPython(src, pytest)
	known := slices.Clone(r.classes)
	for _, other := range support {
		known = append(known, readPython(other, pytest).classes[1:]...)
	}
	for _, c := range r.classes {
		isCase, constructs := false, false
		for _, each := range c.Lineage(known) {
			isCase = isCase || slices.ContainsFunc(each.Bases, func(base string) bool { return strings.HasSuffix(base, "TestCase") })
			constructs = constructs || slices.ContainsFunc(each.Members, func(m unittest.Member) bool { return m.Name == "__init__" })
		}
		// A base that is defined elsewhere is likely a course's own TestCase.
		foreign := slices.ContainsFunc(c.Bases, func(base string) bool {
			return base != "object" && base != "ABC" && !slices.ContainsFunc(known, func(k *unittest.Class) bool { return k.Name == base })
		})
		collectedByName := c.Name == "" || strings.HasPrefix(c.Name, "Test") && !constructs
		collected := isCase || !pytest && foreign || pytest && collectedByName
		if !c.Idle && collected {
			tests = append(tests, c.Tests(known)...)
		}
	}
	return tests, r.err
}

type pythonReader struct {
	code    syntax.Tokens
	pytest  bool
	classes []*unittest.Class           // the module itself comes first
	marks   map[*unittest.Class]marking // of the classes
	values  map[string]unittest.Span    // of the module's names
	aliases map[string]string           // what was imported under each other name
	err     error
}

// marking is what decorators say.
type marking struct {
	weight      *float64
	visibility  *string
	failure     string
	off         bool
	parametrize []int // where the arguments of each start
}

func readPython(src string, pytest bool) *pythonReader {
	tree, module := syntax.ByID("python").ParseShared(src), &unittest.Class{}
	r := &pythonReader{code: tree.Tokens, pytest: pytest, classes: []*unittest.Class{module},
		marks: map[*unittest.Class]marking{}, values: map[string]unittest.Span{}, aliases: map[string]string{}}
	for i, t := range r.code {
		if t.Is("as") {
			r.aliases[r.code.Get(i+1).Text] = r.code.Get(i - 1).Text
		}
	}
	r.block(tree.Statements, module)
	return r
}

// block reads the statements of the module or of a class, with those under an if or the like.
func (r *pythonReader) block(list []*syntax.Statement, owner *unittest.Class) {
	code := r.code
	var marks marking
	for _, s := range list {
		i := s.First
		if code.Are(i, "async") {
			i++
		}
		t, name := code.Get(i), code.Get(i+1).Text
		isModules := owner.Name == "" && t.Kind == syntax.Word
		switch {
		case t.Is("@"):
			r.decorator(i+1, &marks)
			continue
		case t.Is("class"):
			c := &unittest.Class{Scope: owner.Scope + name + ".", Name: name, Idle: marks.off || owner.Idle}
			if code.Are(i+2, "(") {
				c.Bases = lists.Map(unittest.Items(code, i+2), func(base unittest.Span) string { return code[base.To-1].Text })
			}
			r.classes = append(slices.DeleteFunc(r.classes, func(old *unittest.Class) bool { return old.Scope == c.Scope }), c)
			r.marks[c] = marks
			r.block(s.Body, c)
		case t.Is("def"):
			r.function(owner, name, marks)
		case s.HasBody:
			r.block(s.Body, owner)
		case code.Are(i, "__test__", "=", "False"):
			owner.Idle = r.pytest
		case isModules && name == "=" && r.values[t.Text] == (unittest.Span{}):
			r.values[t.Text] = unittest.Span{From: i + 2, To: s.HeadEnd}
		case isModules: // it is changed, so its first value says nothing
			r.values[t.Text] = unittest.Span{From: -1}
		}
		marks = marking{}
	}
}

func (r *pythonReader) decorator(i int, m *marking) {
	code := r.code
	if value := r.values[code.Get(i).Text].From; value > 0 { // as after hidden = visibility("hidden")
		i = value
	}
	for code.Are(i+1, ".") {
		i += 2
	}
	first := i + 2
	if code.Are(first+1, "=") {
		first += 2
	}
	name := code.Get(i)
	name.Text = cmp.Or(r.aliases[name.Text], name.Text)
	switch {
	case name.Is("skip", "fixture"):
		m.off = true
	case name.Is("hide_errors"):
		m.failure = unittest.PlainFailure
		if code.Are(i+1, "(") {
			m.failure = cmp.Or(r.message(r.resolve(unittest.Span{From: first, To: code[i+1].Close})), unittest.PlainFailure)
		}
	case !code.Are(i+1, "("):
	case name.Is("parametrize"):
		m.parametrize = append(m.parametrize, i+1)
	case name.Is("weight", "partial_credit"):
		written := r.constant(first, code[i+1].Close)
		weight, err := strconv.ParseFloat(written, 64)
		if err != nil || !(weight >= 0 && weight <= 1e9) {
			r.err = cmp.Or[error](r.err, &unittest.Fault{Line: name.Line, Cause: "@" + name.Text + " needs a plain number that is not negative"})
		}
		m.weight = &weight
	case name.Is("visibility"):
		word, err := unittest.ReadVisibility(strings.Trim(r.constant(first, code[i+1].Close), `"'`), name.Line)
		m.visibility, r.err = &word, cmp.Or(r.err, err)
	}
}

// message returns the text of some strings in a row, or "" for what is computed.
func (r *pythonReader) message(s unittest.Span) (text string) {
	unescape := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\"`, `"`, `\'`, `'`)
	for i := s.From; i < s.To; i++ {
		t := r.code.Get(i)
		if t.Is("(", ")", "+", ",") {
			continue
		} else if t.Kind != syntax.Literal || !strings.ContainsAny(t.Text[:1], `"'`) {
			return ""
		}
		quote := t.Text[:1]
		if strings.HasPrefix(t.Text, strings.Repeat(quote, 3)) {
			quote = t.Text[:3]
		}
		text += unescape.Replace(strings.TrimSuffix(t.Text[len(quote):], quote))
	}
	return strings.TrimSpace(text)
}

// constant returns the text of an expression, or of what the module's name in its place stands for.
func (r *pythonReader) constant(from, to int) (written string) {
	s := r.resolve(unittest.Span{From: from, To: to})
	for i := s.From; i < s.To; i++ {
		written += r.code.Get(i).Text
	}
	return written
}

func (r *pythonReader) resolve(s unittest.Span) unittest.Span {
	if value := r.values[r.code.Get(s.From).Text]; s.To == s.From+1 && value.From > 0 {
		return value
	}
	return s
}

func (r *pythonReader) function(owner *unittest.Class, name string, marks marking) {
	m := unittest.Member{Name: name}
	if strings.HasPrefix(name, "test") && !marks.off {
		m.Tests = func(heir *unittest.Class) []unittest.Test {
			outer := r.marks[owner]
			t := unittest.NewTest(heir.Scope, name)
			t.Weight, t.Failure = cmp.Or(marks.weight, outer.weight), cmp.Or(marks.failure, r.marks[heir].failure, outer.failure)
			t.Visibility = *cmp.Or(marks.visibility, r.marks[heir].visibility, outer.visibility, new(""))
			if !r.pytest || len(outer.parametrize)+len(r.marks[heir].parametrize) > 0 || r.values["pytestmark"].From != 0 {
				return []unittest.Test{t}
			}
			return t.Rows(r.labels(marks.parametrize))
		}
	}
	owner.Members = append(slices.DeleteFunc(owner.Members, func(old unittest.Member) bool { return old.Name == name }), m)
}

// labels returns pytest's id for each row of a test, or nothing unless the source spells the rows out.
func (r *pythonReader) labels(decorators []int) (labels []string) {
	for i, open := range slices.Backward(decorators) { // the nearest one varies slowest
		own := r.rowsOf(open)
		if len(own) == 0 || len(own)*len(labels) > mostRows {
			return nil
		}
		if i == len(decorators)-1 {
			labels = own
			continue
		}
		var product []string
		for _, before := range labels {
			for _, label := range own {
				product = append(product, before+"-"+label)
			}
		}
		labels = product
	}
	return labels
}

func (r *pythonReader) rowsOf(open int) (labels []string) {
	arguments := unittest.Items(r.code, open)
	if len(arguments) < 2 {
		return nil
	}
	names := strings.FieldsFunc(r.constant(arguments[0].From, arguments[0].To),
		func(c rune) bool { return strings.ContainsRune(`"'()[], `, c) })
	if count, isRange := strings.CutPrefix(r.constant(arguments[1].From, arguments[1].To), "range("); isRange {
		n, _ := strconv.Atoi(strings.TrimSuffix(count, ")"))
		for i := 0; i < n && n <= mostRows; i++ {
			labels = append(labels, strconv.Itoa(i))
		}
	}
	for i, row := range r.list(arguments[1]) {
		if slices.ContainsFunc(r.code[row.From:row.To], func(t syntax.Token) bool { return t.Is("skip", "skipif") }) {
			return nil // the test stays whole, and the driver passes over that row
		}
		labels = append(labels, r.label(row, names, i))
	}
	for _, argument := range arguments[2:] {
		if ids := r.list(unittest.Span{From: argument.From + 2, To: argument.To}); r.code.Are(argument.From,
			"ids", "=") && len(ids) == len(labels) {
			for i, id := range ids {
				labels[i] = r.word(id, labels[i])
			}
		}
	}
	return labels
}

// list returns the items of a list or a tuple that is written out.
func (r *pythonReader) list(s unittest.Span) []unittest.Span {
	s = r.resolve(s)
	open := r.code.Get(s.From)
	if !open.Is("[", "(") || open.Close != s.To-1 {
		return nil
	}
	list := unittest.Items(r.code, s.From)
	if open.Is("(") && len(list) == 1 && !r.code.Are(s.To-2, ",") {
		return nil
	}
	for _, item := range list {
		computed := func(t syntax.Token) bool { return t.Is("for") && t.Depth == open.Depth+1 }
		if r.code.Are(item.From, "*") || slices.ContainsFunc(r.code[item.From:item.To], computed) {
			return nil
		}
	}
	return list
}

func (r *pythonReader) label(row unittest.Span, names []string, index int) string {
	values := []unittest.Span{row}
	if r.code.Are(row.From, "pytest", ".", "param", "(") {
		values = unittest.Items(r.code, row.From+3)
		for _, v := range values {
			if r.code.Are(v.From, "id", "=") {
				return r.word(unittest.Span{From: v.From + 2, To: v.To}, strconv.Itoa(index))
			}
		}
	} else if len(names) > 1 {
		values = r.list(row)
	}
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = name + strconv.Itoa(index)
		if i < len(values) {
			words[i] = r.word(values[i], words[i])
		}
	}
	return strings.Join(words, "-")
}

// word is how pytest shows a simple value.
func (r *pythonReader) word(s unittest.Span, otherwise string) string {
	first := r.code.Get(s.From)
	switch {
	case s.To == s.From+2 && first.Is("-") && r.code[s.From+1].Kind == syntax.Number:
		return "-" + r.code[s.From+1].Text
	case s.To == s.From+1 && (first.Kind == syntax.Number || first.Kind == syntax.Literal || first.Is("True", "False", "None")):
		return first.Unquoted()
	}
	return otherwise
}
