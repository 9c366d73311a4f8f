package decisions

import (
	"strings"
	"time"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/results"
)

const day = 24 * time.Hour

// Amount is a number of points, or a percentage.
type Amount struct {
	Value   float64
	Percent bool
}

func (a Amount) of(base float64) float64 {
	if a.Percent {
		return base * a.Value / 100
	}
	return a.Value
}

func readAmount(v yamlfile.Value) Amount {
	written, ok := v.Text()
	number, percent := strings.CutSuffix(strings.TrimSpace(written), "%")
	number, named := strings.CutSuffix(strings.TrimSuffix(number, "s"), "point")
	value, valid := yamlfile.Number(strings.TrimSpace(number))
	switch {
	case !ok:
	case !valid, value < 0, value > maxPoints, percent && value > 100:
		v.Fail("write a percentage such as 10%, or a number of points", "%s cannot be %s", v.Name, yamlfile.Quote(written))
	case value > 0 && value < 1 && !percent && !named:
		v.Fail("write "+results.Number(value*100)+"% or "+written+" points", "%s could be a share or points", written)
	}
	return Amount{value, percent}
}

var spanPart = text.Pattern(`^\s*(\d{1,4}(?:\.\d+)?)\s*(days?|d|hours?|h|minutes?|mins?|m|seconds?|s)\s*`)

// parseSpan reads "2d", "1d 12h", "90 minutes" and "0".
func parseSpan(s string) (span time.Duration, ok bool) {
	units := map[byte]time.Duration{'d': day, 'h': time.Hour, 'm': time.Minute, 's': time.Second}
	for s = strings.ToLower(s); s != ""; ok = true {
		part := spanPart().FindStringSubmatch(s)
		if part == nil || span > 10000*day {
			return 0, s == "0" && !ok
		}
		count, _ := yamlfile.Number(part[1])
		span, s = span+time.Duration(count*float64(units[part[2][0]])), s[len(part[0]):]
	}
	return span, ok
}

func readSpan(v yamlfile.Value) time.Duration {
	written, present := v.Text()
	span, ok := parseSpan(written)
	if present && !ok {
		v.Fail("write a number and a unit: 15m, 3h, 2d", "%s cannot be %s", v.Name, yamlfile.Quote(written))
	}
	return span
}

// spanWords rounds up to the minute: "1 day 2 hours".
func spanWords(span time.Duration) string {
	span = (span + time.Minute - 1).Truncate(time.Minute)
	var words []string
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"day", day}, {"hour", time.Hour}, {"minute", time.Minute}} {
		if count := int(span / unit.size); count > 0 {
			words, span = append(words, text.Count(count, unit.name)), span%unit.size
		}
	}
	return strings.Join(words, " ")
}
