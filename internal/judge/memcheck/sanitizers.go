package memcheck

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"grader/internal/base/text"
)

var (
	leakHead      = lazy(`^==grader== leak: (\d+) bytes in (\d+) blocks`)
	accessKind    = lazy(`(?m)^(READ|WRITE) of size|caused by a (READ|WRITE) memory`)
	heapRegion    = lazy(`is located \d+ bytes (to the left|to the right|before|after|inside)(?: of)? (\d+)-byte region`)
	globalRegion  = lazy(`is located (\d+) bytes (to the left|to the right|before|after)(?: of)? global variable '([^']*)'.* of size (\d+)`)
	stackVariable = lazy(`^\s+\[(\d+), (\d+)\) '([^']*)'`)
	stackOffset   = lazy(`at offset (\d+) in frame`)
	plainName     = lazy(`^[A-Za-z_]\w*$`)
	outOfBounds   = lazy(`^index (-?\d+) out of bounds for type '[^\[]*\[(\d+|\*)\]`)
	arrayName     = lazy(`((?:[A-Za-z_]\w*(?:\[[^\[\]]*\])*(?:\.|->))*[A-Za-z_]\w*(?:\[[^\[\]]*\])*)\s*$`)
	overflowed    = lazy(`^signed integer overflow: (.*) cannot be represented in type '([^']*)'`)
)

func leaked(bytes, blocks string) string {
	if blocks == "1" {
		return "allocates " + amount(bytes, "byte") + " that the program never frees"
	}
	return fmt.Sprintf("allocates memory that the program never frees; %s in %s are lost in all", amount(bytes, "byte"),
		amount(blocks, "block"))
}

func amount(digits, noun string) string {
	n, _ := strconv.Atoi(strings.ReplaceAll(digits, ",", ""))
	return text.Count(n, noun)
}

func (r *report) verb() string {
	if m := accessKind(r.body); m != nil {
		return strings.ToLower(m[1]+m[2]) + "s"
	}
	return "uses memory"
}

func side(where string) string {
	if where == "to the left" || where == "before" {
		return "before the start of"
	}
	return "past the end of"
}

func outsideBlock(verb, where, size, allocatedAt string) string {
	return fmt.Sprintf("%s %s a block of %s allocated%s", verb, side(where), amount(size, "byte"), cmp.Or(allocatedAt, " earlier"))
}

// variable passes over the names that a compiler makes up.
func variable(name, otherwise string) string {
	if plainName(name) == nil {
		return otherwise
	}
	return name
}

const (
	notAllocated = "frees a pointer that malloc or new did not return"
	mismatched   = "releases memory in the wrong way: malloc goes with free, new with delete, and new[] with delete[]"
	overlapping  = "copies between two places that overlap"
	tooDeep      = "runs out of stack: the recursion is endless or too deep, or a local array is too large"
)

func (r *report) explainAddress(head string) (Kind, string) {
	name, _, _ := strings.Cut(head, " ")
	name, verb, in := strings.TrimSuffix(name, ":"), r.verb(), r.within()
	object := strings.TrimSuffix(verb, " memory")
	heap, global, local := heapRegion(r.body), globalRegion(r.body), r.nearestLocal()
	switch {
	case name == "stack-overflow":
		return StackOverflow, tooDeep
	case name == "FPE":
		return Crash, "divides by zero"
	case name == "ABRT" && r.passes("__glibcxx_assert_fail") && r.passes("operator[]"):
		return Access, "uses an index outside its vector, array or string"
	case name == "ABRT" && r.passes("__glibcxx_assert_fail") && r.passes("::front(", "::back(", "::top(", "::pop"):
		return Access, "takes an element from an empty container"
	case name == "ABRT" && r.passes("__assert_fail"):
		return Crash, "fails an assertion"
	case name == "ABRT" && r.passes("__cxa_throw"):
		return Crash, "throws an exception that nothing catches"
	case name == "ABRT" || name == "ILL":
		return Crash, "aborts"
	case r.passes("__asan::Allocator::Deallocate") || strings.HasPrefix(head, "attempting free"):
		return Access, notAllocated
	case (name == "SEGV" || name == "BUS") && strings.Contains(r.body, "points to the zero page"):
		return Access, verb + " through a null pointer, or a small number used as a pointer" + in
	case name == "SEGV" || name == "BUS":
		if strings.Contains(r.body, "high value address") { // the processor does not say which it was
			verb = "uses memory"
		}
		return Access, verb + " at an address that it may not use" + in
	case strings.HasPrefix(head, "attempting double-free"):
		return Access, "frees memory that was already freed" + r.at(1)
	case name == "alloc-dealloc-mismatch":
		return Access, mismatched
	case name == "new-delete-type-mismatch":
		return Access, "deletes an object as another type than it has; a base class may lack a virtual destructor"
	case strings.HasSuffix(name, "-param-overlap"):
		return Access, overlapping + in
	case name == "heap-use-after-free":
		return Access, object + " memory that was freed" + r.at(1) + in
	case name == "container-overflow":
		return Access, verb + " past the last element of a vector"
	case (name == "stack-use-after-return" || name == "stack-use-after-scope") && local != nil:
		ended := "block has ended"
		if name == "stack-use-after-return" {
			ended = "function has returned"
		}
		return Access, fmt.Sprintf("%s %s after its %s%s", object, variable(local.name, "a temporary value"), ended, in)
	case name == "heap-buffer-overflow" && heap != nil:
		return Access, outsideBlock(verb, heap[1], heap[2], r.at(len(r.stacks)-1)) + in
	case name == "global-buffer-overflow" && global != nil && global[1] == "0": // further off, the nearest variable may be another
		return Access,
			fmt.Sprintf("%s %s %s, which has %s%s", verb, side(global[2]), variable(global[3], "a string"), amount(global[4], "byte"), in)
	case strings.HasPrefix(name, "stack-buffer-") && local != nil:
		return Access, fmt.Sprintf("%s %s %s, which has %s%s", verb, side(local.where), variable(local.name, "a local array"),
			text.Count(local.size, "byte"), in)
	case name == "negative-size-param":
		return Access, "passes a negative size" + in
	}
	return Access, verb + " outside its array or variable" + in
}

