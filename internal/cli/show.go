package cli

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/cases"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/problems"
)

// How much show prints. The statement should not scroll far out of sight.
const (
	fewCases       = 16  // a problem with no more has all its cases printed with their data
	samplesPrinted = 4   // of a larger problem's first group; later groups get one case each
	casesNamed     = 100 // of the rest of a group
	cutLines       = 3   // of data that is too long to print whole
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "show a problem's statement, limits and cases",
		ArgsUsage: "PROBLEM",
		Description: describe("PROBLEM may be an assignment, whose cases are named PROBLEM/NAME.",
			"grader show two-cart",
			"grader show hw1/ --reveal",
			"grader show two-cart --input sample-1 | python3 solution.py"),
		Flags: withHostFlags(
			&cli.StringFlag{Name: "input", Usage: "print only the whole input of the case `NAME`"},
			&cli.StringFlag{Name: "answer", Usage: "print only the whole answer of the case `NAME`"},
			&cli.BoolFlag{Name: "reveal", Usage: "show hidden cases"}),
		Action: a.show,
	}
}

// caseData is Suite.Input or Suite.Answer.
type caseData func(context.Context, *cases.Case) (jury.Data, error)

func (get caseData) bytes(ctx context.Context, c *cases.Case) ([]byte, error) {
	data, err := get(ctx, c)
	if err != nil {
		return nil, fmt.Errorf("case %s: %w", c.Name, err)
	}
	return data.Bytes()
}

func (a *app) show(c *cli.Context) error {
	if c.IsSet("input") && c.IsSet("answer") {
		return usagef("give --input or --answer, not both")
	}
	work, closeWork, err := a.openWork(c, c.Args().First())
	if err != nil {
		return err
	}
	defer closeWork()
	if !work.Lone() {
		return a.showAssignment(c, work)
	}
	return a.showProblem(c, &session{Suite: work.Suites[0]})
}

func (a *app) showProblem(c *cli.Context, s *session) (err error) {
	switch {
	case c.IsSet("input"):
		return a.showWhole(c, s, c.String("input"), s.Input)
	case c.IsSet("answer"):
		return a.showWhole(c, s, c.String("answer"), s.Answer)
	}
	if err := a.showStatement(s.Problem); err != nil {
		return err
	}
	a.showFunctions(s.Problem, s.Host.LanguageIDs())
	a.showRules(s.Problem)
	byGroup := map[string][]*cases.Case{}
	for _, one := range s.Cases() {
		byGroup[one.Group.Name] = append(byGroup[one.Group.Name], one)
	}
	for i, group := range s.Problem.Groups {
		a.tell("\n%s", groupSummary(group))
		count := 1
		if len(s.Cases()) <= fewCases {
			count = fewCases
		} else if i == 0 {
			count = samplesPrinted
		}
		if !group.Hidden || c.Bool("reveal") {
			// Trouble with one group's data should not keep the rest from being listed.
			err = cmp.Or(err, a.showCases(c.Context, s, byGroup[group.Name], count))
		}
	}
	if n := s.Problem.Withheld; n > 0 {
		a.tell("\nThe full problem also has %s.", text.Count(n, "hidden case"))
	}
	return err
}

func (a *app) showWhole(c *cli.Context, s *session, name string, get caseData) error {
	var names []string
	for _, one := range s.Cases() {
		names = append(names, one.Name)
		if one.Name != name {
			continue
		}
		if one.Group.Hidden && !c.Bool("reveal") {
			return usagef("the case %q is hidden; staff can add --reveal", name)
		}
		if c.IsSet("answer") && one.Match.Shown != "" && !c.Bool("reveal") {
			a.tell("%s", one.Match.Shown)
			return nil
		}
		data, err := get.bytes(c.Context, one)
		if err == nil {
			_, err = a.stdout.Write(data)
		}
		return err
	}
	return usagef("no case is named %q; %s", name, cmp.Or(suggest.Hint(name, names), "without --input or --answer the cases are listed"))
}

func (a *app) showStatement(p *problems.Problem) error {
	title := cmp.Or(p.Title, p.Name)
	if p.Statement == "" {
		a.tell("# %s", title)
		return nil
	}
	data, err := fs.ReadFile(p.FS, p.Statement)
	if err != nil {
		return usage(err)
	}
	data, err = text.Normalize(data)
	switch {
	case err != nil || strings.EqualFold(path.Ext(p.Statement), ".pdf"):
		a.tell("# %s\n\nThe statement is in %s.", title, p.Statement)
	case strings.HasPrefix(string(data), "# "):
		a.stdout.printf("%s", data)
	default:
		a.stdout.printf("# %s\n\n%s", title, data)
	}
	return nil
}

