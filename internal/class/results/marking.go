package results

// Mark is a part of the grade that staff give.
type Mark struct {
	// Name is its column in a file of marks: "style", or "maze.style" for one problem of several.
	Name    string  `json:"name"`
	Max     float64 `json:"max"`
	Problem string  `json:"problem,omitempty"` // empty for a mark of the whole assignment
}

// The columns of a file of marks, besides one for each Mark. The page writes them in
// the order student, the marks, comment, work. An empty cell says nothing.
const (
	StudentColumn = "student"
	CommentColumn = "comment"
	WorkColumn    = "work" // Marking.Work as it was when the row was marked
)

// Marking is what staff said of one student's work.
type Marking struct {
	// Work is a short digest of the contents of the student's files. It is empty when nothing was handed in.
	Work    string             `json:"work,omitempty"`
	Marks   map[string]float64 `json:"marks,omitempty"`   // by Mark.Name; only those that were given
	Comment string             `json:"comment,omitempty"` // for the student; it may have several lines
	// MarkedWork is the Work that the marks were given for, when that is no longer the student's. They still count.
	MarkedWork string `json:"marked_work,omitempty"`
	// Outdated names those marks, and CommentColumn for the comment.
	Outdated []string `json:"outdated,omitempty"`
	// Unmarked names the marks that the grade is held for.
	Unmarked []string `json:"unmarked,omitempty"`
}

// NoWork stands for Work where that must be named though nothing was handed in.
const NoWork = "none"

// The most text that is kept of what a student handed in.
const (
	MostCode    = 128 << 10 // bytes of one file that may be code
	MostText    = 16 << 10  // of another file, such as a README or data
	MostSources = 512 << 10 // of all the files for one problem; code comes first
)

// Source is one file that a student handed in.
type Source struct {
	// Path is the name that build logs and advice use: archives are unpacked, and a wrapping folder is taken off.
	Path string `json:"path"`
	Size int    `json:"size"` // in bytes, as handed in
	// Text is the file as UTF-8 with LF line ends, or as many of its first lines as the limits allow.
	Text string `json:"text,omitempty"`
	// LeftOut says in words what Text lacks, such as "it is not text". It is empty for a whole file.
	LeftOut string `json:"left_out,omitempty"`
}
