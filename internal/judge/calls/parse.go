package calls

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const deepest = 200

// parser reads values as JSON or Python writes them. After its first fault it reads nothing.
type parser struct {
	rest string
	err  error
}

// ParseValue reads one value.
func ParseValue(written string) (Value, error) {
	p := parser{rest: written}
	v := p.value(0)
	return v, p.end()
}

func (p *parser) fail(wanted string) {
	if p.err != nil {
		return
	}
	p.err = fmt.Errorf("expected %s at %.20q", wanted, p.rest)
	if p.rest == "" {
		p.err = fmt.Errorf("expected %s at the end", wanted)
	}
	p.rest = ""
}

func (p *parser) end() error {
	if p.take(""); p.rest != "" {
		p.fail("nothing more")
	}
	return p.err
}

// take passes blanks, and then a mark if it is there.
func (p *parser) take(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeftFunc(p.rest, unicode.IsSpace), mark)
	return found
}

func (p *parser) need(mark string) {
	if !p.take(mark) {
		p.fail(strconv.Quote(mark))
	}
}

func (p *parser) run(of func(rune) bool) string {
	p.take("")
	rest := strings.TrimLeftFunc(p.rest, of)
	word := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return word
}

// IsNameRune reports whether a name may hold the character.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// items reads values up to a closing mark. commas counts those between and after them.
func (p *parser) items(closer string, depth int) (values []Value, commas int) {
	for p.err == nil && !p.take(closer) {
		values = withItem(values, p.value(depth+1))
		if !p.take(",") {
			p.need(closer)
			break
		}
		commas++
	}
	return values, commas
}

func (p *parser) value(depth int) Value {
	switch {
	case depth > deepest:
		p.fail("less nesting")
		return nil
	case p.take("") && p.rest != "" && '0' <= p.rest[0] && p.rest[0] <= '9':
		return p.number()
	case p.take("["):
		values, _ := p.items("]", depth)
		return List(values)
	case p.take("("):
		values, commas := p.items(")", depth)
		if len(values) == 1 && commas == 0 {
			return values[0]
		}
		return Tuple(values)
	case p.take("set()"):
		return Set{}
	case p.take("{"):
		return p.braces(depth)
	case p.take(`<"`):
		defer p.need(">")
		return Other(p.quoted('"'))
	case p.take(`"`):
		return p.quoted('"')
	case p.take("'"):
		return p.quoted('\'')
	}
	return p.word()
}

func (p *parser) braces(depth int) Value {
	var values []Value
	isDict := true
	for p.err == nil && !p.take("}") {
		values = append(values, p.value(depth+1))
		if len(values) == 1 {
			isDict = p.take(":")
		} else if isDict {
			p.need(":")
		}
		if isDict {
			values = append(values, p.value(depth+1))
		}
		if !p.take(",") {
			p.need("}")
			break
		}
	}
	if isDict {
		return Dict(values)
	}
	return Set(values)
}

// number is word, and is quicker for most of a long call: digits and then a comma.
func (p *parser) number() Value {
	const mostDigits = 18
	var n int64
	for i, c := range []byte(p.rest[:min(len(p.rest), mostDigits+1)]) {
		if c == ',' {
			p.rest = p.rest[i:]
			return whole(n)
		} else if c < '0' || c > '9' {
			break
		}
		n = 10*n + int64(c-'0')
	}
	return p.word()
}

// whole is big.NewInt in one allocation.
func whole(n int64) *big.Int {
	both := new(struct {
		number big.Int
		digits [1]big.Word
	})
	return both.number.SetBits(both.digits[:0]).SetInt64(n)
}

// withItem is append, but doubles a long list too, which copies it less often.
func withItem(list []Value, item Value) []Value {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

func (p *parser) word() Value {
	start := p.rest
	word := p.run(func(r rune) bool { return IsNameRune(r) || strings.ContainsRune("+-.", r) })
	switch word {
	case "true", "True":
		return true
	case "false", "False":
		return false
	case "null", "None":
		return nil
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil { // many times quicker
		return whole(n)
	}
	digits := strings.ReplaceAll(word, "_", "")
	if n, ok := new(big.Int).SetString(digits, 10); ok {
		return n
	} else if f, err := strconv.ParseFloat(digits, 64); err == nil && !(math.IsInf(f, 0) && strings.ContainsAny(word, "0123456789")) {
		return f
	}
	p.rest = start
	p.fail("a value (text needs quotes)")
	return nil
}

func (p *parser) quoted(quote byte) string {
	var out []byte
	for p.err == nil {
		switch {
		case p.rest == "":
			p.fail("a closing quote")
		case p.rest[0] == quote:
			p.rest = p.rest[1:]
			return string(out)
		case p.rest[0] != '\\':
			out, p.rest = append(out, p.rest[0]), p.rest[1:]
		default:
			out = p.escape(out)
		}
	}
	return ""
}

func (p *parser) escape(out []byte) []byte {
	if len(p.rest) > 1 && strings.ContainsRune(`"'/`, rune(p.rest[1])) {
		out, p.rest = append(out, p.rest[1]), p.rest[2:]
		return out
	}
	var high, low rune // JSON writes a rare character in two halves
	if n, _ := fmt.Sscanf(p.rest[:min(len(p.rest), 12)], `\u%4x\u%4x`, &high, &low); n == 2 && high>>10 == 0x36 && low>>10 == 0x37 {
		p.rest = p.rest[12:]
		return utf8.AppendRune(out, 0x10000+(high&0x3ff)<<10+low&0x3ff)
	}
	r, wide, rest, err := strconv.UnquoteChar(p.rest, 0)
	if err != nil {
		p.fail("an escape such as \\n")
		return out
	}
	p.rest = rest
	if wide {
		return utf8.AppendRune(out, r)
	}
	return append(out, byte(r))
}
