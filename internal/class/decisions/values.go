package decisions

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"grader/internal/results"
	"grader/internal/text"
	"grader/internal/yamlfile"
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
	case !valid || value < 0 || value > maxPoints || percent && value > 100:
		v.Fail("write a percentage such as 10%, or a number of points", "%s cannot be %s", v.Name, yamlfile.Quote(written))
	case value > 0 && value < 1 && !percent && !named:
		v.Fail("write "+results.Number(value*100)+"% or "+written+" points", "%s could be a share or points", written)
	}
	return Amount{value, percent}
}

var spanPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(\d{1,4}(?:\.\d+)?)\s*(days?|d|hours?|h|minutes?|mins?|m|seconds?|s)\s*`)
})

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

// Moment is a deadline. One that gives only a day or a minute lasts to the end of it.
type Moment struct {
	Last    time.Time // the last second that is on time, as if in UTC when there is no zone
	Written string
}

func (r reader) moment(v yamlfile.Value) *Moment {
	written, ok := v.Text()
	if !ok {
		return nil
	}
	last, zoned, valid := parseMoment(written)
	switch {
	case !valid:
		v.Fail("write year, month, day and a 24-hour time: 2027-03-01 23:59 +09:00", "%s cannot be %s", v.Name, yamlfile.Quote(written))
	case r.zoned && !zoned:
		v.Fail("add its offset from UTC: 2027-03-01 23:59 +09:00", "%s has no time zone, and the times in this download have one", v.Name)
	case !r.zoned: // the download's times are those of the course's own clock
		_, offset := last.Zone()
		last = last.Add(time.Duration(offset) * time.Second).UTC()
	}
	return &Moment{Last: last, Written: strings.TrimSpace(written)}
}

func parseMoment(s string) (last time.Time, zoned, ok bool) {
	s = strings.Join(strings.Fields(strings.ToUpper(s)), " ")
	s = strings.NewReplacer(" UTC", "Z", "UTC", "Z", " Z", "Z", " +", "+", " -", "-", "T", " ", "/", "-").Replace(s)
	for clock, length := range map[string]time.Duration{"": day, " 15:04": time.Minute, " 15:04:05": time.Second} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if start, err := time.ParseInLocation("2006-1-2"+clock+zone, s, time.UTC); err == nil {
				return start.Add(length - time.Second), zone != "", true
			}
		}
	}
	return time.Time{}, false, false
}
