package calls

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/syntax"
)

// cType is a parameter's or a result's type as the student wrote it.
type cType struct {
	base  string // without const and pointers
	whole string
	stars int
}

func readCType(ts syntax.Tokens, named, cpp bool) (t cType) {
	if at := slices.IndexFunc(ts, func(t syntax.Token) bool { return t.Is("=", "[") }); at >= 0 {
		for _, after := range ts[at:] {
			t.stars += strings.Count("[", after.Text)
		}
		if t.stars > 1 { // rows that lie end to end are no array of pointers
			t.stars = 9
		}
		ts = ts[:at]
	}
	if last := ts.Get(len(ts) - 1); named && len(ts) > 1 && last.Kind == syntax.Word && !syntax.ByID("c").Keywords()[last.Text] && !ts.Are(len(ts)-2, "::") {
		ts = ts[:len(ts)-1]
	}
	var base syntax.Tokens
	for _, token := range ts {
		if token.Text == "*" && !has(ts, "<") {
			t.stars++
		} else if !token.Is("const", "restrict", "register", "static", "inline", "extern", "&") {
			base = append(base, token)
		}
	}
	t.base, t.whole = join(base), join(ts)
	if t.base == "string" && !cpp { // as CS50's library has it
		t.base, t.stars = "char", t.stars+1
	}
	return t
}

func (t cType) with(stars int) string { return t.base + " " + strings.Repeat("*", stars) }

// holds reports whether the type has the pointers that a signature's type needs.
func (t cType) holds(wanted Type) bool {
	if wanted.Base == "string" && t.base == "char" {
		return t.stars == wanted.Dims+1
	}
	return t.stars == wanted.Dims && wanted.Dims <= 2 && !strings.HasPrefix(t.base, "struct") && t.base != "void"
}

// cCall writes the code that makes one call. It is C89, as a course may demand that of all that is compiled.
type cCall struct {
	definition
	cpp                    bool
	params                 []cType
	args                   []string
	variables, before, end strings.Builder
}

func (c *cCall) write(w *work, f Function) (code string, ok bool) {
	ts := c.file.tokens
	template := ts.Are(c.start(), "template")
	for _, param := range split(ts, c.at+1) {
		if join(param) != "void" && !(has(param, "=") && len(c.params) >= len(f.Params)) {
			c.params = append(c.params, readCType(param, true, c.cpp))
		}
	}
	head := ts[c.start():c.at]
	if ts.Are(c.at-1, "::") {
		head = head[:max(len(head)-2, 0)]
	}
	result := readCType(head, false, c.cpp)
	spare := len(c.params) - len(f.Params) // for lengths
	if result.stars > 0 {
		spare -= f.Returns.Dims
	}
	for i, p := range f.Params {
		if template && len(c.args) < len(c.params) && c.params[len(c.args)].stars == 0 {
			c.params[len(c.args)].whole = p.Type.spell("bool,int,long long,double,std::string,", "std::vector<", " >")
		}
		if !c.pass(fmt.Sprint("grader_", i), p.Type, spare > 0) {
			return "", false
		}
	}
	returns := result.stars > 0 || !has(head, "void")
	keep, put := "", "grader_put('n', 0);"
	switch {
	case !returns || f.Returns.Base == "void":
	case c.cpp && (result.stars == 0 || f.Returns == Type{Base: "string"}):
		keep, put = "static auto &&grader_r = ", "grader::put(grader_r);"
		if f.Returns == (Type{Base: "bool"}) && result.base == "int" {
			put = "grader_put('b', grader_r != 0);"
		}
	case !result.holds(f.Returns) || !c.cpp && f.Returns.Base == "string" && result.base != "char":
		return "", false
	default:
		// What is static stays reachable, so a memory check does not take the result for a leak.
		fmt.Fprintf(&c.variables, "static %s grader_r;\n", result.with(result.stars))
		keep, put = "grader_r = ("+result.with(result.stars)+")", c.put("grader_r", f.Returns, result, c.resultLengths(f.Returns.Dims), 0)
	}
	if len(c.args) != len(c.params) {
		return "", false
	}
	return fmt.Sprintf("%s%s%s%s(%s);\ngrader_returned(%d);\n%s\n%s", &c.variables, &c.before, keep, c.callee(w),
		strings.Join(c.args, ", "), len(f.Params), put, &c.end), true
}

func (c *cCall) callee(w *work) string {
	for _, f := range w.files {
		for i := range f.tokens {
			if len(c.scope) > 0 && f.tokens[i].Is("class", "struct") && f.tokens.Are(i+1, c.scope[len(c.scope)-1]) {
				return strings.Join(c.scope, "::") + "()." + c.name()
			}
		}
	}
	if c.cpp { // the standard library may have a function of the same name
		return "::" + strings.Join(append(slices.Clone(c.scope), c.name()), "::")
	}
	return c.name()
}

// next is the type of the parameter that comes ahead places after those that are served.
func (c *cCall) next(ahead int) cType {
	if i := len(c.args) + ahead; i < len(c.params) {
		return c.params[i]
	}
	return cType{stars: -1}
}

