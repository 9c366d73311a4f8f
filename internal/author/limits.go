package author

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"grader/internal/base/text"
	"grader/runner"
)

// margin is how many times its slowest accepted run a suggested limit allows.
const margin = 3

// limits warns of an accepted submission within a factor of two of a limit: on a slower machine it might fail.
func (v *verifier) limits() {
	var findings []*Finding
	byLanguage := map[string]Headroom{}
	for _, t := range v.report.Submissions {
		if !slices.Equal(t.Expect, []string{string(runner.AC)}) || len(t.Permit) > 0 || t.CPUMillis == 0 {
			continue
		}
		limits := v.Jury.Limits(t.Language)
		h := byLanguage[t.Language]
		h.Language, h.Limit = t.Language, Budget{limits.Time.Milliseconds(), limits.Memory >> 10}
		h.CPUMillis, h.MemoryKiB = max(h.CPUMillis, t.CPUMillis), max(h.MemoryKiB, t.MemoryKiB)
		byLanguage[t.Language] = h
		warn := func(used, limit string) {
			findings = append(findings, &Finding{Status: Warning, Message: fmt.Sprintf("%s uses %s of its %s", t.Path, used, limit)})
		}
		if 2*t.CPUMillis > float64(h.Limit.TimeMillis) {
			warn(seconds(t.CPUMillis), seconds(float64(h.Limit.TimeMillis)))
		}
		if 2*t.MemoryKiB > h.Limit.MemoryKiB {
			warn(text.Size(t.MemoryKiB<<10), text.Size(limits.Memory))
		}
	}
	for _, h := range byLanguage {
		h.Suggested = h.suggestion()
		v.report.Limits = append(v.report.Limits, h)
	}
	slices.SortFunc(v.report.Limits, func(a, b Headroom) int { return cmp.Compare(a.Language, b.Language) })
	if len(byLanguage) > 0 {
		v.report.add("limits", "accepted submissions use under half of each",
			"an accepted submission is within a factor of two of a limit", findings...)
	}
}

// suggestion never goes below a second, unless the problem does, nor lowers the memory.
func (h Headroom) suggestion() Budget {
	wanted, step := margin*h.CPUMillis, 500.0
	if wanted < 1000 {
		step = 100
	}
	b := Budget{max(int64(math.Ceil(wanted/step)*step), min(h.Limit.TimeMillis, time.Second.Milliseconds())), h.Limit.MemoryKiB}
	for b.MemoryKiB < 2*h.MemoryKiB {
		b.MemoryKiB *= 2
	}
	return b
}

// seconds writes milliseconds as "0.25 s" or "2 s".
func seconds(millis float64) string { return fmt.Sprintf("%g s", math.Ceil(millis/10)/100) }
