package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Step is how much of its input a program gets each time it waits for some.
type Step uint8

// The steps. Any but AllAtOnce makes standard input a pipe.
const (
	AllAtOnce Step = iota
	ByLine
	ByWord
)

// MostWaits bounds Usage.Waits. After that many, a program gets the rest of its input at once.
const MostWaits = 1000

// Wait is a moment at which a program could do nothing until it got more input, or the end of it.
type Wait struct {
	Printed, Read int64 // bytes so far
}

// ErrCannotStep says that this system does not show what a program waits for.
var ErrCannotStep = errors.New("this system does not show when a program waits for input; that needs Linux, with " +
	"/proc/PID/syscall readable")

// readWaits reads the log that a helper kept.
func readWaits(log file) ([]Wait, error) {
	size := binary.Size(Wait{})
	data, err := log.read(int64(MostWaits * size))
	if err != nil {
		return nil, err
	}
	waits := make([]Wait, len(data)/size)
	if _, err := binary.Decode(data, binary.NativeEndian, waits); err != nil {
		return nil, fmt.Errorf("reading when a program waited: %w", err)
	}
	return waits, nil
}
