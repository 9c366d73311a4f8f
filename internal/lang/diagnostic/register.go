package diagnostic

// Format is what this package knows of a built-in language.
type Format struct{}

var registered = map[string]*Format{}

// Register adds a built-in language.
func Register(id string, l *Format) { registered[id] = l }
