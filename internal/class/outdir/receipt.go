package outdir

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"runtime"
	"slices"

	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
	"grader/internal/base/parallel"
)

const receiptFile = private + "/receipt.json"

// receipt is a run's note to the next one. It holds only while the store is as that run left it.
type receipt struct {
	Note json.RawMessage `json:"note"`
	Seal string          `json:"seal"`
}

func (d *Dir) seal(note json.RawMessage) string {
	return digest.Of(note, d.written, digestOf(d.StorePath()))
}

// LeaveReceipt follows Commit. A receipt only saves time, so one that cannot be written is no error.
func (d *Dir) LeaveReceipt(note any) {
	data, err := json.Marshal(note)
	if err != nil {
		return
	}
	if data, err = json.Marshal(receipt{data, d.seal(data)}); err == nil {
		_ = atomicfile.Write(d.Path(receiptFile), data, 0o600)
	}
}

// ReadReceipt fills in the note of the last receipt, and reports whether there is one that holds.
func (d *Dir) ReadReceipt(note any) bool {
	var r receipt
	data, err := os.ReadFile(d.Path(receiptFile))
	return err == nil && json.Unmarshal(data, &r) == nil && r.Seal == d.seal(r.Note) && json.Unmarshal(r.Note, note) == nil
}

// IsAsWritten reports whether every report still has the content that we gave it.
func (d *Dir) IsAsWritten(ctx context.Context) bool {
	names := slices.Sorted(maps.Keys(d.written))
	slices.Reverse(names) // results.json, the largest, starts first
	return parallel.Try(ctx, runtime.GOMAXPROCS(0), len(names), func(_ context.Context, i int) error {
		if !slices.Equal(d.written[names[i]], []string{digestOf(d.Path(names[i]))}) {
			return errors.New("changed")
		}
		return nil
	}) == nil
}

// DropReceipt comes before a run changes anything.
func (d *Dir) DropReceipt() error {
	if err := os.Remove(d.Path(receiptFile)); !errors.Is(err, os.ErrNotExist) {
		return atomicfile.CannotWrite(d.Path(receiptFile), err)
	}
	return nil
}
