package calls

// Language is what this package knows of a built-in language.
type Language struct{}

var registered = map[string]*Language{}

// Register adds a built-in language.
func Register(id string, l *Language) { registered[id] = l }
