package unittest

import "cmp"

// Case is one test of a framework's, as a problem has it.
type Case struct {
	Suite *Suite `digest:"UnitTest.Suite"` // shared by the tests that may share a process
	ID    string `digest:"UnitTest.ID"`

	Loaded `digest:"UnitTest.Loaded"`
}

// Loaded is what follows from a case's files and its group, and so is in no stored key.
type Loaded struct {
	Found    Test
	Listed   bool // by a run on a solution, and not from its source
	Hidden   bool
	Prefix   string   // of its name
	Files    []string // all that the suite was read from
	Provided []string // those of them that a copy without the solutions must be told of
	Unrun    []string // the hidden tests in its source that the solution did not run
	Secrets  []string // those that students must not read
	Whole    *Suite   // before anything was cut
}

// Uncut returns the suite with its files as the problem has them.
func (c Case) Uncut() *Suite { return cmp.Or(c.Whole, c.Suite) }

// InDigest stands for the case in a problem's digest.
func (c Case) InDigest() any {
	if whole := c.Uncut(); whole != nil && whole.sum != "" {
		return []string{whole.sum, c.ID}
	}
	return Case{Suite: c.Uncut(), ID: c.ID}
}
