package results

// Mark is a part of the grade that staff give.
type Mark struct {
	// Name is its column in a file of marks: "style", or "maze.style" for one problem of several.
	Name    string  `json:"name"`
	Max     float64 `json:"max"`
	Problem string  `json:"problem,omitempty"` // empty for a mark of the whole assignment
	Min     float64 `json:"min,omitempty"`     // 0, or less for a mark that can take points off
	Bonus   bool    `json:"bonus,omitempty"`   // Max is no part of the grade's maximum
}

// Counted is what the mark adds to the grade's maximum.
func (m Mark) Counted() float64 {
	if m.Bonus {
		return 0
	}
	return m.Max
}

// Range is the values that it may have, in words.
func (m Mark) Range() string { return "from " + Number(m.Min) + " to " + Number(m.Max) }

// Optional reports whether a student can have full marks without it: it is a bonus, or only takes points off.
func (m Mark) Optional() bool { return m.Counted() == 0 }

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
	// Outdated names those marks, CommentColumn for the comment, and remarks by their MarkCell.Field.
	Outdated []string `json:"outdated,omitempty"`
	// Unmarked names the marks that the grade is held for.
	Unmarked []string `json:"unmarked,omitempty"`
	Remarks  []Remark `json:"remarks,omitempty"`
	// Conflicts says what markers disagree on, which holds the grade.
	Conflicts []string `json:"conflicts,omitempty"`
	Disputed  []string `json:"-"` // their fields
}

// Remark is a text that any number of students may have, as one of them has it.
type Remark struct {
	ID     string  `json:"id"`
	Text   string  `json:"text"`
	Points float64 `json:"points,omitempty"` // added once, however many places it has
	At     []Place `json:"at,omitempty"`
}

// Place is a line of a student's file.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Code string `json:"code,omitempty"` // empty when the work has changed since
}

// RemarkPoints is what the remarks add to the score. It is usually negative.
func (m *Marking) RemarkPoints() (sum float64) {
	for _, remark := range m.Remarks {
		sum += remark.Points
	}
	return sum
}

// MarkCell is one thing that staff type, with its history.
type MarkCell struct {
	Student string `json:"student,omitempty"` // empty for a remark's text and points
	// Field is a Mark.Name, CommentColumn, or a remark's ID after "remark:", "text:" or "points:".
	Field string `json:"field"`
	// Versions are those that no change has replaced, in order of ID. If their values differ, that is a conflict.
	Versions []MarkVersion `json:"versions"`
	Past     []string      `json:"past,omitempty"` // the IDs of those that were replaced
}

// MarkVersion is a value of a MarkCell.
type MarkVersion struct {
	ID    string   `json:"id"`
	Value string   `json:"value"`           // exactly as typed; empty when it was removed
	Works []string `json:"works,omitempty"` // each Marking.Work that it was given or confirmed for
	// Source stands for the file in which it was typed, unless the page wrote it.
	Source string `json:"source,omitempty"`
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
