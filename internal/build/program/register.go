package program

// Builtin is what this package knows of a built-in language.
type Builtin struct{}

var registered = map[string]*Builtin{}

// Register adds a built-in language.
func Register(id string, l *Builtin) { registered[id] = l }
