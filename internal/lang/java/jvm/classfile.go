package jvm

import (
	"encoding/binary"
	"errors"
)

// The kinds of constant that we read. See chapter 4 of the Java Virtual Machine Specification.
const (
	textTag            = 1
	longTag            = 5
	doubleTag          = 6
	classTag           = 7
	stringTag          = 8
	fieldTag           = 9
	methodTag          = 10
	interfaceMethodTag = 11
	handleTag          = 15
)

// constantSizes gives the bytes that follow each tag but textTag.
var constantSizes = [...]int{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}

type constant struct {
	tag           int
	text          string
	first, second int // the constants that it points to
}

// member is a field or a method.
type member struct{ name, descriptor string }

// class is what the allow-list needs of a class file.
type class struct {
	version     int
	pool        []constant
	name        string
	parents     []string // the superclass, then the interfaces
	declares    map[member]bool
	native      bool // it has such a method
	isInterface bool
	code        [][]byte // of each method
}

var errMalformed = errors.New("a class file is malformed")

// reader gives zeros once it has passed the end.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.data, r.short = nil, true
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) number(size int) (n int) {
	for _, b := range r.take(size) {
		n = n<<8 | int(b)
	}
	return n
}

func parseClass(data []byte) (*class, error) {
	r := &reader{data: data}
	if r.number(2) != 0xCAFE || r.number(2) != 0xBABE {
		return nil, errMalformed
	}
	r.take(2)
	c := &class{version: r.number(2), declares: map[member]bool{}}
	if !c.readPool(r) {
		return nil, errMalformed
	}
	const interfaceFlag = 0x200
	c.isInterface = r.number(2)&interfaceFlag != 0
	c.name, c.parents = c.className(r.number(2)), []string{c.className(r.number(2))}
	for range r.number(2) {
		c.parents = append(c.parents, c.className(r.number(2)))
	}
	c.readMembers(r) // fields
	c.readMembers(r) // methods
	if r.short {
		return nil, errMalformed
	}
	return c, nil
}

func (c *class) readPool(r *reader) bool {
	c.pool = make([]constant, r.number(2))
	for i := 1; i < len(c.pool); i++ {
		k := &c.pool[i]
		switch k.tag = r.number(1); {
		case k.tag == textTag:
			k.text = string(r.take(r.number(2)))
		case k.tag >= len(constantSizes) || constantSizes[k.tag] == 0:
			return false
		case k.tag == handleTag:
			r.take(1)
			k.first = r.number(2)
		case k.tag == longTag || k.tag == doubleTag: // they take two places
			r.take(8)
			i++
		default:
			k.first, k.second = r.number(2), r.number(constantSizes[k.tag]-2)
		}
	}
	return true
}

func (c *class) readMembers(r *reader) {
	const nativeFlag = 0x100
	for range r.number(2) {
		flags := r.number(2)
		c.native = c.native || flags&nativeFlag != 0
		c.declares[member{c.at(r.number(2)).text, c.at(r.number(2)).text}] = true
		for range r.number(2) {
			name, attribute := c.at(r.number(2)).text, reader{data: r.take(r.number(4))}
			if name == "Code" {
				attribute.take(4)
				c.code = append(c.code, attribute.take(attribute.number(4)))
			}
		}
	}
}

func (c *class) at(index int) constant {
	if index >= len(c.pool) {
		return constant{}
	}
	return c.pool[index]
}

func (c *class) className(index int) string { return c.at(c.at(index).first).text }

// reference reads a constant that names a field or a method.
func (c *class) reference(k constant) (owner string, m member) {
	nameAndType := c.at(k.second)
	return c.className(k.first), member{c.at(nameAndType.first).text, c.at(nameAndType.second).text}
}

// instructionSizes has a digit for each opcode, sixteen to a group. A 0 stands for a size that varies.
const instructionSizes = "1111111111111111" + "2323322222111111" + "1111111111111111" + "1111112222211111" +
	"1111111111111111" + "1111111111111111" + "1111111111111111" + "1111111111111111" +
	"1111311111111111" + "1111111113333333" + "3333333332001111" + "1133333335532311" + "3311043355"

// instructionSize returns the size of the instruction at a place in a method's code, or 0 if there is none.
func instructionSize(code []byte, at int) int {
	const tableSwitch, lookupSwitch, wide, increment = 170, 171, 196, 132
	table := (at + 4) &^ 3
	word := func(n int) int { return int(int32(binary.BigEndian.Uint32(code[table+4*n:]))) }
	size := 0
	switch opcode := int(code[at]); {
	case opcode == tableSwitch && table+12 <= len(code):
		size = table - at + 12 + 4*(word(2)-word(1)+1)
	case opcode == lookupSwitch && table+8 <= len(code):
		size = table - at + 8 + 8*word(1)
	case opcode == wide && at+1 < len(code) && code[at+1] == increment:
		size = 6
	case opcode == wide:
		size = 4
	case opcode < len(instructionSizes):
		size = int(instructionSizes[opcode] - '0')
	}
	if size < 0 || at+size > len(code) {
		return 0
	}
	return size
}
