package calls

import (
	"maps"
	"regexp"
	"slices"

	"grader/internal/base/text"
	"grader/internal/submission"
)

// Language is what calls need to know of one. Define, Drive and Declare are always there.
type Language struct {
	Define  func(f *File) []Definition         // finds the functions of a file
	Drive   func(w *Work) submission.Harnessed // adds the driver to a submission
	Declare func(f Function) string            // writes a signature as a student would

	// MayDefine reports whether token i, which is outside every known function, may define a name in a form that Define does not know.
	// A language needs it if it uses MissingReply or LastReply.
	MayDefine func(f *File, i int, name string) bool
	// SetsVariable reports whether the name at i is a top-level variable. It is for a driver that can see whether that holds a function.
	SetsVariable func(f *File, i int) bool

	// Accidents are the exceptions for a misspelt name, a recursion without end or unwritten code.
	Accidents []string
	// Misuses are exceptions that are accidents only when their message matches MisuseMessage.
	Misuses       []string
	MisuseMessage func() *regexp.Regexp

	// Constants are its words for true, false and null, where they differ.
	Constants map[string]string

	// Code is set when the driver can run any code in the language as a call.
	Code *Code
}

// Code describes calls that are code, and need no signature.
type Code struct {
	Name        string                     // of the language, for messages
	CalledNames func(code string) []string // lists the functions that the code calls
}

var languages = map[string]*Language{}

// Register adds a built-in language.
func Register(id string, l *Language) { languages[id] = l }

// Declare writes a signature as a student would in a language, or returns "" for one that has no driver.
func Declare(id string, f Function) string {
	if l := languages[id]; l != nil {
		return l.Declare(f)
	}
	return ""
}

// TakesCode reports whether a problem allows only one language, in which a call may be any code.
func TakesCode(allow []string) bool {
	return len(allow) == 1 && languages[allow[0]] != nil && languages[allow[0]].Code != nil
}

func takingCode() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(languages)), func(id string) bool { return languages[id].Code == nil })
}

// CodeHint ends a hint on signatures with the ways to do without them.
func CodeHint() (hint string) {
	for _, id := range takingCode() {
		hint += ", or allow: [" + id + "] to call any " + languages[id].Code.Name
	}
	return hint
}

// CalledNames lists the names that a call's text calls.
func CalledNames(code string) (names []string) {
	for _, id := range takingCode() {
		names = append(names, languages[id].Code.CalledNames(code)...)
	}
	return names
}

var constantOrString = text.Pattern(`"(?:\\.|[^"…])*["…]|'[^']*'|\b(?:true|false|null)\b`)

// InWordsOf spells the constants in a message about values as a language does.
func InWordsOf(id, message string) string {
	return constantOrString().ReplaceAllStringFunc(message, func(word string) string {
		if l := languages[id]; l != nil && l.Constants[word] != "" {
			return l.Constants[word]
		}
		return word
	})
}
