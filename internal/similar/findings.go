package similar

import (
	"context"
	"math"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/lang/syntax"
)

// DefaultTop is how many pairs, and how many clusters, are listed for a problem unless the user says otherwise.
const DefaultTop = 50

// Input is all that is compared for one problem.
type Input struct {
	Problem string // empty when there is only a class
	Class   []Work
	Known   []Work // compared with the class, and not with each other
	// Solutions are the problem's own. They are in no pair, and only name what a group is like.
	Solutions []Work
	Starter   []results.Source
	Top       int // 0 lists every pair that shares anything
}

// Findings are what the comparison of one problem's submissions found.
type Findings struct {
	Problem  string  `json:"problem,omitempty"`
	Compared int     `json:"submissions"`
	Known    int     `json:"known"`
	AllPairs int     `json:"all_pairs"`
	Median   float64 `json:"median_score"`
	// StandsOut is the score from which a pair stands out from this class, and joins a cluster.
	StandsOut float64 `json:"stands_out_from"`
	// Histogram counts the pairs in each hundredth of the range of scores.
	Histogram []int `json:"histogram"`
	// TooAlike says that likeness means little in this class. Note says why.
	TooAlike bool      `json:"too_alike"`
	Note     string    `json:"note,omitempty"`
	Clusters []Cluster `json:"clusters"` // those of more than two
	LeftOut  []LeftOut `json:"left_out"`
	// Teams gives the other members of each team, by the member under whose ID it is listed.
	Teams map[string][]string `json:"teams,omitempty"`

	*comparison
	ranking *ranking
	groups  []group
	top     int
	// nearest has for each student the pair with the solution that is most like their work.
	nearest []edge

	everyone []string // the IDs and names of the whole class, with teammates and those who handed in nothing
}

// Cluster is submissions that are linked by pairs that stand out.
type Cluster struct {
	Members []string `json:"members"`
	Highest float64  `json:"highest_score"`
	Lowest  float64  `json:"lowest_score"` // of the strongest pairs that link them all
}

// LeftOut is a file, or all of a student's files, that was not compared.
type LeftOut struct {
	Student string `json:"student"`
	File    string `json:"file,omitempty"`
	Reason  string `json:"reason"`
}

// Pair is two submissions, and the evidence that they are alike.
type Pair struct {
	A       string  `json:"a"`
	B       string  `json:"b"`
	Score   float64 `json:"score"`
	Problem string  `json:"problem,omitempty"`
	Known   bool    `json:"known,omitempty"` // B is a known source
	Rank    int     `json:"rank"`            // among all the problem's pairs, from 1

	Passages []Passage `json:"passages"`
	// What the two share with few others or none.
	Comments     []string `json:"comments,omitempty"`
	WrongOutputs []string `json:"wrong_outputs,omitempty"` // names of cases
}

// Find compares the submissions to one problem.
func Find(ctx context.Context, in Input) (*Findings, error) {
	f := &Findings{Problem: in.Problem, Clusters: []Cluster{}, LeftOut: []LeftOut{}, Teams: map[string][]string{}, top: in.Top}
	class, known := f.usable(in.Class), f.usable(in.Known)
	c, err := newComparison(ctx, class, known, new(Findings).usable(in.Solutions), in.Starter)
	if err != nil {
		return nil, err
	}
	f.comparison, f.Compared, f.Known = c, len(class), len(known)
	slight, slightStudents := make([]bool, len(c.works)), 0
	for i := range slight {
		slight[i] = c.isSlight(i)
		if slight[i] && i < len(class) {
			slightStudents++
		}
		if c.faults[i] != "" && i < len(class)+len(known) {
			f.LeftOut = append(f.LeftOut, LeftOut{Student: c.works[i].ID, Reason: c.faults[i]})
		}
	}
	// No class has more pairs than this, and a larger number could overflow.
	f.ranking = &ranking{size: len(c.works), keep: min(in.Top, len(c.works)*len(c.works))}
	tooSmall := 2*slightStudents > len(class)
	f.nearest = make([]edge, len(class))
	err = c.eachPair(ctx, func(e edge) {
		if int(e.b) >= len(class)+len(known) {
			if e.score > f.nearest[e.a].score {
				f.nearest[e.a] = e
			}
			return
		}
		f.ranking.count(e)
		if e.score > 0 && (in.Top == 0 || !tooSmall || !slight[e.a] && !slight[e.b] || c.sharesComment(e)) {
			f.ranking.add(e)
		}
	})
	f.ranking.cut()
	f.summarize(tooSmall)
	return f, err
}

