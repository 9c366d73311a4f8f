package calls

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
)

// A driver reads a request from descriptor 3, and writes a reply to descriptor 4. Each is one list. A value
// is a letter, a whole number and a space, so that any language can read it in a few lines:
//
//	n0 nothing   b1 true   i-5 a number   f… a float's 64 bits   s3 abc a string   o3 abc any other object
//	a2 … a list of two   t a tuple   e a set   d a dictionary's keys and values
//
// The request is the function's number, its plain name and its arguments; or -1, "" and code. Under the name, a line each,
// stand the steps to skip. The reply is one of these, and a driver may write a tuple before it for each Step:
//
//	returned  the value and the arguments
//	raised    the types, the message, the file and the line
//	unloaded  the same, from outside the function
//	skipped   the step that would have made something that the call needs
//	missing   the name, and the names there are
//	unfit     why the function does not take the arguments
//	unserved  why the driver cannot call a function that may be right
//	unearned  why the value proves nothing
//	lengths   "": the function does not tell the length of its result, which must follow the arguments
//	broken    why code of the problem's does not compile

func encode(out []byte, v Value) []byte {
	switch v := v.(type) {
	case bool:
		if v {
			return append(out, "b1 "...)
		}
		return append(out, "b0 "...)
	case *big.Int:
		if v.IsInt64() { // many times quicker
			return append(strconv.AppendInt(append(out, 'i'), v.Int64(), 10), ' ')
		}
		return append(v.Append(append(out, 'i'), 10), ' ')
	case float64:
		return fmt.Appendf(out, "f%d ", int64(math.Float64bits(v)))
	case string:
		return fmt.Appendf(out, "s%d %s", len(v), v)
	case List:
		out = fmt.Appendf(out, "a%d ", len(v))
		for _, item := range v {
			out = encode(out, item)
		}
		return out
	}
	return append(out, "n0 "...)
}

// ErrNoReply says that the program ended before its driver had written a whole reply.
var ErrNoReply = errors.New("the call did not return")

func decode(data *[]byte, depth int) (Value, error) {
	word, rest, found := bytes.Cut(*data, []byte{' '})
	if !found || len(word) < 2 || depth > deepest/2 {
		return nil, ErrNoReply
	}
	*data = rest
	tag := word[0]
	n, err := strconv.ParseInt(string(word[1:]), 10, 64)
	if tag == 'i' && err == nil {
		return whole(n), nil
	} else if tag == 'i' && len(word) < 1<<16 {
		if large, ok := new(big.Int).SetString(string(word[1:]), 10); ok {
			return large, nil
		}
	}
	switch {
	case err != nil:
	case tag == 'n':
		return nil, nil
	case tag == 'b':
		return n != 0, nil
	case tag == 'f':
		return math.Float64frombits(uint64(n)), nil
	case n < 0 || n > int64(len(rest)):
	case tag == 's':
		*data = rest[n:]
		return string(rest[:n]), nil
	case tag == 'o':
		*data = rest[n:]
		return Other(rest[:n]), nil
	case tag == 'a', tag == 't', tag == 'e', tag == 'd' && n%2 == 0:
		var items []Value
		for range n {
			item, err := decode(data, depth+1)
			if err != nil {
				return nil, err
			}
			items = withItem(items, item)
		}
		return map[byte]Value{'a': List(items), 't': Tuple(items), 'e': Set(items), 'd': Dict(items)}[tag], nil
	}
	return nil, ErrNoReply
}

// Retry is what earlier runs of a call have shown.
type Retry struct {
	Skip    []string // steps that ended a run
	Lengths List     // for a function that asks for them
}

// Request is what a driver needs to make a call. It holds nothing of the expected value, unless that is the Lengths.
func (r Rules) Request(c Call, retry Retry) []byte {
	number, name, args := -1, "", List{c.Code}
	if c.Function != nil {
		number = slices.IndexFunc(r.Functions, func(f Function) bool { return f.Name == c.Name })
		name, args = Plain(c.Name), c.Args
	}
	request := append(List{big.NewInt(int64(number)), strings.Join(append([]string{name}, retry.Skip...), "\n")}, args...)
	if retry.Lengths != nil {
		request = append(request, retry.Lengths)
	}
	return encode(nil, request)
}

// Lengths has an item for each item of an array: the length of that row, or 0.
func Lengths(array Value) List {
	items, _ := array.(List)
	lengths := make(List, len(items))
	for i, item := range items {
		row, _ := item.(List)
		lengths[i] = big.NewInt(int64(len(row)))
	}
	return lengths
}

