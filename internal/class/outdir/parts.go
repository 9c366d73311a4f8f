package outdir

import (
	"math"
	"os"

	"grader/internal/base/memo"
)

const partsFolder = private + "/parts"

// Remember returns the part of a report that the last run made under this key, or else makes it and keeps it for the next.
func (d *Dir) Remember(key string, build func() ([]byte, error)) ([]byte, error) {
	d.mu.Lock()
	d.parts[key] = true
	d.mu.Unlock()
	kept := memo.Disk{Dir: d.Path(partsFolder), Limit: math.MaxInt64} // dropOldParts bounds it
	return kept.Get(key, build)
}

// dropOldParts removes the parts that this run did not ask for.
func (d *Dir) dropOldParts() {
	entries, _ := os.ReadDir(d.Path(partsFolder))
	for _, entry := range entries {
		if !d.parts[entry.Name()] {
			_ = os.Remove(d.Path(partsFolder + "/" + entry.Name()))
		}
	}
}
