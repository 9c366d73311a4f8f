package c

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/judge/calls"
	"grader/internal/lang/syntax"
)

// cCall writes the C or C++ that calls one of the student's functions. For `int top(int *xs, int n)` that is, in short:
//
//	int *grader_0; long grader_0_n = ...; /* before: read each argument */
//	grader_r = top(grader_0, (int)grader_0_n);
//	grader_put('i', grader_r); ...        /* after: write the result, and then each argument as it is left */
//
// Argument N is grader_N, its length grader_N_n, and the lengths of its rows grader_N_m. The helpers are in calls_driver/calls.h.
type cCall struct {
	calls.Definition
	w             *calls.Work
	f             calls.Function
	cpp           bool
	typeNames     map[string]syntax.Tokens
	before, after strings.Builder
}

func newCCall(w *calls.Work, d calls.Definition, f calls.Function) *cCall {
	return &cCall{Definition: d, w: w, f: f, cpp: w.First.Language.ID == "cpp", typeNames: typeNamesIn(w)}
}

// mayFit reports whether a type of the student's own may be all that keeps write from making the call.
func (c *cCall) mayFit() bool {
	isOwn := func(t cType) bool {
		return slices.ContainsFunc(strings.Fields(t.base), func(word string) bool {
			return !cGrammar.Keywords()[word] && !strings.HasSuffix(word, "_t") && word != "bool"
		})
	}
	params := c.params()
	if len(params) < len(c.f.Params) {
		return false
	}
	hasPointer := slices.ContainsFunc(params, func(p cParam) bool { return p.stars > 0 })
	fillsAnArray := c.f.Returns.Dims > 0 && hasPointer && len(params) > len(c.f.Params)
	return fillsAnArray || isOwn(c.result()) || slices.ContainsFunc(params, func(p cParam) bool { return isOwn(p.cType) })
}

// write returns false when the definition cannot take the function's arguments, or give its result.
func (c *cCall) write() (code string, ok bool) {
	params, result := c.params(), c.result()
	if result.stars == 0 || c.f.Returns.Dims == 0 {
		return c.writeWith(params, len(params), result)
	}
	// A function that returns an array tells its size through its last parameters, if at all.
	if inputs := len(params) - c.f.Returns.Dims; inputs >= 0 {
		if code, ok = c.writeWith(params, inputs, result); ok {
			return code, true
		}
	}
	code, ok = c.writeWith(params, len(params), result)
	ask := cPrints(calls.LengthsReply())
	return fmt.Sprintf("if (grader_count == %d) { %s} else { %s }", len(c.f.Params), ask, code), ok
}

func (c *cCall) writeWith(params []cParam, inputs int, result cType) (code string, ok bool) {
	c.before.Reset()
	c.after.Reset()
	args, argsFit := c.arguments(params[:inputs])
	sizeArgs, sizes, sizesFit := c.resultSizes(params[inputs:])
	if !argsFit || !sizesFit {
		return "", false
	}
	if result.stars > 0 && len(sizes) < c.f.Returns.Dims {
		c.before.WriteString("long grader_rows = grader_number(), *grader_lengths = grader_numbers(grader_rows); (void)grader_lengths; ")
		sizes = []string{"grader_rows", "grader_lengths[grader_i[0]]"}
	}
	call := c.callee() + "(" + strings.Join(append(args, sizeArgs...), ", ") + ")"
	keep, put, ok := c.keepResult(call, result, sizes)
	return fmt.Sprintf("%s%s grader_returned(%d); %s %s", &c.before, keep, len(c.f.Params), put, &c.after), ok
}

// params leaves out those with a default that the signature has no argument for.
func (c *cCall) params() (params []cParam) {
	all := c.Parameters()
	if c.Brace > 0 {
		all = oldStyleParameters(c.Definition)
	}
	for _, written := range all {
		p := readCParam(expanded(written, c.typeNames), c.cpp)
		if p.whole != "void" && (!p.hasDefault || len(params) < len(c.f.Params)) {
			params = append(params, p)
		}
	}
	return params
}

func (c *cCall) result() cType {
	head := c.File.Tokens[c.Start():c.At]
	for head.Are(len(head)-1, "::") { // the class of Stack::size
		head = head[:max(len(head)-2, 0)]
	}
	if at := slices.IndexFunc(head, func(t syntax.Token) bool { return t.Text == "void" }); at >= 0 {
		head = head[at:]
	}
	result := readCType(expanded(head, c.typeNames), c.cpp)
	result.base = cmp.Or(result.base, "int") // as old C has it
	return result
}

