package shrink

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// lowerValues sets many numbers to 0 or 1 at once, then lowers equal numbers together, then each by itself.
func (s *Shrinker) lowerValues(ctx context.Context) {
	for _, simple := range []int64{0, 1} {
		d := parse(s.best)
		places := d.numbers(func(n int64) bool { return n < 0 || n > simple })
		s.reduce(ctx, len(places), func(chosen []bool) []byte {
			var set []place
			for i, p := range places {
				if chosen[i] {
					set = append(set, p)
				}
			}
			return d.withNumber(set, simple).bytes()
		})
	}

	d := parse(s.best)
	places := d.numbers(func(n int64) bool { return n < 0 || n > 1 })
	equal := map[int64][]place{}
	for _, p := range places {
		n, _ := d.number(p)
		equal[n] = append(equal[n], p)
	}
	for _, n := range slices.Sorted(maps.Keys(equal)) {
		if len(equal[n]) > 1 {
			d = s.lower(ctx, d, equal[n])
		}
	}
	for _, p := range places {
		d = s.lower(ctx, d, []place{p})
	}
	s.roundFractions(ctx, d)
}

func (d document) numbers(wanted func(int64) bool) (places []place) {
	for line, words := range d.lines {
		for word := range words {
			if n, ok := d.number(place{line, word}); ok && wanted(n) {
				places = append(places, place{line, word})
			}
		}
	}
	return places
}

func (d document) withNumber(places []place, n int64) document {
	return d.with(places, func(place) string { return strconv.FormatInt(n, 10) })
}

// lower brings one number, which stands at all the places, as near to zero as it finds.
func (s *Shrinker) lower(ctx context.Context, d document, places []place) document {
	try := func(values ...int64) bool {
		won, found := s.offerEach(ctx, len(values), func(i int) []byte { return d.withNumber(places, values[i]).bytes() })
		if found {
			d = d.withNumber(places, values[won])
		}
		return found
	}
	if ctx.Err() != nil || try(0, 1, 2, 3, 4, -1) {
		return d
	}
	if n, _ := d.number(places[0]); n < 0 {
		try(-n)
	}
	failing, _ := d.number(places[0])
	// Halving is hopeless for a number that cannot move at all, as is true of every counter.
	if !try(failing/2, failing-failing/8, failing-max(-1, min(failing, 1))) {
		return d
	}
	failing, _ = d.number(places[0])
	for passing := int64(0); ctx.Err() == nil; {
		switch middle := passing + (failing-passing)/2; {
		case middle == passing:
			return d
		case try(middle):
			failing = middle
		default:
			passing = middle
		}
	}
	return d
}

// roundFractions cuts the decimals of each number that has some.
func (s *Shrinker) roundFractions(ctx context.Context, d document) {
	for line, words := range d.lines {
		for word := range words {
			places := []place{{line, word}}
			text := d.at(places[0])
			point := strings.IndexByte(text, '.')
			if _, err := strconv.ParseFloat(text, 64); err != nil || point < 0 {
				continue
			}
			simpler := []string{"0", "1", "0.0", "1.0", text[:point], text[:min(point+2, len(text))], text[:min(point+4, len(text))]}
			edit := func(i int) document { return d.with(places, func(place) string { return simpler[i] }) }
			if won, found := s.offerEach(ctx, len(simpler), func(i int) []byte { return edit(i).bytes() }); found {
				d = edit(won)
			}
		}
	}
}
