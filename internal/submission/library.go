package submission

// Library is a test framework as a build needs it.
type Library struct {
	Name     string
	Language string   // an id of the language table
	Needs    []string // patterns, of which one must match a file of this machine; {home} is the toolchain's
	Class    string   // a class by which a jar of the problem's is known to hold it
	Package  string   // Debian's name for it

	Classpath, Link []string
}
