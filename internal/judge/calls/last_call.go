package calls

import (
	"reflect"
	"strings"
	"sync/atomic"
)

// longCall is the size from which reading a call costs more than starting a program.
const longCall = 64 << 10

type parsedCall struct {
	rules   Rules
	written string
	call    Call
}

// lastLong is the latest long call. Loading a case, running it and evaluating it each read its call.
var lastLong atomic.Pointer[parsedCall]

// Parse reads a call, and fits its arguments to the function's types. The caller must not change them.
func (r Rules) Parse(written string) (Call, error) {
	written = strings.TrimSpace(written)
	last := lastLong.Load()
	if last != nil && last.written == written && last.rules.AnyCode == r.AnyCode && reflect.DeepEqual(last.rules.Functions, r.Functions) {
		return last.call, nil
	}
	call, err := r.parse(written)
	if err == nil && call.Function != nil && len(written) >= longCall {
		lastLong.Store(&parsedCall{r, written, call})
	}
	return call, err
}
