package results

// Similar is what the search for similar work needs besides the students' own files.
type Similar struct {
	Off     bool    `json:"off,omitempty"`
	Starter []Given `json:"starter,omitempty"`
	Known   []Given `json:"known,omitempty"`
}

// Given is code that is not a student's: what they were given, or a source that they could have copied.
type Given struct {
	Name    string   `json:"name"`
	Problem string   `json:"problem,omitempty"` // empty for every problem
	Sources []Source `json:"sources"`
}
