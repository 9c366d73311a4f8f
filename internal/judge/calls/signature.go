package calls

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"grader/internal/base/suggest"
	"grader/internal/base/text"
)

const mostDims = 8

// Type is a base type inside some levels of array.
type Type struct {
	Base string `digest:"Type.Base"` // bool, int, long, float, string or void
	Dims int    `digest:"Type.Dims"`
}

func (t Type) String() string { return t.Base + strings.Repeat("[]", t.Dims) }

// Item is the type of an array's items.
func (t Type) Item() Type { return Type{t.Base, t.Dims - 1} }

// Param is a parameter of a function.
type Param struct {
	Name string `digest:"Param.Name"`
	Type Type   `digest:"Param.Type"`
}

// Function is a signature that students must write.
type Function struct {
	Name    string  `digest:"Function.Name"`
	Params  []Param `digest:"Function.Params"`
	Returns Type    `digest:"Function.Returns"`
}

// ParseFunction reads "name(a: int, b: string[]) -> bool".
func ParseFunction(written string) (Function, error) {
	p := parser{rest: written}
	f := Function{Name: p.name(), Returns: Type{Base: "void"}}
	for p.need("("); p.err == nil && !p.take(")"); {
		param := Param{Name: p.name()}
		p.need(":")
		param.Type = p.typeName()
		if p.err == nil && f.param(param.Name) >= 0 {
			return f, fmt.Errorf("two parameters are named %s", param.Name)
		}
		f.Params = append(f.Params, param)
		if !p.take(",") {
			p.need(")")
			break
		}
	}
	if p.take("->") && !p.take("void") {
		f.Returns = p.typeName()
	}
	return f, p.end()
}

func (p *parser) name() string {
	name := p.run(IsNameRune)
	if name == "" || name[0]-'0' <= 9 {
		p.rest = name + p.rest
		p.fail("a name")
	}
	return name
}

func (p *parser) typeName() Type {
	bases := []string{"bool", "int", "long", "float", "string"}
	t := Type{Base: p.run(IsNameRune)}
	if !slices.Contains(bases, t.Base) {
		p.rest = t.Base + p.rest
		p.fail("a type (" + strings.Join(bases, ", ") + ", or one of them with [])")
	}
	for p.take("[]") {
		if t.Dims++; t.Dims > mostDims {
			p.fail(fmt.Sprintf("at most %d levels of array", mostDims))
		}
	}
	return t
}

func (f Function) String() string {
	params := f.WriteParams(func(p Param) string { return p.Name + ": " + p.Type.String() })
	return fmt.Sprintf("%s(%s) -> %s", f.Name, params, f.Returns)
}

func (f Function) param(name string) int {
	return slices.IndexFunc(f.Params, func(p Param) bool { return p.Name == name })
}

// Plain is the same for sort_words and sortWords.
func Plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// fit returns a value as a type has it: 1 is 1.0 where a float is wanted.
func (t Type) fit(v Value) (Value, error) {
	n, whole := v.(*big.Int)
	_, isBool := v.(bool)
	s, isString := v.(string)
	list, isList := v.(List)
	switch {
	case t.Dims > 0 && isList:
		fitted := make(List, len(list))
		for i, item := range list {
			var err error
			if fitted[i], err = t.Item().fit(item); err != nil {
				return nil, err
			}
		}
		return fitted, nil
	case t.Dims > 0:
	case t.Base == "float":
		if f, isNumber := asFloat(v); isNumber {
			return f, nil
		}
	case t.Base == "string" && strings.Contains(s, "\x00"):
		return nil, errors.New("a string cannot hold a NUL, which would end it in C")
	case t.Base == "int" && whole && (!n.IsInt64() || n.Int64() != int64(int32(n.Int64()))):
		return nil, fmt.Errorf("%s does not fit the 32 bits of an int", n)
	case t.Base == "long" && whole && !n.IsInt64():
		return nil, fmt.Errorf("%s does not fit the 64 bits of a long", n)
	case whole && (t.Base == "int" || t.Base == "long"):
		return v, nil
	case isBool && t.Base == "bool", isString && t.Base == "string", v == nil && t.Base == "void":
		return v, nil
	}
	return nil, fmt.Errorf("%s is no %s", clip(Format(v)), t)
}

// Rules are what a problem says of its calls.
type Rules struct {
	Functions []Function `digest:"Rules.Functions"`
	// AnyCode lets a call be any code, in the one allowed language, whose last line is an expression.
	AnyCode bool `digest:"Rules.AnyPython"`
	// Names are those that such calls use, by which the student's file is found.
	Names []string `digest:"Rules.Names"`
}

// Call is a function with its arguments, or else code.
type Call struct {
	*Function
	Args []Value
	Code string
}

func (c Call) String() string {
	if c.Function == nil {
		return c.Code
	}
	return c.Name + "(" + formatAll(c.Args) + ")"
}

// parse reads a call, and holds it to its signature. With one function, the arguments alone will do.
func (r Rules) parse(written string) (Call, error) {
	p := parser{rest: written}
	name := p.name()
	p.need("(")
	if p.err != nil && len(r.Functions) == 1 && !r.AnyCode {
		name, p = r.Functions[0].Name, parser{rest: written + ")"}
	}
	args, _ := p.items(")", 0)
	i := slices.IndexFunc(r.Functions, func(f Function) bool { return Plain(f.Name) == Plain(name) })
	switch err := p.end(); {
	case r.AnyCode && written != "" && (err != nil || i < 0):
		return Call{Code: written}, nil
	case err != nil:
		return Call{}, err
	case i < 0:
		return Call{}, fmt.Errorf("%s is not under functions%s", name, suggest.Suffix(name, r.Wanted()))
	}
	f := &r.Functions[i]
	if len(args) != len(f.Params) {
		return Call{}, fmt.Errorf("%s takes %s, not %d", f.Name, text.Count(len(f.Params), "argument"), len(args))
	}
	for i, param := range f.Params {
		var err error
		if args[i], err = param.Type.fit(args[i]); err != nil {
			return Call{}, fmt.Errorf("%s of %s: %w", param.Name, f.Name, err)
		}
	}
	return Call{Function: f, Args: args}, nil
}

// Wanted lists the names to look for in a submission.
func (r Rules) Wanted() []string {
	names := slices.Clone(r.Names)
	for _, f := range r.Functions {
		names = append(names, f.Name)
	}
	return names
}

// clip fits a call or a value in a message.
func clip(s string) string {
	const longest = 70
	if runes := []rune(s[:min(len(s), 8*longest)]); len(runes) > longest {
		return string(runes[:longest-10]) + "…" + strings.ToValidUTF8(s[len(s)-9:], "")
	}
	return s
}
