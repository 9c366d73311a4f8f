package jury

// IsFunctionCall reports whether the test calls one function, and not the whole program.
func (t *Test) IsFunctionCall() bool { return t.Traits().Values }

// Printed is the program's standard output.
func (o Outcome) Printed(t *Test) []byte { return t.Kind().Printed(o) }
