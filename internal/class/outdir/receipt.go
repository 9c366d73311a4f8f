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

// Receipt is a run's note to the next one. It holds only while the reports and the store are as that run left them.
type Receipt struct {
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
	if data, err = json.Marshal(Receipt{data, d.seal(data)}); err == nil {
		_ = atomicfile.Write(d.Path(receiptFile), data, 0o600)
	}
}

// ReadReceipt fills in the note of the last receipt, which may no longer hold. It returns nil if there is none.
func (d *Dir) ReadReceipt(note any) *Receipt {
	var r Receipt
	data, err := os.ReadFile(d.Path(receiptFile))
	if err != nil || json.Unmarshal(data, &r) != nil || json.Unmarshal(r.Note, note) != nil {
		return nil
	}
	return &r
}

// Holds reports whether the store and every report still have the content that a receipt was left for.
func (d *Dir) Holds(ctx context.Context, r *Receipt) bool {
	names := slices.Sorted(maps.Keys(d.written))
	slices.Reverse(names) // results.json, the largest, starts first
	return r.Seal == d.seal(r.Note) && parallel.Try(ctx, runtime.GOMAXPROCS(0), len(names), func(_ context.Context, i int) error {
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
