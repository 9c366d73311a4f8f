package advice

import (
	"strconv"

	"grader/internal/judge/jury"
)

// endings explains programs that did not end well, though nothing was thrown.
func (s *Study) endings(seen Findings) (found []Advice) {
	right := Where(s.Failed, func(c *Case) bool { return c.Right || seen.Right && c == &s.Cases[s.toExamine()] })
	if len(right) > 0 {
		found = s.rightButEnded(right)
	}
	for _, c := range s.Failed {
		if at := s.exitsWith(c); at != Nowhere {
			return append(found, at.Say("exit-status",
				"in case %s the program ends here with status %d, and any status but 0 counts as a failure", c.Name, c.ExitCode)...)
		}
	}
	return found
}

func (s *Study) rightButEnded(right []*Case) []Advice {
	c := right[0]
	right = Where(right, func(other *Case) bool { return other.Verdict == c.Verdict && other.Signal == c.Signal })
	switch {
	case c.Verdict == jury.TLE:
		return Nowhere.Say("right-output", "the output is right %s, but the program does not end in time after printing it", s.Among(right))
	case c.Verdict != jury.RE || c.Signal != "" || s.Innermost(c.Stderr) != Nowhere:
		return Nowhere.Say("right-output", "the output is right %s, but the program crashes after printing it", s.Among(right))
	}
	cure := "It must end with status 0"
	if s.Language.ReturnsStatus != nil {
		cure = "The status is what main returns, and it must be 0"
	}
	return s.exitsWith(c).Say("exit-status", "the output is right %s, but the program exited with status %d. %s", s.Among(right),
		c.ExitCode, cure)
}

// exitsWith finds the one statement that gives a case's exit status.
func (s *Study) exitsWith(c *Case) Place {
	mayHaveThrown := c.Stderr != "" && c.ExitCode == 1
	if c.Verdict != jury.RE || c.Signal != "" || c.ExitCode == 0 || mayHaveThrown {
		return Nowhere
	}
	return OnlyPlace(s.Find(func(at Cursor) bool {
		returnsStatus := s.Language.ReturnsStatus != nil && s.Language.ReturnsStatus(at)
		if !at.Calls("exit", "Exit", "quit") && !returnsStatus {
			return false
		}
		value := at.Index + 1
		if at.Near(1).Is("(") {
			value++
		}
		return at.Tokens.Get(value).Text == strconv.Itoa(c.ExitCode) && at.Tokens.Get(value+1).Is(")", ";")
	}))
}