// callee names the function. A method is called on a new object.
func (c *cCall) callee() string {
	if !c.cpp {
		return c.Name()
	}
	scope := strings.Join(append([]string{""}, c.Scope...), "::") // from the top, as the standard library may have the same name
	if len(c.Scope) > 0 && hasClass(c.w, c.Scope[len(c.Scope)-1]) {
		return scope + "()." + c.Name()
	}
	return scope + "::" + c.Name()
}

// arguments reads the signature's arguments into variables, and returns what to pass for each parameter.
func (c *cCall) arguments(params []cParam) (args []string, ok bool) {
	isLength, ok := findLengths(params, c.f.Params, c.cpp)
	if !ok {
		return nil, false
	}
	for i := range c.Scope { // its types may be named as they are in its namespace
		if !hasClass(c.w, c.Scope[i]) {
			fmt.Fprintf(&c.before, "using namespace ::%s; ", strings.Join(c.Scope[:i+1], "::"))
		}
	}
	args = make([]string, len(params))
	var lengths []cLength
	next := 0
	for i, p := range params {
		if isLength[i] {
			continue
		}
		name, t := fmt.Sprint("grader_", next), c.f.Params[next].Type
		next++
		if p = c.concrete(p, t); c.cpp && p.stars == 0 {
			args[i] = c.passObject(name, p)
			continue
		}
		args[i] = c.passPlain(name, t, p, params)
		for level := range t.Dims {
			lengths = append(lengths, cLength{array: name, ofRows: level == 1})
		}
	}
	for i, p := range params {
		if !isLength[i] {
			continue
		}
		if len(lengths) == 0 || p.stars > 0 && !lengths[0].ofRows {
			return nil, false
		}
		args[i], lengths = c.passLength(lengths[0], p), lengths[1:]
	}
	return args, true
}

// concrete gives the signature's type to a parameter that names none of which a variable can be made.
func (c *cCall) concrete(p cParam, t calls.Type) cParam {
	const words = "bool,int,long long,double,std::string,"
	isOpen := c.File.Tokens.Are(c.Start(), "template") || p.base == "auto" || strings.Contains(p.base, "span <")
	switch {
	case !c.cpp || !isOpen || p.base == "char":
	case p.stars > 0:
		p.base = calls.Type{Base: t.Base}.Spell(words, "", "")
	case strings.Contains(p.whole, "&") || strings.Contains(p.base, "span <"):
		p.whole = t.Spell(words, "std::vector<", " >") + " &"
	default:
		p.whole = t.Spell(words, "std::vector<", " >")
	}
	return p
}

// passObject passes a C++ value or reference, which the templates of calls.hpp read and write.
func (c *cCall) passObject(name string, p cParam) (arg string) {
	plain, moves := strings.CutSuffix(p.whole, "& &")
	fmt.Fprintf(&c.before, "grader::Plain<%s> %s{}; grader::grader_get(%[2]s); ", plain, name)
	if strings.Contains(p.whole, "&") {
		fmt.Fprintf(&c.after, "grader::grader_give(%s); ", name)
	} else {
		c.after.WriteString("grader_put('n', 0); ") // the function had a copy
	}
	if moves {
		return "static_cast<" + plain + "&&>(" + name + ")"
	}
	return name
}

// passPlain passes a number, a string or an array as C does.
func (c *cCall) passPlain(name string, t calls.Type, p cParam, all []cParam) (arg string) {
	v := cValue{place: name, t: t, written: p.cType, lengths: []string{name + "_n", name + "_m[grader_i[0]]"}}
	fmt.Fprintf(&c.before, "%s %s; long %[2]s_n, *%[2]s_m = 0; %s ", p.pointer(p.stars), name, v.get())
	c.after.WriteString(v.put() + " ")
	switch {
	case p.width != "":
		width, cast := p.width, ""
		if slices.ContainsFunc(all, func(other cParam) bool { return other.name == width }) {
			width = name + "_m[0]"
		}
		if c.cpp {
			cast = "(" + p.base + " (*)[" + width + "])"
		}
		return fmt.Sprintf("%sgrader_flatten((void **)%s, %[2]s_n, %[2]s_m, %s, sizeof **%[2]s)", cast, name, width)
	case p.stars > 1 && strings.HasPrefix(p.whole, "const "):
		return "(const " + p.pointer(p.stars) + ")" + name
	}
	return name
}

// cLength is the length of an array, or else of its rows.
type cLength struct {
	array  string
	ofRows bool
}

func (c *cCall) passLength(l cLength, p cParam) (arg string) {
	switch {
	case !l.ofRows:
		return "(" + p.base + ")" + l.array + "_n"
	case p.stars == 0: // the number of columns
		return "(" + p.base + ")" + l.array + "_m[0]"
	}
	fmt.Fprintf(&c.before, "%[2]s *%[1]s_w = (%[2]s *)grader_array(%[1]s_n, sizeof *%[1]s_w); ", l.array, p.base)
	fmt.Fprintf(&c.before, "%[3]s { %[1]s_w[grader_i[0]] = (%[2]s)%[1]s_m[grader_i[0]]; } ", l.array, p.base, cLoop(0, l.array+"_n"))
	return l.array + "_w"
}