// usable returns the works that have code to compare, and notes what is left out.
func (f *Findings) usable(works []Work) (kept []Work) {
	for _, w := range works {
		code, usable := 0, 0
		for _, source := range w.Sources {
			if syntax.ForReading(source.Path) == nil {
				continue
			}
			code++
			if reason := whyLeftOut(source); reason != "" {
				f.LeftOut = append(f.LeftOut, LeftOut{w.ID, source.Path, reason})
			} else {
				usable++
			}
		}
		switch {
		case code == 0:
			f.LeftOut = append(f.LeftOut, LeftOut{Student: w.ID, Reason: "no file is in C, C++, Go, Java, JavaScript, Python or Rust"})
		case usable > 0:
			kept = append(kept, w)
			if len(w.Team) > 0 {
				f.Teams[w.ID] = w.Team
			}
		}
	}
	return kept
}

func (f *Findings) summarize(tooSmall bool) {
	const alikeMedian, handful = 0.6, 5
	r := f.ranking
	typical := r.median()
	threshold := float32(linkScore)
	if f.Compared > handful { // in a smaller class, the typical pair may be the copy
		threshold = max(linkScore, min(3*typical, (1+typical)/2))
	}
	f.AllPairs, f.Histogram, f.Median, f.StandsOut = r.pairs, r.histogram[:], round(typical), round(threshold)
	switch {
	case r.pairs == 0:
		f.Note = "There is no pair to compare."
	case tooSmall:
		f.TooAlike = true
		f.Note = "The task is too small to tell a copy from chance: " +
			"most students have only a few lines that the others and the starter lack."
		if f.top != 0 {
			f.Note += " A pair is listed only if both programs are longer, or if they share a rare comment."
		}
	case typical >= alikeMedian && f.Compared > handful:
		f.TooAlike = true
		f.Note = "Most of the class handed in nearly the same code, so a likeness says little. " +
			"If they were given it, name it with --starter."
	}
	f.groups = r.groups(threshold)
	for _, g := range f.groups {
		if len(g.members) > 2 {
			first, last := r.edges[g.links[0]], r.edges[g.links[len(g.links)-1]]
			f.Clusters = append(f.Clusters, Cluster{f.idsOf(g.members), round(first.score), round(last.score)})
		}
	}
}

func (c *comparison) idsOf(submissions []int32) (ids []string) {
	for _, i := range submissions {
		ids = append(ids, c.shown[i].ID)
	}
	return ids
}

func round(score float32) float64 { return math.Round(float64(score)*1e6) / 1e6 }

func (c *comparison) sharesComment(e edge) bool {
	return slices.ContainsFunc(c.clues[e.a], func(clue *clue) bool {
		return clue.kind == sharedComment && slices.Contains(clue.holders, e.b)
	})
}

// pair gathers the evidence for the pair at an index of the ranking.
func (f *Findings) pair(i int) Pair {
	const mostClues, longestClue = 20, 200
	e := f.ranking.edges[i]
	p := Pair{A: f.shown[e.a].ID, B: f.shown[e.b].ID, Score: round(e.score), Problem: f.Problem, Known: int(e.b) >= f.students,
		Rank: f.ranking.rank(i), Passages: f.passages(e)}
	lists := [clueKinds]*[]string{sharedComment: &p.Comments, sharedOutput: &p.WrongOutputs}
	for _, c := range f.clues[e.a] {
		if list := lists[c.kind]; slices.Contains(c.holders, e.b) && (len(*list) < mostClues || c.kind == sharedOutput) {
			*list = append(*list, text.OneLine(strings.ToValidUTF8(c.text[:min(len(c.text), longestClue)], "")))
		}
	}
	slices.Sort(p.WrongOutputs)
	return p
}

// listed returns how many of some things are listed.
func (f *Findings) listed(count int) int {
	if f.top == 0 {
		return count
	}
	return min(count, f.top)
}

// Works returns all that was compared: the students' submissions, then the known sources.
func (f *Findings) Works() []Work { return f.shown[:f.students+f.Known] }

// StandingOut counts the clusters and lone pairs that stand out. Groups lists them first.
func (f *Findings) StandingOut() (count int) {
	for count < len(f.groups) && round(f.ranking.edges[f.groups[count].links[0]].score) >= f.StandsOut {
		count++
	}
	return count
}
