package stress

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"grader/cases"
	"grader/internal/author"
	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/explain/tweak"
	"grader/internal/judge/jury"
	"grader/problems"
)

// call is where an input came from: a call of the generator, or a tweak.
// The arguments of a guess are ours, so the generator may well refuse them.
type call struct {
	problems.Generate
	guess   bool
	model   *cases.Case // gives the input its settings, such as how its output is compared
	tweaked bool        // from the model's input
}

func (c call) String() string {
	if c.tweaked {
		return "a tweak of the case " + c.model.Name
	}
	return fmt.Sprintf("generate: %q, seed: %d", strings.Join(c.Args, " "), c.Seed)
}

// input is a legal input, with its answer ready.
type input struct {
	call  call
	data  []byte
	trial *cases.Case
	vote  *Vote // once it has been taken
}

// inputs is an endless series, in which each depends only on the seed and its place.
type inputs struct {
	suite *cases.Suite
	seed  int64
	calls []call // one for each list of generator arguments
	exact bool   // the lists are used as they are
	bare  bool   // the generator also works without arguments

	tweaks *tweak.Source // with no examples, when there are to be no tweaks
	reach  tweak.Reach   // the furthest

	mu     sync.Mutex
	faults map[int]error // by place: the reference's, on tweaks that the validator accepts
}

func newInputs(ctx context.Context, suite *cases.Suite, options Options) (*inputs, error) {
	in := &inputs{suite: suite, seed: options.Seed, exact: len(options.Args) > 0}
	if err := in.learnTweaks(ctx, options); err != nil {
		return nil, err
	}
	if suite.Problem.Generator == nil {
		return in, nil
	}
	fit := tweak.Models(suite)
	for _, args := range options.Args {
		for _, model := range fit {
			in.calls = append(in.calls, call{Generate: problems.Generate{Args: args}, model: model})
		}
	}
	for _, c := range suite.Cases() {
		if c.Generate == nil {
			continue
		}
		like := c
		if tweak.IsLoose(suite, c) { // its generator's arguments still serve
			like = fit[0]
		}
		isSame := func(known call) bool {
			return slices.Equal(known.Args, c.Generate.Args) && tweak.CallKey(known.model) == tweak.CallKey(like)
		}
		if i := slices.IndexFunc(in.calls, isSame); i >= 0 {
			in.calls[i].model = like
		} else if !in.exact {
			in.calls = append(in.calls, call{Generate: problems.Generate{Args: c.Generate.Args, Seed: 1}, model: like})
		}
	}
	if in.exact {
		return in, nil
	}
	if len(in.calls) == 0 {
		for _, model := range fit {
			in.calls = append(in.calls, call{model: model})
		}
		in.exact = true
		if _, err := in.generate(ctx, in.call(0)); err != nil {
			return nil, fmt.Errorf("%w\nno case has a generate: entry to learn from; "+
				"if the generator needs arguments, give them with --args", err)
		}
		return in, nil
	}
	// This also builds the generator and the validators, so that the try without arguments need not wait for it.
	if _, err := in.generate(ctx, in.calls[0]); err != nil {
		return nil, err
	}
	in.bare = in.worksBare(ctx)
	return in, nil
}

const (
	largestSeed = 999_999_999 // a generator may read it into 32 bits
	// guessTime ends a generator that takes a guessed argument, or the seed, for a huge size.
	guessTime = 3 * time.Second
)

// worksBare needs a validator, as a generator that lacks its arguments may print anything.
func (in *inputs) worksBare(ctx context.Context) bool {
	return in.validated() && !slices.ContainsFunc([]int64{3, 1009, largestSeed}, func(seed int64) bool {
		_, err := in.generate(ctx, call{Generate: problems.Generate{Seed: seed}, guess: true, model: in.calls[0].model})
		return err != nil
	})
}

func (in *inputs) validated() bool { return len(in.suite.Problem.Validators) > 0 }

