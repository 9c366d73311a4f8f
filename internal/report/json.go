package report

import (
	"bytes"
	"encoding/json"
	"slices"

	"grader/internal/base/text"
	"grader/runner"
)

// jsonCase tells a measurement of zero from one that is withheld or was never made.
type jsonCase struct {
	Name       string         `json:"name"`
	Group      string         `json:"group"`
	Verdict    runner.Verdict `json:"verdict"`
	CPUMillis  *float64       `json:"cpu_ms,omitempty"`
	WallMillis *float64       `json:"wall_ms,omitempty"`
	MemoryKiB  *int64         `json:"memory_kib,omitempty"`
	*runner.CaseResult
}

func (v *view) json() ([]byte, error) {
	result := *v.Result
	result.Hints = append([]string{}, result.Hints...) // [] and never null
	result.Groups = append([]runner.GroupResult{}, result.Groups...)
	result.Cases = []runner.CaseResult{}
	var parts []jsonPart
	for _, part := range result.Parts {
		parts = append(parts, jsonPart{Part: part})
	}
	head, err := encodeJSON(struct {
		runner.Result
		Parts []jsonPart `json:"problems,omitempty"`
	}{result, parts})
	if err != nil || len(v.all.cases) == 0 {
		return head, err
	}
	// A case takes one line, which is shorter to read and several times quicker to write than indenting.
	const slot = "\n  \"cases\": ["
	before, after, _ := bytes.Cut(head, []byte(slot))
	out := bytes.NewBuffer(slices.Concat(before, []byte(slot)))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, c := range v.all.cases {
		entry := jsonCase{Name: c.Name, Group: c.Group, Verdict: c.Verdict, CaseResult: c}
		if !v.redacted(c) && wasRun(c) {
			entry.CPUMillis, entry.WallMillis, entry.MemoryKiB = &c.CPUMillis, &c.WallMillis, &c.MemoryKiB
		}
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
		out.Truncate(out.Len() - 1) // the encoder's own line break
	}
	out.WriteString("\n  ")
	out.Write(after)
	return inertJSON(out.Bytes()), nil
}

// wasRun is also false for a judge error that came before the run.
func wasRun(c *runner.CaseResult) bool {
	return !skipped(c) && (c.Verdict != runner.JE || c.WallMillis > 0)
}

func encodeJSON(value any) ([]byte, error) {
	data, err := text.JSON(value, "  ")
	if err != nil {
		return nil, err
	}
	return inertJSON(append(data, '\n')), nil
}

// inertJSON is Inert for JSON, in which an escape leaves the string the same.
func inertJSON(data []byte) []byte {
	if !bytes.Contains(data, []byte("##[")) {
		return data
	}
	return bytes.ReplaceAll(data, []byte("##["), []byte(`##\u005b`))
}
