package c

import (
	"bytes"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/lang/diagnostic"
	"grader/internal/lang/syntax"
)

// withoutPermissiveWarning drops what GCC says of our -fpermissive before version 14, which needs none for C.
func withoutPermissiveWarning(_ *program.Plan, message string) string {
	return strings.Join(slices.DeleteFunc(strings.SplitAfter(message, "\n"), func(line string) bool {
		return strings.HasPrefix(line, "cc1: warning: command") && strings.Contains(line, "-fpermissive")
	}), "")
}

func cLeniencies(*program.Plan) []program.Leniency {
	return []program.Leniency{{
		Signs: []string{"bool", "true", "false"}, Flags: []string{"-includestdbool.h"},
		Warning: "built with <stdbool.h>, which bool needs before C23",
	}, {
		Signs: []string{diagnostic.DefinedTwice}, Flags: []string{"-fcommon"},
		Warning: "built with -fcommon, as before GCC 10; declare a shared variable extern in the header, and define it in one file",
	}}
}

// cppLeniencies cover the ways in which versions of G++ differ. Each version's standard headers bring along fewer others.
func cppLeniencies(p *program.Plan) []program.Leniency {
	missing := []string{"not declared", "not been declared", "not a member of", "not name a", "incomplete type", "undeclared",
		"no member named", "no matching function", "cannot convert", "no match for 'operator<<", "unknown type name", "must '#include"}
	including := func(headers string) []string {
		return lists.Map(strings.Fields(headers), func(header string) string { return "-include" + header })
	}
	refused := []program.Leniency{
		{Signs: []string{"-Wtemplate-body"}, Flags: []string{"-Wno-template-body"},
			Warning: "built without checking templates that are never used"},
		// These come first, alone, since they declare no name that a program may have taken for itself.
		{Signs: []string{"int8_t", "int16_t", "int32_t", "int64_t", "_MAX'", "_MIN'", "'assert'"},
			Flags: including("cassert climits cstdint"),
			Warning: "built with <cassert>, <climits> and <cstdint>; " +
				"add the #include that is missing, as compilers differ in which they supply"},
		{Signs: missing, Flags: including(incidentalHeaders),
			Warning: "built with more standard headers; add the #include that is missing, as compilers differ in which they supply"},
		{Unless: append([]string{"expected ';'", "expected ',' or ';'", "expected '}'", "fatal error",
			"ld returned", diagnostic.DefinedTwice}, missing...),
			Flags: []string{"-std=gnu++17"}, Warning: "built as C++17, since it is not valid C++20"},
	}
	if p.Sanitized { // the sanitizers name a missing return, and these flags would silence them
		return refused
	}
	return append(refused, missingReturn...)
}

// missingReturn lets a function that lacks its return come back, as it does in C and in a build that is not optimised.
// G++ has no flag for that, but stops assuming that the end is never reached once it is asked to check such assumptions.
var missingReturn = []program.Leniency{
	{OfWarning: true, Signs: []string{"no return statement in function", "control reaches end of non-void function"},
		Flags: []string{"-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"}},
	{OfWarning: true, Signs: []string{"does not return a value"}, Flags: []string{"-fno-strict-return"}},
}

const incidentalHeaders = "algorithm array cassert cctype cerrno cfloat climits cmath cstdint cstdio cstdlib cstring ctime " +
	"cwchar cwctype functional iomanip iterator limits memory numeric optional ostream sstream stdexcept string system_error " +
	"tuple typeinfo unordered_map utility vector"

// voidMain is as long as main, so that messages keep their columns.
const voidMain = "m4iN"

// wrapVoidMain gives a void main the exit status 0, in place of whatever its last call left.
func wrapVoidMain(p *program.Plan, st program.Start) {
	warningsFail := slices.Contains(st.Flags, "-Werror") && (st.ProblemFlags || slices.Contains(st.Flags, "-Wall"))
	strict := warningsFail || slices.Contains(st.Flags, "-pedantic-errors")
	if strict || st.Syntax == "cpp" && !st.Lenient() || !st.Entry {
		return
	}
	code := slices.Clone(p.Files[p.Index(st.Path)].Data)
	tokens, _ := syntax.ByID(st.Syntax).Tokenize(string(code))
	var arguments []string
	found := false
	for i, t := range tokens {
		if t.Depth == 0 && tokens.Are(i, "int", "main", "(") {
			return // the two stand under #if and #else
		}
		if t.Depth == 0 && tokens.Are(i, "void", "main", "(") {
			found, arguments = true, mainArguments(tokens[i+3:tokens[i+2].Close], st.Syntax)
		}
		if tokens.Are(i, "main", "(") && !tokens.Get(i-1).Is(".", "->", "::") {
			copy(code[t.Offset:], voidMain)
		}
	}
	if found {
		p.Put(st.Path, append(code, "\n\nint main(int argc, char **argv, char **envp) { (void)argc; (void)argv; (void)envp; "+
			voidMain+"("+strings.Join(arguments, ", ")+"); return 0; }\n"...))
		p.Renames = append(p.Renames, voidMain, "main")
		p.Notes = append(p.Notes, "main is declared void, so its end counts as exit status 0; the standard form is int main")
	}
}