func (a *app) showRules(p *problems.Problem) {
	a.tell("\n## Judging\n\nLimits: %s", limitsText(p, ""))
	for _, id := range slices.Sorted(maps.Keys(p.Languages)) {
		if limits := limitsText(p, id); limits != limitsText(p, "") {
			a.tell("Limits for %s: %s", id, limits)
		}
		if build := buildText(p.Languages[id]); build != "" {
			a.tell("Build for %s: %s", id, text.OneLine(build))
		}
	}
	if len(p.Allow) > 0 {
		a.tell("Languages: %s", strings.Join(p.Allow, ", "))
	}
	a.showComparisons(p)
}

// showComparisons names the groups only where the cases are judged in several ways.
func (a *app) showComparisons(p *problems.Problem) {
	var ways []string
	groups := map[string][]string{}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if c.Traits().ReadsSource {
				continue
			}
			way := comparisonText(p, c)
			if groups[way] == nil {
				ways = append(ways, way)
			}
			groups[way] = slices.Compact(append(groups[way], g.Name))
		}
	}
	for _, way := range ways {
		if len(ways) == 1 {
			a.tell("Output: %s", way)
		} else {
			a.tell("Output in %s: %s", text.List(groups[way]), way)
		}
	}
}

func limitsText(p *problems.Problem, language string) string {
	l := p.LimitsFor(language)
	cpu, wall := fmt.Sprintf("%g s of CPU time", l.Time.Seconds()), fmt.Sprintf("%g s on the clock", l.Wall.Seconds())
	if d := p.DeriveTime; d != nil {
		// A limit is measured if it moves with the measurement.
		short, long := p.LimitsAt(language, 1), p.LimitsAt(language, 2)
		if short.Time != long.Time {
			cpu = fmt.Sprintf("CPU time measured on the grading machine (%g times the slowest accepted run)", d.Multiplier)
		}
		if short.Wall != long.Wall {
			wall = "3 times that and 1 s on the clock"
		}
	}
	return fmt.Sprintf("%s, %s, %s of memory, %s of output", cpu, wall, text.Size(l.Memory), text.Size(l.Output))
}

func comparisonText(p *problems.Problem, c problems.Case) string {
	rule := *cmp.Or(c.Compare, &p.Compare)
	switch {
	case p.Interactor != nil:
		return "a dialogue with the judge; flush after each line"
	case c.Kind().Comparison(rule) != "":
		return c.Kind().Comparison(rule)
	case rule.Mode == problems.Checker:
		return "judged by a checker"
	case rule.Mode == problems.Exact:
		return "compared byte by byte"
	case rule.Mode == problems.Trimmed:
		return "compared line by line, ignoring trailing blanks and white space at the very start"
	case rule.Mode == problems.Lines:
		return "compared line by line, ignoring trailing blanks"
	}
	words := "compared token by token"
	if rule.Mode == problems.Contains {
		words = "must contain the answer's words, in a row and whole"
	}
	if rule.IgnoreCase {
		words += ", in either letter case"
	}
	if rule.ExactSpace {
		words += ", with exact white space"
	}
	var tolerances []string
	if rule.Absolute != nil {
		tolerances = append(tolerances, fmt.Sprintf("%g absolute", *rule.Absolute))
	}
	if rule.Relative != nil {
		tolerances = append(tolerances, fmt.Sprintf("%g relative", *rule.Relative))
	}
	if tolerances != nil {
		words += "; numbers may be off by " + strings.Join(tolerances, " or ")
	}
	return words
}

func groupSummary(g problems.Group) string {
	facts := []string{text.Count(len(g.Cases), "case"), pointsText(g.Points)}
	if g.Bonus {
		facts = append(facts, "bonus")
	}
	switch g.Scoring {
	case problems.All:
		facts = append(facts, "all or nothing")
	case problems.Prefix:
		facts = append(facts, "counted up to the first failure")
	}
	if g.GiveUpAfter > 0 {
		facts = append(facts, "given up after "+text.Count(g.GiveUpAfter, "timeout"))
	}
	if len(g.Requires) > 0 {
		facts = append(facts, "needs "+strings.Join(g.Requires, " and "))
	}
	if g.Hidden {
		facts = append(facts, "hidden")
	}
	return "Group " + g.Name + ": " + strings.Join(facts, ", ")
}

func (a *app) showCases(ctx context.Context, s *session, all []*cases.Case, count int) error {
	printed := all[:min(len(all), count)]
	seen := map[problems.Given]bool{}
	for _, c := range printed {
		if err := a.showCase(ctx, s, c, seen); err != nil {
			return err
		}
	}
	rest := all[len(printed):]
	line := "  Also:"
	for _, c := range rest[:min(len(rest), casesNamed)] {
		if len(line)+len(c.Name) > 78 {
			a.tell("%s", line)
			line = "       "
		}
		line += " " + text.ShellQuote(c.Name)
	}
	if len(rest) > casesNamed {
		line += fmt.Sprintf(" and %d more", len(rest)-casesNamed)
	}
	if len(rest) > 0 {
		a.tell("%s", line)
	}
	return nil
}
