package submission

// Runner is the side of a test framework that is the same for every submission, and so is compiled once.
type Runner struct {
	Driver File   // its source
	Files  []File // what that includes
	Header string // C++: the one of Files that the tests start with, which is precompiled
	Shared bool   // C++: it is large, and so is made a shared library
	Link   []string
	Flags  []string // what the teacher's build files ask of the compiler

	Module string // Rust: the file whose module holds the tests
	Doubts string // Rust: the rows of an array of the tricks that the source shows
}
