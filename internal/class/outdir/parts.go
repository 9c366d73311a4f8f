package outdir

import (
	"bytes"
	"os"

	"grader/internal/base/digest"
)

const partsFolder = private + "/parts"

// Remember returns the part of a report that the last run made under this key, or else makes it and keeps it for the next.
func (d *Dir) Remember(key string, build func() ([]byte, error)) ([]byte, error) {
	d.mu.Lock()
	d.parts[key] = true
	d.mu.Unlock()
	path := d.Path(partsFolder + "/" + key)
	kept, _ := os.ReadFile(path) // there may be none
	if sum, data, _ := bytes.Cut(kept, []byte("\n")); string(sum) == digest.Bytes(data) {
		return data, nil
	}
	data, err := build()
	if err == nil && os.MkdirAll(d.Path(partsFolder), 0o700) == nil {
		_ = os.WriteFile(path, append([]byte(digest.Bytes(data)+"\n"), data...), 0o600) // it only saves time
	}
	return data, err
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
