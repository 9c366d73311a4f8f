package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/author"
	"grader/internal/base/lists"
	"grader/internal/base/parallel"
	"grader/internal/explain/tweak"
)

// Growth is what Grow found.
type Growth struct {
	Additions []author.Addition
	Warnings  []string
}

// candidate is a legal input with its answer, and what sets it apart from others.
type candidate struct {
	tweak.Example
	traits    map[string]int
	generated bool
}

type grower struct {
	*inputs
	seen map[string]bool
	pool []*candidate
}

const (
	leastGenerated = 40
	leastTweaks    = 160 // in each round
	rounds         = 3
)

// CheckGrowth says what a problem lacks for Grow.
func CheckGrowth(ctx context.Context, suite *cases.Suite, options Options) error {
	if p := suite.Problem; len(p.Validators) == 0 {
		return fmt.Errorf("%s has no validator, so nothing can tell which new inputs are legal; "+
			"name a program that refuses the others with validator: in problem.yaml", p.Name)
	}
	return Check(ctx, suite, options)
}

// Grow finds up to count legal inputs that differ from each other and from the problem's own. They depend only on the seed.
func Grow(ctx context.Context, suite *cases.Suite, count int, options Options) (*Growth, error) {
	in, err := newInputs(ctx, suite, options)
	if err != nil {
		return nil, err
	}
	examples, err := tweak.Examples(ctx, suite)
	if err != nil {
		return nil, err
	}
	g := &grower{inputs: in, seen: map[string]bool{}}
	for _, e := range examples {
		g.seen[call{model: e.Model}.key([]byte(e.Text))] = true
	}
	generated, err := g.fromGenerator(ctx, max(leastGenerated, count))
	if err != nil {
		return nil, err
	}
	parents := slices.Concat(examples, generated)
	if len(parents) == 0 {
		return nil, fmt.Errorf("%s has no input of at most 8 KiB to start from; add one, or give the generator smaller --args", suite.Problem.Name)
	}
	source := tweak.NewSource(parents)
	// The problem's own inputs may show what the generator never gives, so they get a good share of the tweaks.
	parents = slices.Concat(slices.Repeat(examples, 1+count/3/max(len(examples), 1)), generated[:min(len(generated), count)])
	source.Examples = parents
	own := g.describe(ctx, source, examples)
	g.pool = g.describe(ctx, source, generated)
	for _, c := range g.pool {
		c.generated = true
	}
	// Each round tweaks those that stand out so far, and so reaches what no single tweak would.
	var chosen []*candidate
	for round := range uint64(rounds) {
		g.pool = append(g.pool, g.describe(ctx, source, g.tweaksOf(source, round, max(leastTweaks, 3*count)))...)
		chosen = mostVaried(own, g.pool, count)
		source.Examples = slices.Concat(parents, lists.Map(chosen, func(c *candidate) tweak.Example { return c.Example }))
	}

	growth := &Growth{}
	slices.SortStableFunc(chosen, func(a, b *candidate) int { return len(a.Text) - len(b.Text) })
	for _, c := range chosen {
		growth.Additions = append(growth.Additions,
			author.Addition{Input: []byte(c.Text), Raw: c.Model.Raw, Call: author.CallOf(c.Model.WithInput(nil))})
	}
	if err := in.tweakFault(); err != nil {
		growth.Warnings = append(growth.Warnings, err.Error())
	}
	return growth, ctx.Err()
}

// fromGenerator returns short inputs, as every case is stored. What the generator fails on is an error, unless it was our guess.
func (g *grower) fromGenerator(ctx context.Context, count int) (examples []tweak.Example, err error) {
	if len(g.calls) == 0 {
		return nil, nil
	}
	made := make([][]byte, count)
	err = parallel.Try(ctx, g.suite.Jury.Jobs(), count, func(ctx context.Context, i int) (err error) {
		c := g.call(i)
		if made[i], err = g.generate(ctx, c); c.guess {
			return nil
		}
		return err
	})
	for i, data := range made {
		if e := (tweak.Example{Text: string(data), Model: g.call(i).model}); tweak.CanTweak(data) && g.isNew(e) {
			examples = append(examples, e)
		}
	}
	return examples, err
}

func (g *grower) isNew(e tweak.Example) bool {
	key := call{model: e.Model}.key([]byte(e.Text))
	known := g.seen[key]
	g.seen[key] = true
	return !known
}

func (g *grower) tweaksOf(source *tweak.Source, round uint64, count int) (made []tweak.Example) {
	r := g.random(1<<61 + round)
	for tries := 0; len(made) < count && tries < 4*count; tries++ {
		if e := source.Next(r, []tweak.Reach{tweak.Usual, tweak.Bold, tweak.Checked}[tries%3]); tweak.CanTweak([]byte(e.Text)) && g.isNew(e) {
			made = append(made, e)
		}
	}
	return made
}

// describe keeps the inputs that are legal and have a short answer.
func (g *grower) describe(ctx context.Context, source *tweak.Source, examples []tweak.Example) []*candidate {
	const longestAnswer = 64 << 10
	found, first := make([]*candidate, len(examples)), len(g.seen)
	parallel.Each(ctx, g.suite.Jury.Jobs(), len(examples), func(i int) {
		e := examples[i]
		in := g.checked(ctx, call{tweaked: true, model: e.Model}, []byte(e.Text), first+i)
		if in == nil {
			return
		}
		answer, err := g.suite.Answer(ctx, in.trial)
		head, headErr := answer.Head(longestAnswer + 1)
		if errors.Join(err, headErr) == nil && len(head) <= longestAnswer {
			found[i] = &candidate{Example: e, traits: source.For(e.Model).Traits(e.Text, string(head))}
		}
	})
	return lists.Filter(found, func(c *candidate) bool { return c != nil })
}

// mostVaried takes, again and again, the input with the most traits that are still rare. Every fifth is an ordinary one, if there are any.
func mostVaried(own, pool []*candidate, count int) (chosen []*candidate) {
	uses := map[string]int{}
	use := func(c *candidate) {
		for trait := range c.traits {
			uses[trait]++
		}
	}
	for _, c := range own {
		use(c)
	}
	pool = slices.Clone(pool)
	for len(chosen) < count && len(pool) > 0 {
		ordinary := len(chosen)%5 == 4 && slices.ContainsFunc(pool, func(c *candidate) bool { return c.generated })
		best, most := 0, -1
		for i, c := range pool {
			worth := 0
			for trait, weight := range c.traits {
				worth += weight << 12 >> (2 * uses[trait])
			}
			if worth > most && (c.generated || !ordinary) {
				best, most = i, worth
			}
		}
		use(pool[best])
		chosen, pool = append(chosen, pool[best]), slices.Delete(pool, best, best+1)
	}
	return chosen
}