type localVariable struct {
	name, where string
	size        int
}

// nearestLocal picks the variable itself, since the report marks another when an access is long.
func (r *report) nearestLocal() (nearest *localVariable) {
	at := stackOffset(r.body)
	if at == nil {
		return nil
	}
	offset, _ := strconv.Atoi(at[1])
	least := 0
	for line := range strings.Lines(r.body) {
		m := stackVariable(line)
		if m == nil {
			continue
		}
		from, _ := strconv.Atoi(m[1])
		to, _ := strconv.Atoi(m[2])
		if distance := max(from-offset, offset-to, 0); nearest == nil || distance < least {
			nearest, least = &localVariable{m[3], "after", to - from}, distance
			if offset < from {
				nearest.where = "before"
			}
		}
	}
	return nearest
}

func (r *report) explainUndefined(place, what string, later []*report) (Kind, string) {
	if m := outOfBounds(what); m != nil {
		return Access, r.badIndex(place, m[1], m[2], later)
	}
	if m := overflowed(what); m != nil {
		return Undefined, fmt.Sprintf("computes %s, which does not fit in %s", m[1], m[2])
	}
	switch has := func(words string) bool { return strings.Contains(what, words) }; {
	case has("load of null pointer"):
		return Access, "reads through a null pointer"
	case has("store to null pointer"):
		return Access, "writes through a null pointer"
	case has("member access within null pointer"):
		return Access, "uses a member through a null pointer"
	case has("division by zero"):
		return Undefined, "divides by zero"
	case has("end of a value-returning function"):
		return Undefined, "reaches the end of a function without returning a value"
	case has("variable length array bound"):
		return Undefined, "declares an array of size " + what[strings.LastIndexByte(what, ' ')+1:]
	case has("null pointer passed as argument"):
		return Undefined, "passes a null pointer to a function that does not accept one"
	case has("not a valid value for type"):
		return Undefined, "reads a bool or an enum that holds no valid value, and may never have been set"
	}
	return Undefined, "has undefined behaviour: " + what
}

// badIndex takes the array's name from the source, and whether it was read or written from the report that follows.
func (r *report) badIndex(place, index, length string, later []*report) string {
	verb, here := "uses", r.locate(0)
	for _, next := range later[:min(len(later), 3)] {
		if strings.Contains(next.head, "-buffer-") && next.locate(0) == here && accessKind(next.body) != nil {
			verb = next.verb()
		}
	}
	name := r.nameBefore(place)
	switch {
	case name == "" && length == "*":
		return fmt.Sprintf("%s index %s, which is outside the array", verb, index)
	case name == "":
		return fmt.Sprintf("%s index %s of an array that has %s", verb, index, amount(length, "element"))
	case length == "*":
		return fmt.Sprintf("%s %s[%s], which is outside %[2]s", verb, name, index)
	}
	return fmt.Sprintf("%s %s[%s], and %[2]s has %[4]s", verb, name, index, amount(length, "element"))
}

// nameBefore returns the array at a place, FILE:LINE:COLUMN, whose column is one of the brackets of an index.
func (r *report) nameBefore(place string) string {
	column, _ := strconv.Atoi(place[strings.LastIndexByte(place, ':')+1:])
	stack := r.stack(0)
	if len(stack) == 0 || stack[0].among(r.Own) == nil {
		return ""
	}
	lines := strings.Split(string(stack[0].among(r.Own).Data), "\n")
	if stack[0].line > len(lines) || column < 1 || column > min(len(lines[stack[0].line-1]), longestLine) {
		return ""
	}
	line, depth := lines[stack[0].line-1], 0
	for i := column - 1; i >= 0; i-- {
		switch line[i] {
		case ']':
			depth++
		case '[':
			depth--
		}
		if depth > 0 {
			continue
		}
		if m := arrayName(line[:i]); m != nil && line[i] == '[' {
			return m[1]
		}
		break
	}
	return ""
}
