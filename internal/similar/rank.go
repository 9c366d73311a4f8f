package similar

import (
	"cmp"
	"slices"
)

const (
	bins = 100 // of the histogram of scores
	// linkScore is the least at which a pair can stand out, and so join a cluster.
	linkScore = 0.5
)

// ranking keeps what is worth keeping of millions of pairs: the best, and those that hold clusters together.
type ranking struct {
	size      int // the number of submissions
	keep      int // how many of the best; 0 for all
	edges     []edge
	histogram [bins]int
	pairs     int
	// Once the list has been cut, a pair must beat floor to be among the best, or join two clusters.
	floor float32
}

func likeliestFirst(x, y edge) int {
	if x.score != y.score {
		return cmp.Compare(y.score, x.score)
	}
	return cmp.Or(cmp.Compare(x.b, y.b), cmp.Compare(x.a, y.a))
}

func binOf(score float32) int { return min(int(score*bins), bins-1) }

func (r *ranking) count(e edge) {
	r.pairs++
	r.histogram[binOf(e.score)]++
}

func (r *ranking) add(e edge) {
	if e.score <= r.floor && e.score < linkScore {
		return
	}
	r.edges = append(r.edges, e)
	if r.keep > 0 && len(r.edges) >= 4*(r.keep+r.size) {
		r.cut()
	}
}

// cut sorts the pairs, and drops those that are neither among the best nor the strongest link between two sets of
// submissions. The best pairs below linkScore stay too, so that one large ring cannot crowd out everything else.
func (r *ranking) cut() {
	slices.SortFunc(r.edges, likeliestFirst)
	if r.keep == 0 {
		return
	}
	joined, kept, weak := newJoins(r.size), r.edges[:0], 0
	for i, e := range r.edges {
		if e.score < linkScore {
			r.floor, weak = e.score, weak+1
			if weak > r.keep {
				break
			}
		}
		if e.score < linkScore || joined.join(e.a, e.b) || i < r.keep {
			kept = append(kept, e)
		}
	}
	if weak < r.keep {
		r.floor = 0
	}
	r.edges = kept
}

// median is the middle score of all pairs, to the width of a bin.
func (r *ranking) median() float32 {
	seen := 0
	for bin, count := range r.histogram {
		seen += count
		if 2*seen >= r.pairs {
			return float32(bin) / bins
		}
	}
	return 0
}

// rank is the place of the pair at an index of edges among all pairs, from 1. Beyond the best, it is that of the pair's bin.
func (r *ranking) rank(i int) int {
	score := r.edges[i].score
	if r.keep == 0 || i < r.keep {
		first, _ := slices.BinarySearchFunc(r.edges, score, func(e edge, score float32) int { return cmp.Compare(score, e.score) })
		return first + 1
	}
	above := 0
	for _, count := range r.histogram[binOf(score)+1:] {
		above += count
	}
	if score < r.edges[r.keep-1].score {
		above = max(above, r.keep)
	}
	return above + 1
}

// group is a cluster or a lone pair. Its links are indexes of edges, one fewer than it has members.
type group struct {
	members []int32
	links   []int
}

// groups joins the pairs from a score up into clusters. The pairs below it follow, one by one. The likeliest come first.
func (r *ranking) groups(threshold float32) []group {
	const mostWeak = 500 // when all pairs are kept
	joined := newJoins(r.size)
	var links []int
	var groups, weak []group
	for i, e := range r.edges {
		if e.score >= threshold && joined.join(e.a, e.b) {
			links = append(links, i)
		}
	}
	shown := map[[2]int32]bool{} // one pair says enough about two clusters
	for i, e := range r.edges {
		a, b := joined.root(e.a), joined.root(e.b)
		if ends := [2]int32{min(a, b), max(a, b)}; a != b && !shown[ends] && len(weak) < cmp.Or(r.keep, mostWeak) {
			shown[ends], weak = true, append(weak, group{[]int32{e.a, e.b}, []int{i}})
		}
	}
	numbers := map[int32]int{}
	for _, i := range links {
		e := r.edges[i]
		number, found := numbers[joined.root(e.a)]
		if !found {
			number, groups = len(groups), append(groups, group{})
			numbers[joined.root(e.a)] = number
		}
		g := &groups[number]
		g.members, g.links = append(g.members, e.a, e.b), append(g.links, i)
	}
	for i := range groups {
		slices.Sort(groups[i].members)
		groups[i].members = slices.Compact(groups[i].members)
	}
	return append(groups, weak...)
}

// joins says which submissions have been joined: each points toward the root of its set.
type joins []int32

func newJoins(size int) joins {
	j := make(joins, size)
	for i := range j {
		j[i] = int32(i)
	}
	return j
}

func (j joins) root(i int32) int32 {
	for j[i] != i {
		j[i] = j[j[i]]
		i = j[i]
	}
	return i
}

// join reports whether the two were apart.
func (j joins) join(a, b int32) bool {
	a, b = j.root(a), j.root(b)
	j[b] = a
	return a != b
}
