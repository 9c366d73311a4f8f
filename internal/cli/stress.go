package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/explain/stress"
	"grader/internal/platform/intake"
	"grader/problems"
)

const (
	stressTime     = 10 * time.Second
	stressTimeEach = 2 * time.Second // for each submission, when that comes to more
)

func (a *app) stressCommand() *cli.Command {
	return &cli.Command{
		Name:      "stress",
		Usage:     "find a small input on which a submission fails",
		ArgsUsage: "PROBLEM SUBMISSION...",
		Description: describe("Tweaks of the problem's inputs, and the generator's, go through each submission until it fails or time is up.\n"+
			"SUBMISSION may be a folder or download of a whole class. Then those that pass the suite are searched.",
			"grader stress two-cart solution.py",
			`grader stress maze-path Main.java --args "300 300" --time 1m`,
			"grader stress tests/ submissions/ --reference solution.c",
			"grader stress hw1/ submissions/ --save"),
		Flags: withHostFlags(
			&cli.StringFlag{Name: "seed", Usage: "repeat the search that had the seed `N` (default: a new one)"},
			&cli.StringFlag{Name: "time", Usage: "search for `DURATION` (default: 10s, or 2s a submission)"},
			&cli.StringFlag{Name: "shrink-time", Usage: "shrink each input for at most `DURATION`; 0 leaves it as found (default: 10s)"},
			&cli.StringSliceFlag{Name: "args", KeepSpace: true,
				Usage: "call the generator with these `WORDS` (repeatable; default: the problem's own, and smaller ones)"},
			&cli.StringFlag{Name: "reference", Usage: "take answers from the solution at `PATH`, for a problem that has no reference"},
			&cli.BoolFlag{Name: "save", Usage: "add what is found to the problem's cases"},
			&cli.StringFlag{Name: "group", Usage: "save in the group `NAME` (default: the last)"},
			&cli.BoolFlag{Name: "class", Usage: "take each SUBMISSION as a class, or with --class=false as one program (default: guess)"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print the result as `FORMAT`: text or json"},
			&cli.StringFlag{Name: "language", Usage: "treat the submissions as the language `ID`"}),
		Action: a.stress,
	}
}

func stressOptions(c *cli.Context) (options stress.Options, err error) {
	options.Language, options.Args = c.String("language"), generatorArgs(c)
	var seedErr, timeErr, shrinkErr, groupErr error
	options.Seed, seedErr = integer(c, "seed", 1+rand.Int64N(999_999), math.MinInt64, math.MaxInt64)
	options.Time, timeErr = timeSpan(c, "time", stressTime)
	options.ShrinkTime, shrinkErr = timeSpan(c, "shrink-time", stressTime)
	formatErr := choice("format", c.String("format"), []string{"text", "json"})
	if c.IsSet("group") && !c.Bool("save") {
		groupErr = usagef("--group says where to save a case, so it needs --save")
	}
	return options, errors.Join(seedErr, timeErr, shrinkErr, formatErr, groupErr)
}

func generatorArgs(c *cli.Context) [][]string {
	return lists.Map(c.StringSlice("args"), strings.Fields)
}

// timeSpan reads a flag such as 30s or 2m. A bare number is seconds.
func timeSpan(c *cli.Context, name string, fallback time.Duration) (time.Duration, error) {
	if !c.IsSet(name) {
		return fallback, nil
	}
	span, err := time.ParseDuration(c.String(name))
	if err != nil && strings.Trim(c.String(name), "0123456789.") == "" {
		span, err = time.ParseDuration(c.String(name) + "s")
	}
	if err != nil || span < 0 {
		return 0, usagef("--%s is %q, and must be a time such as 30s or 2m", name, c.String(name))
	}
	return span, nil
}

func (a *app) stress(c *cli.Context) error {
	options, err := stressOptions(c)
	if err != nil {
		return err
	}
	s, err := a.open(c, c.Args().First(), append(c.Args().Tail(), c.String("reference"))...)
	if err != nil {
		return err
	}
	defer s.close()
	if c.IsSet("reference") {
		if err := stress.Borrow(c.Context, s.Suite, c.String("reference")); err != nil {
			return usage(err)
		}
	}
	if err := stress.Check(c.Context, s.Suite, options); err != nil {
		return usage(err)
	}
	if c.Bool("save") {
		if err := canSave(s.Problem, c.String("group")); err != nil {
			return err
		}
	}
	var entrants []stress.Entrant
	for _, path := range c.Args().Tail() {
		class, err := a.stressClass(c, s, path)
		if err != nil {
			return err
		}
		if class == nil {
			entrants = append(entrants, stress.One(path))
			continue
		}
		defer a.release(class)
		if err := needIsolation(c, s.Suite, "the answers and the others' work"); err != nil {
			return err
		}
		entrants, options.Class = append(entrants, stress.Students(class)...), true
	}
	if !c.IsSet("time") {
		options.TimeEach = stressTimeEach
	}
	options.Progress = a.progress
	found, err := stress.Run(c.Context, s.Suite, entrants, options)
	if err != nil {
		return err
	}

	// What was found is printed even when it cannot be saved.
	var unsaved error
	if c.Bool("save") {
		unsaved = found.Save(c.Context, s.Suite, c.String("group"))
	}
	if c.String("format") == "json" {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(found) // the stream remembers a failure
	} else {
		page := stressPage{Report: found, out: a.stdout, again: a.stressAgain(c, found.Seed),
			saving: c.Bool("save"), editable: author.Editable(s.Problem) == nil}
		page.print()
	}
	a.warn(found.Warnings...)
	return cmp.Or(unsaved, stressStatus(found))
}

// canSave refuses an unknown group, as a new one would be visible and worth nothing.
func canSave(p *problems.Problem, group string) error {
	if err := author.Editable(p); err != nil || group == "" {
		return err
	}
	var groups []string
	for _, g := range p.Groups {
		groups = append(groups, g.Name)
	}
	return choice("group", group, groups)
}

// stressClass returns nil for a path that is one submission.
func (a *app) stressClass(c *cli.Context, s *session, path string) (class *intake.Class, err error) {
	if c.Bool("class") {
		if class, err = intake.Open(path); err != nil {
			return nil, usage(err)
		}
	} else if !c.IsSet("class") {
		var entries int
		if class, entries = stress.GuessClass(c.Context, s.Suite, path, c.String("language")); class != nil {
			a.say("taking %s as a class of %s; --class=false takes it as one", path, text.Count(entries, "submission"))
		} else if entries > 1 {
			a.say("taking %s as one submission; --class takes it as a class of %d", path, entries)
		}
	}
	if class == nil {
		return nil, nil
	}
	for _, stray := range class.Strays {
		a.warn("passed over " + stray.Name + ": " + stray.Reason)
	}
	if len(class.Submissions) == 0 {
		a.release(class)
		return nil, usagef("%s holds no submissions", path)
	}
	return class, nil
}

// stressAgain is the command that repeats this search.
func (a *app) stressAgain(c *cli.Context, seed int64) []string {
	words := a.again(c, "stress", c.Args().Slice()...)
	for _, list := range c.StringSlice("args") {
		words = append(words, "--args", list)
	}
	for _, flag := range []string{"reference", "language", "time", "shrink-time"} {
		if c.IsSet(flag) && !slices.Contains(words, "--"+flag) {
			words = append(words, "--"+flag, c.String(flag))
		}
	}
	if c.IsSet("class") {
		words = append(words, "--class="+strconv.FormatBool(c.Bool("class")))
	}
	return append(words, "--seed", strconv.FormatInt(seed, 10))
}

// stressStatus counts a compile error as a failure, except in a class.
func stressStatus(found *stress.Report) error {
	switch {
	case len(found.With(stress.Unjudged)) > 0:
		return errBroken
	case len(found.With(stress.Unusable)) == len(found.Submissions):
		return usagef("no submission has anything to run")
	case len(found.Findings) > 0, !found.Class && len(found.With(stress.Uncompiled)) > 0:
		return errFailed
	}
	return nil
}
