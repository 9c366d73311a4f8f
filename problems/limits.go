package problems

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

const (
	mebibyte    = 1 << 20
	longestTime = time.Hour
	longestWall = 4 * time.Hour
	largestSize = 1 << 40
)

var defaultLimits = Limits{Time: time.Second, Wall: DefaultWall(time.Second), Memory: 256 * mebibyte, Output: 8 * mebibyte}

// DefaultWall returns the wall-clock limit that goes with a CPU time limit.
func DefaultWall(cpu time.Duration) time.Duration { return 3*cpu + time.Second }

// limits applies a limits mapping to base. A new time moves the wall limit, though not below leastWall.
func limits(v yamlfile.Value, base Limits, leastWall time.Duration) Limits {
	m := v.Map(limitKeys...)
	if cpu := m.Get("time"); cpu.Present() {
		base.Time = duration(cpu, base.Time, longestTime)
		base.Wall = max(DefaultWall(base.Time), leastWall)
	}
	if wall := m.Get("wall"); wall.Present() {
		if base.Wall = duration(wall, base.Wall, longestWall); base.Wall < base.Time {
			wall.Fail("raise wall, or remove it to get 3 x time + 1s", "wall (%s) is less than time (%s)", base.Wall, base.Time)
		}
	}
	base.Memory = size(m.Get("memory"), base.Memory, mebibyte)
	base.Output = size(m.Get("output"), base.Output, 1)
	return base
}

func duration(v yamlfile.Value, fallback, most time.Duration) time.Duration {
	s, ok := v.Text()
	if !ok {
		return fallback
	}
	d, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(s), "")))
	switch {
	case err != nil:
		v.Fail("write it as 2s, 1.5s or 500ms", "%s must be a number with a unit of time, not %s", v.Name, yamlfile.Quote(s))
	case d < time.Millisecond || d > most:
		v.Fail("", "%s must be from 1ms to %.0fh, not %s", v.Name, most.Hours(), yamlfile.Quote(s))
	default:
		return d
	}
	return fallback
}

// size reads a byte count. As on other judges, MB means MiB.
func size(v yamlfile.Value, fallback, least int64) int64 {
	s, ok := v.Text()
	if !ok {
		return fallback
	}
	digits := strings.TrimRightFunc(s, unicode.IsLetter)
	n, isNumber := yamlfile.Number(strings.TrimSpace(digits))
	switch strings.ToLower(s[len(digits):]) {
	case "b":
	case "kib", "kb", "k":
		n *= 1 << 10
	case "mib", "mb", "m":
		n *= 1 << 20
	case "gib", "gb", "g":
		n *= 1 << 30
	default:
		isNumber = false
	}
	switch {
	case !isNumber:
		v.Fail("write it as 256MiB, 1GiB or 64KiB", "%s must be a number with a unit of size, not %s", v.Name, yamlfile.Quote(s))
	case n < float64(least) || n > largestSize:
		v.Fail("", "%s must be from %s to %s, not %s", v.Name, text.Size(least), text.Size(largestSize), yamlfile.Quote(s))
	default:
		return int64(n)
	}
	return fallback
}

// statedLimits tells a limit that was written from an equal one that was inherited.
type statedLimits struct{ time, wall bool }

func statedIn(m yamlfile.Map) statedLimits {
	limits := m.Get("limits").Entries()
	return statedLimits{limits.Get("time").Present(), limits.Get("wall").Present()}
}

func (l *loader) deriveTime(v yamlfile.Value) {
	m := v.Map(deriveKeys...)
	if !v.IsMap() {
		return
	}
	l.p.DeriveTime = &DerivedTime{
		Multiplier: m.Get("multiplier").Float(2, 1, 1000),
		Resolution: duration(m.Get("resolution"), time.Second, longestTime),
	}
	l.p.stated = map[string]statedLimits{"": statedIn(l.top)}
	for _, language := range l.top.Get("languages").Entries() {
		l.p.stated[language.Name] = statedIn(language.Entries())
	}
	if !slices.ContainsFunc(l.p.Submissions, isAccepted) {
		v.Fail("list one under submissions, or remove derive_time", "derive_time needs a submission with expect: AC to measure")
	}
}
