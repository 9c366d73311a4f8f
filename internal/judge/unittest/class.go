package unittest

import "slices"

// Class is a class of tests.
type Class struct {
	Scope, Name string
	Bases       []string
	Members     []Member
	Idle        bool // it is abstract or turned off, so that only its heirs run its tests
}

// Member is a method, and the tests that it stands for. One with none may still hide an inherited one.
type Member struct {
	Name  string
	Tests func(heir *Class) []Test
}

// Lineage returns a class and those of known that it inherits from, the nearest first.
func (c *Class) Lineage(known []*Class) []*Class {
	all := []*Class{c}
	for i := 0; i < len(all); i++ {
		for _, other := range known {
			if slices.Contains(all[i].Bases, other.Name) && !slices.Contains(all, other) {
				all = append(all, other)
			}
		}
	}
	return all
}

// Tests lists the class's own tests, and then those that it inherits.
func (c *Class) Tests(known []*Class) (tests []Test) {
	hidden := map[string]bool{}
	for _, each := range c.Lineage(known) {
		for _, m := range each.Members {
			if !hidden[m.Name] && m.Tests != nil {
				tests = append(tests, m.Tests(c)...)
			}
		}
		for _, m := range each.Members {
			hidden[m.Name] = true
		}
	}
	return tests
}
