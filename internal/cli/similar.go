package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/base/atomicfile"
	"grader/internal/base/text"
	"grader/internal/class"
	"grader/internal/report/page"
	"grader/internal/similar"
)

func (a *app) similarCommand() *cli.Command {
	return &cli.Command{
		Name:      "similar",
		Usage:     "show which submissions are alike",
		ArgsUsage: "CLASS",
		Description: describe("CLASS is what grade takes, or grade's output folder, which adds the problems and the wrong outputs.\n"+
			"It runs no program and changes no grade. A score is evidence to read, and never a verdict.",
			"grader similar submissions.zip --starter handout/ --out hw1-similar",
			"grader similar hw1-grades --known last-year.zip --format json",
			"grader similar hw1-grades --anonymous --top 1 --out hearing"),
		Flags: []cli.Flag{starterFlag(), knownFlag(), encodingFlag(),
			&cli.StringFlag{Name: "top", Usage: fmt.Sprintf("list the `N` likeliest; 0 lists every pair that shares anything (default: %d)",
				similar.DefaultTop)},
			&cli.StringFlag{Name: "out", Usage: "also write similar.html and similar.json in the folder `DIR`"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print the result as `FORMAT`: text or json"},
			&cli.BoolFlag{Name: "anonymous", Usage: "hide the students' names, as for a hearing"}},
		Action: a.similar,
	}
}

func starterFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "starter", KeepSpace: true, Usage: "when comparing students, ignore the code in `PATH` (repeatable)"}
}

func knownFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "known", KeepSpace: true,
		Usage: "also compare students with the solution or earlier class in `PATH` (repeatable)"}
}

func noSimilarFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-similar", Usage: "do not look for submissions that are alike"}
}

// comparing reads the flags that grade, merge and similar share.
func comparing(c *cli.Context) (class.Comparing, error) {
	asked := class.Comparing{Off: c.Bool("no-similar"), Starter: c.StringSlice("starter"), Known: c.StringSlice("known")}
	for _, flag := range []string{"starter", "known"} {
		switch paths := c.StringSlice(flag); {
		case slices.Contains(paths, ""):
			return asked, usagef("--%s is empty", flag)
		case len(paths) > 0 && asked.Off:
			return asked, usagef("--%s is for the comparison that --no-similar turns off", flag)
		}
	}
	return asked, nil
}

func (a *app) similar(c *cli.Context) error {
	top, topErr := integer(c, "top", similar.DefaultTop, 0, math.MaxInt32)
	asked, err := comparing(c)
	if err := errors.Join(topErr, err, choice("format", c.String("format"), []string{"text", "json"})); err != nil {
		return err
	}
	folder := c.String("out")
	if c.IsSet("out") && folder == "" {
		return usagef("--out is empty")
	}
	title, report, err := class.FindSimilar(c.Context, c.Args().First(), int(top),
		class.Output{Folder: folder, Comparing: asked, Notify: func(message string) { a.say("%s", message) }})
	if err != nil {
		return usage(err)
	}
	if c.Bool("anonymous") {
		report.HideNames()
	}
	if c.String("format") == "json" {
		_ = report.WriteJSON(c.Context, a.stdout) // Main sees a failed stream, and an interrupt
	} else {
		a.printSimilar(title, report, top == 0)
	}
	if folder == "" {
		if c.String("format") == "text" && slices.ContainsFunc(report, func(f *similar.Findings) bool { return f.StandingOut() > 0 }) {
			a.tell("To read the programs side by side, add --out DIR.")
		}
		return nil
	}
	files := [2]string{filepath.Join(folder, "similar.html"), filepath.Join(folder, "similar.json")}
	err = atomicfile.CannotWrite(folder, os.MkdirAll(folder, 0o777))
	for i, write := range []func(io.Writer) error{
		func(w io.Writer) error { return page.WriteSimilar(w, title, report) },
		func(w io.Writer) error { return report.WriteJSON(c.Context, w) },
	} {
		var data bytes.Buffer
		if err = cmp.Or(err, write(&data)); err == nil {
			err = atomicfile.Write(files[i], data.Bytes(), 0o666)
		}
	}
	if err != nil {
		return usage(err)
	}
	a.say("wrote %s and %s", files[0], files[1])
	return nil
}

func (a *app) printSimilar(title string, report similar.Report, everyPair bool) {
	line := func(format string, args ...any) { a.tell("%s", text.OneLine(fmt.Sprintf(format, args...))) }
	for _, f := range report {
		heading := fmt.Sprintf("%s: %s", cmp.Or(f.Problem, title), text.Count(f.Compared, "submission"))
		if f.Known > 0 {
			heading += " and " + text.Count(f.Known, "known source")
		}
		if f.AllPairs > 0 {
			heading += fmt.Sprintf(", %s. The middle pair scores %.2f of 1", text.Count(f.AllPairs, "pair"), f.Median)
		}
		line("%s.", heading)
		for _, left := range f.LeftOut {
			line("Left out: %s: %s.", strings.TrimSuffix(left.Student+", "+left.File, ", "), left.Reason)
		}
		if f.Note != "" {
			line("%s", f.Note)
		}
		if everyPair {
			for p := range (similar.Report{f}).Pairs() {
				line("  %s", pairText(p))
			}
		} else {
			printGroups(f, line)
		}
		line("")
	}
	line("A score is evidence to read, and never a verdict.")
}

func printGroups(f *similar.Findings, line func(format string, args ...any)) {
	const mostLinks = 5
	groups, standing := f.Groups(), f.StandingOut()
	if standing == 0 && f.Note == "" {
		line("No pair stands out.")
	}
	for i, g := range groups {
		switch i {
		case standing:
			line("The next likeliest, which are below %.2f and may be chance:", f.StandsOut)
		case 0:
			line("These stand out:")
		}
		like := ""
		if g.Like != "" {
			like = "; like " + g.Like
		}
		if len(g.Members) == 2 {
			line("  %s%s", pairText(g.Pairs[0]), like)
			continue
		}
		line("  %.2f  a cluster of %d: %s%s", g.Pairs[0].Score, len(g.Members), text.List(g.Members), like)
		for _, p := range g.Pairs[:min(len(g.Pairs), mostLinks)] {
			line("        %s", pairText(p))
		}
	}
	if standing > len(groups) {
		line("  … and %d more that stand out; raise --top to list them", standing-len(groups))
	}
}

func pairText(p similar.Pair) string {
	evidence := []string{text.Count(len(p.Passages), "passage")}
	if n := len(p.Comments); n > 0 {
		evidence = append(evidence, text.Count(n, "rare comment"))
	}
	if n := len(p.WrongOutputs); n > 0 {
		evidence = append(evidence, "the same rare wrong output on "+text.Count(n, "case"))
	}
	return fmt.Sprintf("%.2f  %s and %s: %s", p.Score, p.A, p.B, strings.Join(evidence, "; "))
}

// similarLine is what grade and merge say of the search, or "".
func similarLine(standing int) string {
	if standing == 0 {
		return ""
	}
	return fmt.Sprintf("Similar work: report.html shows %s of students whose code is unusually alike.", text.Count(standing, "group"))
}