// pass reads one argument into a variable, and passes it. An array goes as a pointer, with its lengths before or after it.
func (c *cCall) pass(name string, t Type, withLengths bool) bool {
	lengthFirst := withLengths && t.Dims == 1 && c.next(0).stars == 0 && c.next(1).stars > 0 && !strings.Contains(c.next(0).base, "<")
	if lengthFirst {
		c.args = append(c.args, "("+c.next(0).base+")"+name+"_n")
	}
	param := c.next(0)
	if c.cpp && param.stars == 0 {
		fmt.Fprintf(&c.variables, "grader::Plain<%s> %s{};\n", param.whole, name)
		fmt.Fprintf(&c.before, "grader::get(%s);\n", name)
		if strings.Contains(param.whole, "&") {
			fmt.Fprintf(&c.end, "grader::put(%s);\n", name)
		} else {
			c.end.WriteString("grader_put('n', 0);\n")
		}
		if strings.HasSuffix(param.whole, "& &") {
			name = "static_cast<" + strings.TrimSuffix(param.whole, "& &") + "&&>(" + name + ")"
		}
		c.args = append(c.args, name)
		return true
	}
	if !param.holds(t) || !c.cpp && t.Base == "string" && param.base != "char" {
		return false
	}
	fmt.Fprintf(&c.variables, "%s %s;\n", param.with(param.stars), name)
	lengths := []string{name + "_n", name + "_m[grader_i[0]]"}
	if t.Dims > 0 {
		fmt.Fprintf(&c.variables, "long %s_n;\n", name)
	}
	if t.Dims == 2 {
		fmt.Fprintf(&c.variables, "long *%s_m;\n", name)
	}
	c.before.WriteString(c.get(name, name, t, param, lengths, 0))
	c.end.WriteString(c.put(name, t, param, lengths, 0) + "\n")
	if param.stars > 1 && strings.HasPrefix(param.whole, "const ") {
		c.args = append(c.args, "(const "+param.with(param.stars)+")"+name)
	} else {
		c.args = append(c.args, name)
	}
	if withLengths && t.Dims > 0 && !lengthFirst && c.next(0).stars == 0 {
		c.args = append(c.args, "("+c.next(0).base+")"+name+"_n")
	}
	switch widths := c.next(0); {
	case !withLengths || t.Dims < 2:
	case widths.stars == 0:
		c.args = append(c.args, "("+widths.base+")"+name+"_m[0]")
	case widths.stars == 1:
		fmt.Fprintf(&c.variables, "%s %s_w;\n", widths.with(1), name)
		fmt.Fprintf(&c.before, "%[1]s_w = (%[2]s)grader_array(%[1]s_n, sizeof *%[1]s_w);\n%[3]s %[1]s_w[grader_i[0]] = (%[4]s)%[1]s_m[grader_i[0]];\n",
			name, widths.with(1), cLoop(0, name+"_n"), widths.base)
		c.args = append(c.args, name+"_w")
	}
	return true
}

// resultLengths passes the variables through which a function tells the size of the array that it returns.
func (c *cCall) resultLengths(dims int) (lengths []string) {
	for level := range dims {
		param, name := c.next(0), fmt.Sprint("grader_size", level)
		if param.stars < 1 || param.stars > level+1 {
			c.params = append(c.params, cType{}) // so that the call cannot fit
			return []string{"0", "0"}
		}
		fmt.Fprintf(&c.variables, "static %s %s = 0;\n", param.with(param.stars-1), name)
		c.args = append(c.args, "&"+name)
		lengths = append(lengths, "(long)"+name+strings.Repeat("[grader_i[0]]", param.stars-1))
	}
	return lengths
}

func cLoop(level int, length string) string {
	return fmt.Sprintf("for (grader_i[%[1]d] = 0; grader_i[%[1]d] < %[2]s; grader_i[%[1]d]++)", level, length)
}

func (c *cCall) get(name, place string, t Type, written cType, lengths []string, level int) string {
	switch {
	case t.Dims > 0:
		code := fmt.Sprintf("%[1]s = grader_number();\n%[2]s = (%[3]s)grader_array(%[1]s, sizeof *%[2]s);\n", lengths[level], place, written.with(written.stars-level))
		if t.Dims == 2 {
			code += fmt.Sprintf("%[1]s_m = (long *)grader_array(%[1]s_n, sizeof *%[1]s_m);\n", name)
		}
		return code + cLoop(level, lengths[level]) + " {\n" + c.get(name, fmt.Sprintf("%s[grader_i[%d]]", place, level), t.item(), written, lengths, level+1) + "}\n"
	case t.Base == "string" && written.base != "char":
		return fmt.Sprintf("new (&%s) %s(grader_string());\n", place, written.base)
	case t.Base == "string":
		return place + " = grader_string();\n"
	case t.Base == "float":
		return fmt.Sprintf("%s = (%s)grader_float();\n", place, written.base)
	}
	return fmt.Sprintf("%s = (%s)grader_number();\n", place, written.base)
}

func (c *cCall) put(place string, t Type, written cType, lengths []string, level int) string {
	switch {
	case t.Dims > 0:
		length := "(" + place + " && " + lengths[level] + " > 0 ? " + lengths[level] + " : 0)"
		return fmt.Sprintf("grader_put('a', %s);\n%s {\n%s\n}", length, cLoop(level, length),
			c.put(fmt.Sprintf("%s[grader_i[%d]]", place, level), t.item(), written, lengths, level+1))
	case t.Base == "string" && written.base != "char":
		return "grader::put(" + place + ");"
	case t.Base == "string":
		return "grader_put_string(" + place + ");"
	case t.Base == "bool":
		return "grader_put('b', " + place + " != 0);"
	case t.Base == "float" || strings.Contains(written.base, "double") || written.base == "float":
		return "grader_put_float((double)" + place + ");"
	}
	return "grader_put('i', (long)" + place + ");"
}