// resultSizes passes the variables in which the function puts the length of its result, and then those of the rows.
func (c *cCall) resultSizes(params []cParam) (args, sizes []string, ok bool) {
	for level, p := range params {
		if p.stars < 1 || p.stars > level+1 {
			return nil, nil, false
		}
		name := fmt.Sprint("grader_size", level)
		fmt.Fprintf(&c.before, "static %s %s = 0; ", p.pointer(p.stars-1), name)
		args = append(args, "&"+name)
		sizes = append(sizes, "(long)"+name+strings.Repeat("[grader_i[0]]", p.stars-1))
	}
	return args, sizes, true
}

// keepResult returns the statement that makes the call, and the one that writes its result.
// What is static stays reachable, so a memory check does not take the result for a leak.
func (c *cCall) keepResult(call string, result cType, sizes []string) (keep, put string, ok bool) {
	wanted := c.f.Returns
	switch {
	case wanted.Base == "void" || result.base == "void" && result.stars == 0:
		return call + ";", "grader_put('n', 0);", true
	case c.cpp && wanted == calls.Type{Base: "bool"} && result.base == "int":
	case c.cpp && (result.stars == 0 || wanted == calls.Type{Base: "string"}):
		return "static auto &&grader_r = " + call + ";", "grader::grader_give(grader_r);", true
	}
	if !result.holds(wanted) || !c.cpp && wanted.Base == "string" && result.base != "char" {
		return "", "", false
	}
	v := cValue{place: "grader_r", t: wanted, written: result, lengths: sizes}
	return fmt.Sprintf("static %[1]s grader_r; grader_r = (%[1]s)%[2]s;", result.pointer(result.stars), call), v.put(), true
}

// cValue is a variable, or an item of one, to read from the request or to write to the reply.
type cValue struct {
	place   string
	t       calls.Type // the signature's
	written cType      // the student's
	lengths []string   // of the variable, and of its current row
	level   int        // how many indexes the place has
}

func (v cValue) item() cValue {
	v.place = fmt.Sprintf("%s[grader_i[%d]]", v.place, v.level)
	v.t, v.level = v.t.Item(), v.level+1
	v.written.stars--
	return v
}

func cLoop(level int, length string) string {
	return fmt.Sprintf("for (grader_i[%[1]d] = 0; grader_i[%[1]d] < %[2]s; grader_i[%[1]d]++)", level, length)
}

func (v cValue) get() string {
	switch {
	case v.t.Dims > 0:
		length, pointer := v.lengths[v.level], v.written.pointer(v.written.stars)
		code := fmt.Sprintf("%[1]s = grader_number(); %[2]s = (%[3]s)grader_array(%[1]s, sizeof *%[2]s); ", length, v.place, pointer)
		if v.t.Dims == 2 {
			code += fmt.Sprintf("%[1]s_m = (long *)grader_array(%[1]s_n, sizeof *%[1]s_m); ", v.place)
		}
		return code + cLoop(v.level, length) + " { " + v.item().get() + " }"
	case v.t.Base == "string" && v.written.base != "char":
		return fmt.Sprintf("new (&%s) %s(grader_string());", v.place, v.written.base)
	case v.t.Base == "string" && v.written.stars == 0:
		return v.place + " = *grader_string();"
	case v.t.Base == "string":
		return v.place + " = grader_string();"
	case v.t.Base == "float":
		return fmt.Sprintf("%s = (%s)grader_float();", v.place, v.written.base)
	}
	return fmt.Sprintf("%s = (%s)grader_number();", v.place, v.written.base)
}

func (v cValue) put() string {
	switch {
	case v.t.Dims > 0:
		length := fmt.Sprintf("(%[1]s && %[2]s > 0 ? %[2]s : 0)", v.place, v.lengths[v.level])
		return fmt.Sprintf("grader_put('a', %s); %s { %s }", length, cLoop(v.level, length), v.item().put())
	case v.t.Base == "string" && v.written.base != "char":
		return "grader::grader_give(" + v.place + ");"
	case v.t.Base == "string" && v.written.stars == 0:
		return "grader_put('s', 1); grader_put_byte(" + v.place + ");"
	case v.t.Base == "string":
		return "grader_put_string(" + v.place + ");"
	case v.t.Base == "bool":
		return "grader_put('b', " + v.place + " != 0);"
	case v.t.Base == "float" || strings.Contains(v.written.base, "double") || v.written.base == "float":
		return "grader_put_float((double)" + v.place + ");"
	}
	return "grader_put('i', (long)" + v.place + ");"
}
