package decisions

import (
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zoneinfo

	"grader/internal/base/yamlfile"
)

// Moment is a deadline. One that gives only a day or a minute lasts to the end of it.
type Moment struct {
	Last    time.Time // the last second that is on time, in its zone; as if in UTC when there is none
	Written string
}

// moment reads a time. One without a zone is in the zone that due names, if it does.
func (r *reader) moment(v yamlfile.Value) *Moment {
	written, ok := v.Text()
	if !ok {
		return nil
	}
	clock, zone, err := cutZone(written)
	last, zoned, valid := parseMoment(clock)
	switch {
	case err != nil:
		v.Fail("name it as the time zone database does: America/New_York, Europe/Berlin, Asia/Seoul", "%s has an %v", v.Name, err)
	case !valid || zoned && zone != nil:
		v.Fail("write year, month, day and a 24-hour time: 2027-03-01 23:59 Asia/Seoul", "%s cannot be %s", v.Name, yamlfile.Quote(written))
	case !r.zoned: // the download's times are those of the course's own clock
		last = onClock(last, time.UTC)
	case zoned:
	case zone == nil && r.zone == nil:
		v.Fail("add its name, or its offset from UTC: 2027-03-01 23:59 Asia/Seoul",
			"%s has no time zone, and the times in this download have one", v.Name)
	default:
		if zone == nil {
			zone = r.zone
		} else if v.Name == "due" {
			r.zone = zone
		}
		shown := last
		if last = onClock(shown, zone); !onClock(last, time.UTC).Equal(shown) {
			v.Fail("choose a time before or after the change", "%s does not exist, as the clocks go forward then", yamlfile.Quote(written))
		}
	}
	return &Moment{Last: last, Written: strings.TrimSpace(written)}
}

// cutZone takes a name such as America/New_York off the end of a time.
func cutZone(s string) (clock string, zone *time.Location, err error) {
	s = strings.TrimSpace(s)
	start := strings.LastIndexAny(s, " \t") + 1
	name := strings.Trim(s[start:], "()[]")
	if start == 0 || !strings.Contains(name, "/") || name[0] <= '9' {
		return s, nil, nil
	}
	zone, err = time.LoadLocation(name)
	return s[:start], zone, err
}

// onClock returns when a zone's clocks show what t's do. Of an hour that comes twice, it is the second.
func onClock(t time.Time, zone *time.Location) time.Time {
	t = time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
	if later := t.Add(time.Hour); later.Hour() == t.Hour() {
		return later
	}
	return t
}

// daysLater goes by the clock, so a day on which the clocks change has 23 or 25 hours.
func daysLater(t time.Time, days int) time.Time {
	return onClock(onClock(t, time.UTC).AddDate(0, 0, days), t.Location())
}

// spanOnCalendar is how long after a deadline a time is, when each of daysLater's days counts as 24 hours.
func spanOnCalendar(deadline, t time.Time) time.Duration {
	if !t.After(deadline) {
		return t.Sub(deadline)
	}
	days := max(0, int(t.Sub(deadline)/day)-1)
	for limit := days + 2; days < limit && daysLater(deadline, days+1).Before(t); {
		days++
	}
	if days > 0 {
		deadline = daysLater(deadline, days)
	}
	return time.Duration(days)*day + min(t.Sub(deadline), day)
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
