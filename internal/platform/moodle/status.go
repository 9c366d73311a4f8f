package moodle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"grader/internal/platform/roster"
)

var statusPatterns = sync.OnceValue(func() (p struct{ late, draft, date, amount *regexp.Regexp }) {
	p.late = regexp.MustCompile(`\b(late|später|después|atrasado|retard|ritardo|laat|tard|sonrası)(\PL|$)|遅く|늦|之后`)
	p.draft = regexp.MustCompile(`^(draft|entwurf|borrador|brouillon|rascunho|bozza|kladwerk|esborrany|taslak|下書き|草稿|초안)`)
	p.date = regexp.MustCompile(`\d{4}|\d:\d\d`) // of an extension
	p.amount = regexp.MustCompile(`(\d+) ?(\pL*)`)
	return p
})

// unitOf knows a unit by how its name starts, or returns 0.
func unitOf(word string) time.Duration {
	for _, unit := range []struct {
		length time.Duration
		starts string
	}{
		{time.Second, "sec sek seg san 秒 초"},
		{time.Minute, "min dak 分 분"},
		{time.Hour, "hour stund hor heure ora ore uur uren saat 時間 小时 시간"},
		{24 * time.Hour, "day tag día dia die jour giorn dag gün 日 天 일"},
		{365 * 24 * time.Hour, "year jahr año an jaar jaren yıl 年 년"},
	} {
		if slices.ContainsFunc(strings.Fields(unit.starts), func(start string) bool { return strings.HasPrefix(word, start) }) {
			return unit.length
		}
	}
	return 0
}

func readStatus(cell string) (status roster.Status) {
	p := statusPatterns()
	status.Draft = p.draft.MatchString(strings.ToLower(cell))
	for i, written := range strings.Split(cell, " - ") {
		part := strings.ToLower(written)
		amounts := p.amount.FindAllStringSubmatch(part, 4)
		switch {
		case p.date.MatchString(part):
		case p.late.MatchString(part):
			status.Late, status.LateBy = true, sum(amounts)
		case i > 0 && len(amounts) > 0:
			status.Unread = written
		}
	}
	return status
}

// sum is 0 unless every unit is known.
func sum(amounts [][]string) (span time.Duration) {
	const longest = 10 * 365 * 24 * time.Hour
	for _, amount := range amounts {
		count, _ := strconv.Atoi(amount[1])
		unit := unitOf(amount[2])
		if unit == 0 || time.Duration(count) > longest/unit {
			return 0
		}
		span += time.Duration(count) * unit
	}
	return span
}