// fillBareReturns makes "return;" in C's int main return 0. Its status would be whatever the last call left.
func fillBareReturns(p *program.Plan, st program.Start) {
	if st.Syntax != "c" || !st.Lenient() || !st.Entry {
		return
	}
	code := p.Files[p.Index(st.Path)].Data
	tokens, _ := syntax.ByID(st.Syntax).Tokenize(string(code))
	var filled []byte
	done := 0
	for i, t := range tokens {
		if t.Depth > 0 || !tokens.Are(i, "main", "(") || tokens.Get(i-1).Is("void") {
			continue
		}
		body := tokens[i+1].Close + 1
		if tokens.Get(body).Kind == syntax.Word { // the old style declares the parameters before the body
			body += max(0, slices.IndexFunc(tokens[min(body, len(tokens)):], func(t syntax.Token) bool { return t.Is("{") }))
		}
		for j := body; tokens.Are(body, "{") && j < tokens[body].Close; j++ {
			if tokens.Are(j, "return", ";") && tokens[j+1].Offset > done {
				filled, done = append(append(filled, code[done:tokens[j+1].Offset]...), " 0"...), tokens[j+1].Offset
			}
		}
	}
	if filled != nil {
		p.Put(st.Path, append(filled, code[done:]...))
		p.Notes = append(p.Notes, "a return without a value in main counts as exit status 0; the standard form is return 0")
	}
}

func mainArguments(parameters syntax.Tokens, language string) []string {
	if len(parameters) == 0 || len(parameters) == 1 && parameters[0].Is("void") {
		return nil
	}
	arguments := []string{"argc", "argv", "envp"}
	if language == "c" {
		arguments[1] = "(void *)argv" // it may be declared const
	}
	commas := lists.Filter(parameters, func(t syntax.Token) bool { return t.Is(",") })
	return arguments[:min(len(commas)+1, len(arguments))]
}

var (
	windowsHeaders   = []string{"windows.h", "dos.h", "direct.h", "io.h", "process.h", "tchar.h", "graphics.h", "crtdbg.h", "stdafx.h"}
	windowsFunctions = []string{"scanf_s", "sscanf_s", "fscanf_s", "printf_s", "sprintf_s", "gets_s", "fopen_s", "strcpy_s", "strncpy_s",
		"strcat_s", "strtok_s", "strrev", "strlwr", "strupr", "stricmp", "strcmpi", "itoa"}
)

// meetWindows supplies <conio.h>, and names the rest of what only compilers for Windows have.
func meetWindows(p *program.Plan, w *program.Workspace, used []*program.Unit) {
	conio := false
	for _, u := range used {
		for _, header := range slices.Concat(u.Headers, u.Imports) {
			conio = conio || header == "conio.h"
			if slices.Contains(windowsHeaders, strings.ToLower(header)) {
				reason := "the program includes " + header + ", which only compilers for Windows have"
				p.HoldIf(header+": No such file", reason)
				p.HoldIf(header+"' file not found", reason)
			}
		}
		for _, name := range windowsFunctions {
			if strings.Contains(string(u.Data), name) {
				reason := "the program calls " + name + ", which only compilers for Windows have"
				p.HoldIf("reference to `"+name+"'", reason)
				p.HoldIf("'"+name+"' was not declared", reason)
			}
		}
	}
	if conio && w.Lenient() {
		p.Put(program.OutFolder+"/include/conio.h", []byte(conioHeader))
		p.Include = append(p.Include, "-idirafter", program.OutFolder+"/include")
	}
}

// withoutEndMark removes the Ctrl-Z with which old editors end a file.
func withoutEndMark(src []byte) []byte { return bytes.TrimRight(src, "\x1a") }
