package syntax

var registered = map[string]*Language{}

// Register adds a built-in language.
func Register(id string, l *Language) { registered[id] = l }
