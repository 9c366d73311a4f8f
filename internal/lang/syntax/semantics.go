package syntax

import "strings"

// Semantics says what a language's names and calls can mean. Its hooks may be nil.
type Semantics struct {
	TypesFirst            bool // a variable's declaration starts with its type
	Prototypes            bool // a function may be declared apart from its body
	Pointers              bool // p->name is a member
	Overloads             bool // functions may share a name, and differ in their parameters
	ImplicitThis          bool // a method calls another by its bare name
	OnlyMethods           bool // a function's name is no value, and no variable hides it
	MethodsAreValues      bool // self.name hands a method on
	OperatorMethods       bool // operators and built-in functions call methods, such as __add__
	TypeArguments         bool // f<T>(x) is a call
	LambdasTakeThemselves bool // self(self, n) is how a lambda recurses
	KeywordArguments      bool // f(name=1) sets no variable
	BlocksAreValues       bool // a function returns its last expression
	ForInTypes            bool // for may start no loop, as in impl Trait for Type
	ImportsByCall         bool // require(...) loads a module, and module.exports offers one
	// NamesModule reports whether an imported module's name starts at i. It need not know the plain "import NAME".
	NamesModule func(ts Tokens, i int) bool
	// Interpolation returns the code within a literal that follows a token, as Interpolated gives it.
	Interpolation func(before, literal Token) string
}

// Reach says what makes a function run, besides a use of its name.
type Reach uint8

// The kinds of reach.
const (
	Usual      Reach = iota // nothing, unless it overrides a method or has a name that the language calls
	OnlyByName              // nothing
	WithOwner               // any use of its class. Without a class, it may always run
	InPlace                 // it is handed on where it stands
)

// CodeWithin returns the tokens of a directive, or of the expressions in a string that interpolates them. before precedes t.
func (l *Language) CodeWithin(before, t Token) Tokens {
	var code string
	if t.Kind == Directive {
		code = " " + t.Text[1:]
	} else if t.Kind == Literal && l.Interpolation != nil {
		code = l.Interpolation(before, t)
	}
	if code == "" {
		return nil
	}
	// A token in front keeps a directive from being one again, and holds the place of its #.
	ts, _ := l.Tokenize(";" + code)
	for i := range ts {
		ts[i].Line += t.Line - 1
	}
	if t.Kind == Directive {
		ts[0].Text = "#"
	}
	return ts
}

// Interpolated keeps the line ends of a string, and what stands between its opening marks and their braces.
func Interpolated(literal, opening string) string {
	var code []byte
	depth := 0
	for i := range len(literal) {
		c := literal[i]
		if c == '{' && (depth > 0 || strings.HasSuffix(literal[:i+1], opening)) {
			depth++
		}
		if depth > 0 || c == '\n' {
			code = append(code, c)
		}
		if c == '}' && depth > 0 {
			depth--
		}
	}
	return string(code)
}