// Reply is how a call went.
type Reply struct {
	Effect
	// Exception words the one that was raised. Unloaded says that it came before the call, as the file was loaded.
	Exception string
	Unloaded  bool
	File      string
	Line      int
	// Unasked is what a void function returned. It does not count.
	Unasked Value
	// Refusal says why there is no result. Unserved says that the driver may be to blame, and not the student.
	Refusal  string
	Unserved bool
	// Skipped names a step that the call turned out to need.
	Skipped      string
	NeedsLengths bool

	message string // of the exception
}

// decodeReply leaves out the arguments unless they are wanted, as they may be most of it.
func decodeReply(data []byte, wantsArguments bool) (parts List, err error) {
	head, data, _ := bytes.Cut(data, []byte{' '})
	count, err := strconv.Atoi(strings.TrimPrefix(string(head), "a"))
	if err != nil || head[0] != 'a' || count < 2 {
		return nil, ErrNoReply
	}
	for len(parts) < count && (wantsArguments || len(parts) < 2 || parts[0] != "returned") {
		part, err := decode(&data, 1)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// ReadReply reads what a driver wrote after its steps. It has what the call left in its arguments only if that is part of the effect.
func (c Call) ReadReply(data []byte, want Effect) (r Reply, err error) {
	parts, err := decodeReply(data, len(want.Leaves) > 0 || c.Function != nil && c.Returns.Base == "void")
	if err != nil {
		return r, err
	}
	word := func(i int) string {
		s, _ := parts[min(i, len(parts)-1)].(string)
		return s
	}
	switch word(0) {
	case "returned":
		r.Returns, r.Value = true, parts[1]
		if c.Function != nil {
			r.Value = asLists(r.Value)
			for i, param := range c.Params {
				if param.Type.Dims > 0 && 2+i < len(parts) {
					r.Leaves = append(r.Leaves, Left{param.Name, asLists(parts[2+i])})
				}
			}
			if c.Returns.Base == "void" { // its arrays are its answer, if it has any
				r.Returns, r.Value, r.Unasked = len(r.Leaves) == 0, nil, r.Value
			}
		}
	case "raised", "unloaded":
		r.Raises, r.Unloaded, r.Exceptions, r.File = true, word(0) == "unloaded", strings.Fields(word(1)), word(3)
		message, _, _ := strings.Cut(word(2), "\n")
		r.message, r.Exception = message, strings.Trim(append(slices.Clone(r.Exceptions), "an error")[0]+": "+clip(message), ": ")
		if line, ok := parts[len(parts)-1].(*big.Int); ok {
			r.Line = int(line.Int64())
		}
	case "missing":
		name := word(1)
		if c.Function != nil {
			name = c.Name
		}
		r.Refusal = missing(name, strings.Fields(word(2)))
		if c.Function == nil && !slices.Contains(CalledNames(c.Code), name) {
			r.Refusal = "the submission does not define " + name
		}
	case "unfit", "unserved":
		r.Refusal, r.Unserved = c.Brief()+" cannot be called: "+word(1), word(0) == "unserved"
	case "unearned":
		r.Refusal = c.Brief() + " " + word(1)
	case "skipped":
		r.Skipped, r.Refusal = word(1), c.Brief()+" needs a statement that was left out"
	case "lengths":
		r.NeedsLengths, r.Refusal = true, c.Brief()+" returned an array, and did not tell its length"
	case "broken":
		if c.Function == nil {
			return r, errors.New(word(1))
		}
		fallthrough
	default:
		return r, ErrNoReply
	}
	return r, nil
}

// asLists takes a tuple for an array, which is all that a signature knows.
func asLists(v Value) Value {
	list, ok := v.(List)
	if tuple, isTuple := v.(Tuple); isTuple {
		list, ok = List(tuple), true
	}
	for i := range list {
		list[i] = asLists(list[i])
	}
	if ok {
		return list
	}
	return v
}

func missing(name string, defined []string) string {
	defined = slices.DeleteFunc(defined, func(other string) bool { return other == "main" || strings.HasPrefix(other, "_") })
	slices.Sort(defined)
	plain := lists.Map(defined, Plain)
	said := "there is no function " + name
	hint := suggest.Hint(Plain(name), plain)
	if i := slices.IndexFunc(plain, func(other string) bool { return strings.Contains(hint, `"`+other+`"`) }); i >= 0 {
		return said + "; the nearest is " + defined[i]
	} else if len(defined) > 0 {
		return said + "; the submission has " + text.List(slices.Compact(defined))
	}
	return said
}
