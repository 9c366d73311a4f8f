package outdir

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"runtime"
	"slices"

	quickjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
	"grader/internal/base/parallel"
)

const (
	receiptFile = private + "/receipt.json"
	entriesFile = private + "/entries.json"
)

// receipt is a run's note to the next one. It holds only while the store is as that run left it.
type receipt struct {
	Note    json.RawMessage `json:"note"`
	Entries string          `json:"entries"` // the digest of their file
	Seal    string          `json:"seal"`
}

func (d *Dir) seal(r receipt) string {
	return digest.Of(r.Note, r.Entries, d.written, digestOf(d.StorePath()))
}

// LeaveReceipt follows Commit. The entries may be large, and so are read apart.
// A receipt only saves time, so one that cannot be written is no error.
func (d *Dir) LeaveReceipt(note, entries any) {
	data, err := json.Marshal(note)
	if err != nil || d.writeEntries(entries) != nil {
		return
	}
	r := receipt{Note: data, Entries: digestOf(d.Path(entriesFile))}
	r.Seal = d.seal(r)
	if data, err = json.Marshal(r); err == nil {
		_ = atomicfile.Write(d.Path(receiptFile), data, 0o600)
	}
}

func (d *Dir) writeEntries(entries any) error {
	file, err := os.OpenFile(d.Path(entriesFile), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(quickjson.MarshalWrite(file, entries, jsontext.AllowInvalidUTF8(true)), file.Close())
}

// ReadReceipt fills in the note of the last receipt, and reports whether there is one that holds.
func (d *Dir) ReadReceipt(note any) bool {
	var r receipt
	data, err := os.ReadFile(d.Path(receiptFile))
	if err != nil || json.Unmarshal(data, &r) != nil || r.Seal != d.seal(r) {
		return false
	}
	d.entries = r.Entries
	return json.Unmarshal(r.Note, note) == nil
}

// ReadEntries does the same for its entries, after ReadReceipt.
func (d *Dir) ReadEntries(entries any) bool {
	data, err := os.ReadFile(d.Path(entriesFile))
	return err == nil && digest.Bytes(data) == d.entries && quickjson.Unmarshal(data, entries) == nil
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
