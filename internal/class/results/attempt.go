package results

// Attempt says which commit, or which of several uploads, was graded. Its time is the student's Submitted.
type Attempt struct {
	Commit   string `json:"commit,omitempty"`
	Number   int    `json:"number,omitempty"`
	Evidence string `json:"evidence,omitempty"` // for its time
	// Summary says so in words, and names a better attempt that did not count. It is among the student's Notes too.
	Summary string `json:"summary"`
}
