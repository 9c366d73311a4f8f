package unittest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/lang/syntax"
)

// mostRows bounds the cases that one parametrised test becomes.
const mostRows = 1000

func findPython(src string, support []string, pytest bool) (tests []Test, err error) {
	r := readPython(src, pytest)
	known := slices.Clone(r.classes)
	for _, other := range support {
		known = append(known, readPython(other, pytest).classes[1:]...)
	}
	for _, c := range r.classes {
		isCase, constructs := false, false
		for _, each := range c.lineage(known) {
			isCase = isCase || slices.ContainsFunc(each.bases, func(base string) bool { return strings.HasSuffix(base, "TestCase") })
			constructs = constructs || slices.ContainsFunc(each.members, func(m member) bool { return m.name == "__init__" })
		}
		// A base that is defined elsewhere is likely a course's own TestCase.
		foreign := slices.ContainsFunc(c.bases, func(base string) bool {
			return base != "object" && base != "ABC" && !slices.ContainsFunc(known, func(k *class) bool { return k.name == base })
		})
		if !c.idle && (isCase || !pytest && foreign || pytest && (c.name == "" || strings.HasPrefix(c.name, "Test") && !constructs)) {
			tests = append(tests, c.tests(known)...)
		}
	}
	return tests, r.err
}

type pythonReader struct {
	code    syntax.Tokens
	pytest  bool
	classes []*class           // the module itself comes first
	marks   map[*class]marking // of the classes
	values  map[string]int     // where the value of each of the module's names starts
	aliases map[string]string  // what was imported under each other name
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
	module := &class{}
	r := &pythonReader{code: tokens("python", src), pytest: pytest, classes: []*class{module}, marks: map[*class]marking{}, values: map[string]int{}}
	r.aliases = map[string]string{}
	type block struct {
		column int
		class  *class // nil for a function
	}
	blocks, code := []block{{-1, module}}, r.code
	var marks marking
	for i, t := range code {
		if t.Is("as") && len(blocks) == 1 {
			r.aliases[code.Get(i+1).Text] = code.Get(i - 1).Text
		}
		if !t.First || t.Depth > 0 || t.Is(")", "]", "}") {
			continue
		}
		column := t.Offset - strings.LastIndexByte(src[:t.Offset], '\n') - 1
		for blocks[len(blocks)-1].column >= column {
			blocks = blocks[:len(blocks)-1]
		}
		owner := blocks[len(blocks)-1].class
		if t.Is("async") {
			i++
		}
		switch name := code.Get(i + 1).Text; {
		case owner == nil:
		case t.Is("@"):
			r.decorator(i+1, &marks)
			continue
		case t.Is("class"):
			c := &class{scope: owner.scope + name + ".", name: name, idle: marks.off || owner.idle}
			if code.Are(i+2, "(") {
				for _, base := range items(code, i+2) {
					c.bases = append(c.bases, code[base.to-1].Text)
				}
			}
			r.classes = append(slices.DeleteFunc(r.classes, func(old *class) bool { return old.scope == c.scope }), c)
			r.marks[c], blocks = marks, append(blocks, block{column, c})
		case code.Are(i, "def"):
			r.function(owner, name, marks)
			blocks = append(blocks, block{column, nil})
		case code.Are(i, "__test__", "=", "False"):
			owner.idle = pytest
		case owner == module && t.Kind == syntax.Word && name == "=" && r.values[t.Text] == 0:
			r.values[t.Text] = i + 2
		case owner == module && t.Kind == syntax.Word: // it is changed, so its first value says nothing
			r.values[t.Text] = -1
		}
		marks = marking{}
	}
	return r
}

func (r *pythonReader) decorator(i int, m *marking) {
	code := r.code
	if value := r.values[code.Get(i).Text]; value > 0 { // as after hidden = visibility("hidden")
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
		m.failure = plainFailure
		if code.Are(i+1, "(") {
			m.failure = cmp.Or(r.message(r.resolve(span{first, code[i+1].Close})), plainFailure)
		}
	case !code.Are(i+1, "("):
	case name.Is("parametrize"):
		m.parametrize = append(m.parametrize, i+1)
	case name.Is("weight", "partial_credit"):
		written := r.constant(first, code[i+1].Close)
		weight, err := strconv.ParseFloat(written, 64)
		if err != nil || !(weight >= 0 && weight <= 1e9) {
			r.err = cmp.Or[error](r.err, &Fault{name.Line, "@" + name.Text + " needs a plain number that is not negative"})
		}
		m.weight = &weight
	case name.Is("visibility"):
		word, err := visibility(strings.Trim(r.constant(first, code[i+1].Close), `"'`), name.Line)
		m.visibility, r.err = &word, cmp.Or(r.err, err)
	}
}

