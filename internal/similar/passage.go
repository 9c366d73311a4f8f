package similar

import (
	"cmp"
	"slices"
)

// Passage is a stretch of one program that matches a stretch of the other.
type Passage struct {
	A Lines `json:"a"`
	B Lines `json:"b"`
}

// Lines are a file's lines from First to Last, counted from 1.
type Lines struct {
	File  string `json:"file"`
	First int    `json:"first_line"`
	Last  int    `json:"last_line"`
}

// outline is a submission's statements, ready for finding passages.
type outline struct {
	units   []unit
	byShape map[uint64][]int
	usual   []bool // most of the class, or the starter, has the statement in such a place
}

func (c *comparison) outline(submission int32) *outline {
	if c.outlines[submission] == nil {
		o := &outline{units: c.read(int(submission)).units, byShape: map[uint64][]int{}}
		for i, u := range o.units {
			o.byShape[u.shape] = append(o.byShape[u.shape], i)
			o.usual = append(o.usual, holds(c.indexes[byEffect].common, u.inPlace()) || holds(c.given.features[byEffect], u.inPlace()))
		}
		c.outlines[submission] = o
	}
	return c.outlines[submission]
}

// match gives each statement of a its partner in b, or -1. Long runs are matched first, so that they win over chance.
func match(a, b *outline) []int {
	const mostTried = 32 // bounds the work on a file that repeats one line
	partners, taken := slices.Repeat([]int{-1}, len(a.units)), make([]bool, len(b.units))
	runAt := func(i, j int) (n int) {
		most := min(len(a.units)-i, len(b.units)-j)
		for n < most && partners[i+n] < 0 && !taken[j+n] && a.units[i+n].shape == b.units[j+n].shape {
			n++
		}
		return n
	}
	alike := make([][]int, len(a.units))
	for i := range a.units {
		alike[i] = b.byShape[a.units[i].shape]
	}
	for _, least := range []int{8, 3, 2, 1} {
		expected := 0
		for i := range a.units {
			if partners[i] >= 0 {
				expected = partners[i] + 1
				continue
			}
			candidates, end := alike[i], i+least
			if end > len(alike) || slices.ContainsFunc(alike[i:end], func(in []int) bool { return in == nil }) {
				continue
			}
			near, _ := slices.BinarySearch(candidates, expected)
			best, longest := -1, 0
			for _, j := range candidates[max(0, near-mostTried/2):min(len(candidates), near+mostTried/2)] {
				n := runAt(i, j)
				if n >= least && (n > longest || n == longest && distance(j, expected) < distance(best, expected)) {
					best, longest = j, n
				}
			}
			for n := range longest {
				partners[i+n], taken[best+n], expected = best+n, true, best+1
			}
		}
	}
	return partners
}

func distance(a, b int) int { return max(a-b, b-a) }

// passages gathers matched statements that lie close together in both programs, whatever was put between them.
func (c *comparison) passages(e edge) []Passage {
	const gap = 4 // statements
	a, b := c.outline(e.a), c.outline(e.b)
	partners := match(a, b)
	type stretch struct {
		units     []int // of a
		low, high int   // of b
	}
	var stretches []*stretch
	for i, j := range partners {
		if j < 0 {
			continue
		}
		var own *stretch
		for _, s := range slices.Backward(stretches[max(0, len(stretches)-gap):]) {
			last := s.units[len(s.units)-1]
			isNear := i-last <= gap && j >= s.low-gap && j <= s.high+gap
			if isNear && together(a.units[last], a.units[i]) && together(b.units[partners[last]], b.units[j]) {
				own = s
			}
		}
		if own == nil {
			own = &stretch{low: j, high: j}
			stretches = append(stretches, own)
		}
		own.units, own.low, own.high = append(own.units, i), min(own.low, j), max(own.high, j)
	}
	passages := []Passage{}
	for _, least := range []int32{10, 4} { // short passages are shown only where there is no other
		for _, s := range stretches {
			for _, units := range a.unusualParts(s.units, least) {
				others := make([]int, len(units))
				for n, i := range units {
					others[n] = partners[i]
				}
				passages = append(passages, Passage{c.linesOf(e.a, units), c.linesOf(e.b, others)})
			}
		}
		if len(passages) > 0 || e.score < linkScore {
			break
		}
	}
	return withoutInner(passages)
}

// together reports whether two statements that are near in the list are near in the source, with no starter code between.
func together(u, v unit) bool {
	const lines, given = 12, 2
	return u.file == v.file && u.idle == v.idle && distance(int(u.skipped), int(v.skipped)) <= given &&
		(u.scope == v.scope || distance(int(u.last), int(v.first)) <= lines)
}

// unusualParts cuts the long runs of usual statements out of a stretch, and returns the pieces that have enough other symbols.
func (o *outline) unusualParts(units []int, fewSymbols int32) (pieces [][]int) {
	const longRun = 6
	start, usual, symbols := 0, 0, int32(0)
	finish := func(end int) {
		if usual >= longRun {
			end -= usual
		}
		if symbols >= fewSymbols {
			pieces = append(pieces, units[start:end])
		}
	}
	for n, i := range units {
		if o.usual[i] {
			usual++
			continue
		}
		if usual >= longRun {
			finish(n)
			start, symbols = n, 0
		}
		usual, symbols = 0, symbols+o.units[i].to-o.units[i].from
	}
	finish(len(units))
	return pieces
}

func (c *comparison) linesOf(submission int32, units []int) Lines {
	all := c.outlines[submission].units
	first, last := all[units[0]].first, int32(0)
	for _, i := range units {
		first, last = min(first, all[i].first), max(last, all[i].last)
	}
	// The closing braces that follow belong to it.
	for _, i := range slices.Backward(units) {
		if all[i].end == last+1 {
			last++
		}
	}
	return Lines{c.shown[submission].Sources[all[units[0]].file].Path, int(first), int(last)}
}

// withoutInner sorts passages as the first program has them, and drops those that lie within another on both sides.
func withoutInner(passages []Passage) []Passage {
	slices.SortStableFunc(passages, func(p, q Passage) int {
		return cmp.Or(cmp.Compare(p.A.File, q.A.File), cmp.Compare(p.A.First, q.A.First), cmp.Compare(q.A.Last, p.A.Last))
	})
	within := func(inner, outer Lines) bool {
		return inner.File == outer.File && inner.First >= outer.First && inner.Last <= outer.Last
	}
	kept := passages[:0]
	for _, p := range passages {
		if n := len(kept); n == 0 || !within(p.A, kept[n-1].A) || !within(p.B, kept[n-1].B) {
			kept = append(kept, p)
		}
	}
	return kept
}