func (in *inputs) random(place uint64) *rand.Rand {
	var key [32]byte
	copy(key[:], strconv.FormatUint(uint64(in.seed), 36)+" "+strconv.FormatUint(place, 36))
	return rand.New(rand.NewChaCha8(key))
}

// call favours small inputs: they are quick, and show most mistakes. Every sixteenth is of the problem's own size.
func (in *inputs) call(place int) call {
	r := in.random(uint64(place))
	c := in.calls[r.IntN(len(in.calls))]
	c.Seed = 1 + r.Int64N(largestSeed)
	switch {
	case in.exact || place%16 == 15:
	case in.bare && place%2 == 0:
		c.Args, c.guess = nil, true
	default:
		ceilings := []int64{4, 6, 8, 12, 30, 100}
		c.Args, c.guess = scale(c.Args, ceilings[r.IntN(len(ceilings))], r), true
	}
	return c
}

// scale lowers the whole numbers among some words. Some are left, as not every number is a size.
func scale(words []string, ceiling int64, r *rand.Rand) []string {
	scaled := slices.Clone(words)
	first := true
	for i, word := range words {
		start := strings.IndexByte(word, '=') + 1 // of the number, in NAME=NUMBER or NUMBER
		n, err := strconv.ParseInt(word[start:], 10, 64)
		if err != nil || n < 2 {
			continue
		}
		if first && r.IntN(16) > 0 || !first && r.IntN(2) > 0 {
			top := min(n, ceiling)
			scaled[i] = word[:start] + strconv.FormatInt(1+max(r.Int64N(top), r.Int64N(top)), 10)
		}
		first = false
	}
	return scaled
}

// print returns what the generator gives, as programs would get it.
func (in *inputs) print(ctx context.Context, c call) ([]byte, error) {
	if c.guess {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, guessTime)
		defer cancel()
	}
	data, err := in.suite.Jury.Generate(ctx, c.Generate)
	if err == nil && !c.model.Raw {
		data, err = text.Normalize(data)
	}
	return data, err
}

// caseOf makes a visible case of an input, in all else like the model.
func (c call) caseOf(data []byte) *cases.Case { return tweak.Trial(c.model, data) }

// generate returns a legal input. An illegal one is the generator's fault, so its error is no longer an *IllegalError.
func (in *inputs) generate(ctx context.Context, c call) ([]byte, error) {
	data, err := in.print(ctx, c)
	if err == nil {
		err = author.CheckLegal(ctx, in.suite, c.caseOf(data))
	}
	if illegal, ok := errors.AsType[*jury.IllegalError](err); ok {
		err = fmt.Errorf("the validator refuses the generator's input: %s", illegal.Reason)
	}
	if err != nil {
		return nil, fmt.Errorf("{%s}: %w", c, err)
	}
	return data, nil
}

// answered makes a case of a legal input.
func (in *inputs) answered(ctx context.Context, c call, data []byte) (*input, error) {
	trial := c.caseOf(data)
	if _, err := in.suite.Test(ctx, trial); err != nil {
		return nil, fmt.Errorf("{%s}: %w", c, err)
	}
	return &input{call: c, data: data, trial: trial}, nil
}

func (c call) key(data []byte) string { return digest.Bytes(data) + tweak.CallKey(c.model) }

// at returns nil for a guess that came to nothing, and may for an input whose key is known.
func (in *inputs) at(ctx context.Context, place int, known map[string]bool) (*input, error) {
	if in.isTweak(place) {
		return in.tweaked(ctx, place, known), ctx.Err()
	}
	c := in.call(place)
	data, err := in.generate(ctx, c)
	if err != nil && c.guess {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, err
	}
	made, err := in.answered(ctx, c, data)
	if err != nil && c.guess && !in.validated() { // nothing says that the input is legal
		return nil, ctx.Err()
	}
	return made, err
}
