package intake

import (
	"strconv"
	"time"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/submission"
)

// Attempt is one version of a student's work: a commit, or an upload that the platform kept.
type Attempt struct {
	Name     string // a commit's whole hash, or the attempt's number
	Commit   bool
	Time     time.Time // zero when the layout does not tell
	Evidence string    // where Time comes from, as in "its committer date"
	Content  string    // the same for two attempts only if their files are; empty when that is not known
	Notes    []string  // what was done to its files
	// Read returns its files, and is safe for concurrent use. A *submission.UnusableError is about this attempt; any other error is ours.
	Read func() ([]submission.File, error)
}

// Upload makes an attempt of what was added to a submission of its own: the files, the notes and any problem.
// The Time and Origin of that must be set, as far as they are known.
func Upload(number int, work *Submission, evidence string) Attempt {
	work.check()
	read := func() ([]submission.File, error) {
		if work.Problem != "" {
			return nil, &submission.UnusableError{Reason: text.OneLine(work.Problem)}
		}
		return work.readListed()
	}
	return Attempt{Name: strconv.Itoa(number), Time: work.Time, Evidence: evidence, Notes: lists.Map(work.Notes, text.OneLine), Read: read}
}

// Offer gives the submission its attempts, oldest first, in place of listed files. It stands for the last of them.
func (s *Submission) Offer(attempts []Attempt) {
	if s.Attempts = attempts; len(attempts) > 0 {
		s.Time = attempts[len(attempts)-1].Time
	}
}

// At returns the submission as it was at one of its attempts.
func (s *Submission) At(attempt int) *Submission {
	then := s.Copy()
	then.Offer(s.Attempts[:attempt+1])
	then.Notes = append(then.Notes, s.Attempts[attempt].Notes...)
	return then
}
