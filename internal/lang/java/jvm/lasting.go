package jvm

import (
	"slices"
	"strings"

	"grader/internal/base/text"
)

// keepsLastingObject reports whether code could ask for the hash code of a Class or of a constant of the JDK's.
// The server notices each identity hash code that is drawn, but these may have got theirs before the run.
func (c *class) keepsLastingObject() bool {
	for _, k := range c.pool {
		if k.tag != handleTag {
			continue
		}
		if _, m := c.reference(c.at(k.first)); m.name == "getClass" {
			return true
		}
	}
	return slices.ContainsFunc(c.code, func(code []byte) bool {
		var letters []byte
		for at := 0; at < len(code); {
			size := instructionSize(code, at)
			if size == 0 {
				return true
			}
			letters = append(letters, c.letter(code[at:at+size]))
			at += size
		}
		return strings.ContainsAny(passingUses().ReplaceAllString(string(letters), "."), "CG")
	})
}

// passingUses matches the instructions that get such an object and are done with it at once.
var passingUses = text.Pattern(`[CG](aG|C)[=e]|[CG][u=]|Cav`)

// letter says what an instruction does with a lasting object: C names one, G is getClass, a loads a variable,
// = and e compare two, u uses one up, and v is Enum.valueOf. Any other is a dot.
func (c *class) letter(instruction []byte) byte {
	const ldc, ldcWide, aload, aload0, aload3, pop, same, notSame, getStatic, lastInvoke = 18, 19, 25, 42, 45, 87, 165, 166, 178, 185
	operand := reader{data: instruction[1:]}
	k := c.at(operand.number(min(len(operand.data), 2)))
	switch opcode := instruction[0]; {
	case (opcode == ldc || opcode == ldcWide) && k.tag == classTag:
		return 'C'
	case opcode == aload || opcode >= aload0 && opcode <= aload3:
		return 'a'
	case opcode == same || opcode == notSame:
		return '='
	case opcode == pop:
		return 'u'
	case opcode >= getStatic && opcode <= lastInvoke:
		return memberLetter(c.reference(k))
	}
	return '.'
}

func memberLetter(owner string, m member) byte {
	const roundingMode = "java/math/RoundingMode"
	takesLast := strings.Contains(m.descriptor, "Ljava/lang/Class;)") || strings.Contains(m.descriptor, roundingMode+";)")
	switch {
	case owner == roundingMode:
		return 'C'
	case m.name == "getClass":
		return 'G'
	case owner == "java/lang/Object" && m.name == "equals":
		return 'e'
	case owner == "java/lang/Enum" && m.name == "valueOf":
		return 'v'
	case owner == "java/lang/Class", takesLast && strings.HasPrefix(owner, "java/"):
		return 'u'
	}
	return '.'
}
