package calls

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
	"time"
)

// Step is a part of a run that a driver announces before it starts: a top-level statement, the call, or its own work.
type Step struct {
	Name      string        // FILE:LINE:COLUMN, "request", "call" or "reply"
	CPU, Wall time.Duration // spent before it
}

// IsDrivers reports whether the step's time is none of the student's.
func (s Step) IsDrivers() bool { return s.Name == "request" || s.Name == "reply" }

// Statement returns the place of a top-level statement. Of any other step the line is 0.
func (s Step) Statement() (file string, line int) {
	parts := strings.Split(s.Name, ":")
	if len(parts) < 3 {
		return "", 0
	}
	line, _ = strconv.Atoi(parts[len(parts)-2])
	return strings.Join(parts[:len(parts)-2], ":"), line
}

// ReadSteps reads the steps that a driver wrote, and returns what follows them.
func ReadSteps(data []byte) (steps []Step, reply []byte) {
	for bytes.HasPrefix(data, []byte("t3 ")) {
		v, err := decode(&data, 0)
		if err != nil {
			return steps, nil
		}
		parts := v.(Tuple)
		name, _ := parts[0].(string)
		steps = append(steps, Step{name, nanoseconds(parts[1]), nanoseconds(parts[2])})
	}
	return steps, data
}

func nanoseconds(v Value) time.Duration {
	if n, ok := v.(*big.Int); ok {
		return min(max(time.Duration(n.Int64()), 0), 24*time.Hour)
	}
	return 0
}