// message returns the text of some strings in a row, or "" for what is computed.
func (r *pythonReader) message(s span) (text string) {
	unescape := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\"`, `"`, `\'`, `'`)
	for i := s.from; i < s.to; i++ {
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
	s := r.resolve(span{from, to})
	for i := s.from; i < s.to; i++ {
		written += r.code.Get(i).Text
	}
	return written
}

func (r *pythonReader) resolve(s span) span {
	from := r.values[r.code.Get(s.from).Text]
	if s.to != s.from+1 || from <= 0 {
		return s
	}
	to := from + 1
	for to < len(r.code) && (!r.code[to].First || r.code[to].Depth > 0 || r.code[to].Is(")", "]", "}")) {
		to++
	}
	return span{from, to}
}

func (r *pythonReader) function(owner *class, name string, marks marking) {
	m := member{name: name}
	if strings.HasPrefix(name, "test") && !marks.off {
		m.tests = func(heir *class) []Test {
			outer := r.marks[owner]
			t := newTest(heir.scope, name)
			t.Weight, t.Failure = cmp.Or(marks.weight, outer.weight), cmp.Or(marks.failure, r.marks[heir].failure, outer.failure)
			t.Visibility = *cmp.Or(marks.visibility, r.marks[heir].visibility, outer.visibility, new(""))
			if !r.pytest || len(outer.parametrize)+len(r.marks[heir].parametrize) > 0 || r.values["pytestmark"] != 0 {
				return []Test{t}
			}
			return t.rows(r.labels(marks.parametrize))
		}
	}
	owner.members = append(slices.DeleteFunc(owner.members, func(old member) bool { return old.name == name }), m)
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
	arguments := items(r.code, open)
	if len(arguments) < 2 {
		return nil
	}
	names := strings.FieldsFunc(r.constant(arguments[0].from, arguments[0].to), func(c rune) bool { return strings.ContainsRune(`"'()[], `, c) })
	if count, isRange := strings.CutPrefix(r.constant(arguments[1].from, arguments[1].to), "range("); isRange {
		n, _ := strconv.Atoi(strings.TrimSuffix(count, ")"))
		for i := 0; i < n && n <= mostRows; i++ {
			labels = append(labels, strconv.Itoa(i))
		}
	}
	for i, row := range r.list(arguments[1]) {
		if slices.ContainsFunc(r.code[row.from:row.to], func(t syntax.Token) bool { return t.Is("skip", "skipif") }) {
			return nil // the test stays whole, and the driver passes over that row
		}
		labels = append(labels, r.label(row, names, i))
	}
	for _, argument := range arguments[2:] {
		if ids := r.list(span{argument.from + 2, argument.to}); r.code.Are(argument.from, "ids", "=") && len(ids) == len(labels) {
			for i, id := range ids {
				labels[i] = r.word(id, labels[i])
			}
		}
	}
	return labels
}

// list returns the items of a list or a tuple that is written out.
func (r *pythonReader) list(s span) []span {
	s = r.resolve(s)
	open := r.code.Get(s.from)
	if !open.Is("[", "(") || open.Close != s.to-1 {
		return nil
	}
	list := items(r.code, s.from)
	if open.Is("(") && len(list) == 1 && !r.code.Are(s.to-2, ",") {
		return nil
	}
	for _, item := range list {
		computed := func(t syntax.Token) bool { return t.Is("for") && t.Depth == open.Depth+1 }
		if r.code.Are(item.from, "*") || slices.ContainsFunc(r.code[item.from:item.to], computed) {
			return nil
		}
	}
	return list
}

func (r *pythonReader) label(row span, names []string, index int) string {
	values := []span{row}
	if r.code.Are(row.from, "pytest", ".", "param", "(") {
		values = items(r.code, row.from+3)
		for _, v := range values {
			if r.code.Are(v.from, "id", "=") {
				return r.word(span{v.from + 2, v.to}, strconv.Itoa(index))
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
func (r *pythonReader) word(s span, otherwise string) string {
	first := r.code.Get(s.from)
	switch {
	case s.to == s.from+2 && first.Is("-") && r.code[s.from+1].Kind == syntax.Number:
		return "-" + r.code[s.from+1].Text
	case s.to == s.from+1 && (first.Kind == syntax.Number || first.Kind == syntax.Literal || first.Is("True", "False", "None")):
		return first.Unquoted()
	}
	return otherwise
}
