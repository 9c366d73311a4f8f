package prompt

import (
	"bytes"

	"grader/internal/sandbox"
)

// Transcript is what a terminal would show of a run that got a line at each wait: the output, with each line where it was typed.
func Transcript(output, input []byte, waits []sandbox.Wait) (shown []byte) {
	from := 0
	for _, wait := range waits {
		to := max(from, min(int(wait.Printed), len(output)))
		typed := input[min(int(wait.Read), len(input)):]
		if end := bytes.IndexByte(typed, '\n'); end >= 0 {
			typed = typed[:end]
		} else if len(typed) == 0 { // the end of the input shows nothing
			continue
		}
		shown = append(append(append(shown, output[from:to]...), typed...), '\n')
		from = to
	}
	return append(shown, output[from:]...)
}
