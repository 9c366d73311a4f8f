package intake

// Origin is the entry of the download that a submission came from. The members of a team have the same one.
func (s *Submission) Origin() string { return s.source }
