package similar

import (
	"cmp"
	"slices"
)

// Group is a cluster or a lone pair.
type Group struct {
	Members []string `json:"members"`
	// Pairs are the strongest that link the members, or the first of those in a large cluster.
	Pairs []Pair `json:"pairs"`
	// Like names the problem's own solution that most of the members resemble, if there is one.
	Like string `json:"like,omitempty"`
}

// Groups returns what a person should read. Those that stand out come first, and of those the strongest evidence:
// a rare comment, then a rare wrong output, then code that few have. Many who are alike may only have found the usual solution.
func (f *Findings) Groups() []Group {
	const mostPairs = 30
	ordered := slices.Clone(f.groups)
	standing := ordered[:f.StandingOut()]
	byClue := func(i, j int) int { return cmp.Compare(f.bestClue(i), f.bestClue(j)) }
	for n, g := range standing {
		standing[n].links = slices.SortedStableFunc(slices.Values(g.links), byClue)
	}
	size := func(g group) int { return max(len(g.members), few(f.students)) }
	slices.SortStableFunc(standing, func(a, b group) int { return cmp.Or(byClue(a.links[0], b.links[0]), size(a)-size(b)) })

	groups := make([]Group, f.listed(len(ordered)))
	for n := range groups {
		g := ordered[n]
		groups[n] = Group{Members: f.idsOf(g.members), Like: f.solutionLike(g)}
		for _, i := range g.links[:min(len(g.links), mostPairs)] {
			groups[n].Pairs = append(groups[n].Pairs, f.pair(i))
		}
	}
	return groups
}

// bestClue is the strongest kind of clue that the pair at an index of the ranking shares, or clueKinds for none.
func (f *Findings) bestClue(i int) clueKind {
	e, best := f.ranking.edges[i], clueKinds
	for _, c := range f.clues[e.a] {
		if slices.Contains(c.holders, e.b) {
			best = min(best, c.kind)
		}
	}
	return best
}

func (f *Findings) solutionLike(g group) string {
	alike := map[int32]int{}
	for _, member := range g.members {
		if int(member) >= f.students || round(f.nearest[member].score) < f.StandsOut {
			continue
		}
		solution := f.nearest[member].b
		if alike[solution]++; 2*alike[solution] > len(g.members) {
			return f.works[solution].ID
		}
	}
	return ""
}
