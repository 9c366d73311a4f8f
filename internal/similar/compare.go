// Package similar finds the submissions of a class that are alike, and the evidence for a person to judge:
//
//	files -> tokens -> statements, rewritten and without idle code -> features in three views -> index -> ranking -> passages
//
// A feature counts for more the fewer students have it. Nothing here changes a grade.
package similar

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"grader/internal/base/parallel"
	"grader/internal/class/results"
)

// Work is one submission to one problem, or a known source.
type Work struct {
	ID      string
	Name    string
	Team    []string // the IDs of the others who handed it in
	Sources []results.Source
	Wrong   []WrongOutput
}

// comparison holds one problem's submissions, ready to be compared.
type comparison struct {
	works    []Work // the students', then the known sources, then the problem's solutions
	shown    []Work // the same, or with names hidden
	students int
	given    *starter
	indexes  [views]*index
	clues    [][]*clue
	sizes    []int // in symbols, without starter code
	faults   []string
	outlines []*outline // read again when passages are wanted
}

// tuning is what was chosen for a view by trial, on labelled sets.
type tuning struct {
	weight float32 // in the score
	idle   float32 // what idle code counts for
	// lean is how far the smaller program sets the scale. At 1, one that lies wholly inside another is the same as it.
	lean float64
}

// Tokens as written are seldom alike by chance. Statements are more often, but they stay alike under a disguise.
var tunings = [views]tuning{
	asWritten:  {weight: 1, idle: 0.9, lean: 0.3},
	byEffect:   {weight: 0.8, idle: 0.45, lean: 0.5},
	wordByWord: {weight: 0.7, idle: 0.5, lean: 0.3},
}

func newComparison(ctx context.Context, class, known, solutions []Work, given []results.Source) (*comparison, error) {
	works := slices.Concat(class, known, solutions)
	c := &comparison{works: works, shown: works, students: len(class), given: newStarter(given),
		sizes: make([]int, len(works)), faults: make([]string, len(works)), outlines: make([]*outline, len(works))}
	var features [views][][]feature
	table := clueTable{}
	const batch = 64
	for start := 0; start < len(works); start += batch {
		var found [batch][views][]feature
		var clues [batch][]clue
		count := min(batch, len(works)-start)
		parallel.Each(ctx, runtime.GOMAXPROCS(0), count, func(i int) {
			r := c.read(start + i)
			found[i], clues[i], c.sizes[start+i] = r.features, r.clues(), len(r.symbols)
			for _, output := range works[start+i].Wrong {
				clues[i] = append(clues[i], output.clue())
			}
		})
		for i := range count {
			if start+i < len(class)+len(known) {
				table.add(start+i, clues[i], c.given)
			}
			for v := range views {
				features[v] = append(features[v], found[i][v])
			}
		}
	}
	c.clues = table.rare(c.students, len(works))
	parallel.Each(ctx, runtime.GOMAXPROCS(0), int(views), func(v int) { c.indexes[v] = newIndex(features[v], c.students, tunings[v]) })
	return c, ctx.Err()
}

// read survives a fault of ours on one student's odd file, which must not cost a class its grades. The fuzz test fails on it.
func (c *comparison) read(submission int) (r *reading) {
	defer func() {
		if cause := recover(); cause != nil {
			r, c.faults[submission] = &reading{code: &code{}}, fmt.Sprint("the grader has a bug: ", cause)
		}
	}()
	return read(c.works[submission].Sources, c.given)
}

// edge is a pair of submissions, by number. a is below b, and so is never a known source.
type edge struct {
	a, b  int32
	score float32
}

// eachPair scores every pair but those of two known sources.
func (c *comparison) eachPair(ctx context.Context, visit func(edge)) error {
	var alike [views][]float32
	for v := range views {
		alike[v] = make([]float32, c.students)
	}
	sums, clues := make([]float32, 2*len(c.works)), make([][clueKinds]float32, len(c.works))
	for b := 1; b < len(c.works) && c.students > 0 && ctx.Err() == nil; b++ {
		others := min(b, c.students)
		for v, x := range c.indexes {
			x.row(b, alike[v][:others], sums)
		}
		clear(clues)
		for _, clue := range c.clues[b] {
			for _, holder := range clue.holders {
				clues[holder][clue.kind] += clue.weight
			}
		}
		for a := range others {
			score := combine([views]float32{alike[asWritten][a], alike[byEffect][a], alike[wordByWord][a]})
			visit(edge{int32(a), int32(b), withClues(score, clues[a])})
		}
	}
	return ctx.Err()
}

// combine is a mean of fourth powers, which lies near the highest view, and is 1 only if all are.
func combine(alike [views]float32) float32 {
	var sum, full float32
	for v := range views {
		weight := tunings[v].weight
		part := weight * alike[v]
		sum, full = sum+part*part*part*part, full+weight*weight*weight*weight
	}
	return float32(math.Sqrt(math.Sqrt(float64(sum / full))))
}

// isSlight reports whether a submission has too little of its own for a likeness to mean anything.
func (c *comparison) isSlight(submission int) bool {
	const fewSymbols, fewRuns = 36, 20 // about five lines
	x := c.indexes[asWritten]
	return c.sizes[submission] < fewSymbols || x.sets[x.setOf[submission]].count < fewRuns
}
