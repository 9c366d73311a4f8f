package submission

// Harnessed is a submission with the code that drives it.
type Harnessed struct {
	Files []File   // added, or in place of the student's
	Entry string   // the file to start from
	Uses  []string // the student's files that the entry loads without naming them in an import
	Work  string   // the student's file that it is mostly about
	Found int      // how much of what the harness looks for is there
}
