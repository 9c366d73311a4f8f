package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"grader/internal/base/text"
	"grader/internal/platform/git"
	"grader/internal/platform/roster"
)

const defaultFetches = 8

func (a *app) collectCommand() *cli.Command {
	return &cli.Command{
		Name:      "collect",
		Usage:     "fetch the students' Git repositories, to grade them",
		ArgsUsage: "ROSTER",
		Description: describe("{login}, {id} and any other column of the roster fill the address. Students with one address are a team.\n"+
			"It uses your git and its credentials, and never prompts. Run it again to fetch what is new.",
			"grader collect roster.csv --url 'git@example.edu:cs1/hw1-{login}.git' --out class",
			"grader collect roster.csv --url 'https://example.edu/cs1/project-{team}.git' --out class"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "url", Required: true, Usage: "fetch each repository from `ADDRESS`"},
			&cli.StringFlag{Name: "out", Required: true, Usage: "keep the class in the folder `DIR`"},
			&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Usage: fmt.Sprintf("fetch `N` at once (default: %d)", defaultFetches)},
			encodingFlag(),
		},
		Action: a.collect,
	}
}

func (a *app) collect(c *cli.Context) error {
	for _, flag := range []string{"url", "out"} {
		if c.String(flag) == "" {
			return usagef("--%s is empty", flag)
		}
	}
	jobs, err := integer(c, "jobs", defaultFetches, 1, maxJobs)
	if err != nil {
		return err
	}
	students, err := roster.Read(c.Args().First())
	if err != nil {
		return usage(err)
	}
	a.warn(students.Warnings...)
	targets, err := git.Targets(students, c.String("url"))
	if err != nil {
		return usage(err)
	}
	update, finish := a.progress("collecting", "repositories")
	logged := time.Now()
	progress := func(done, total int) {
		update(done, total)
		if time.Since(logged) >= logInterval && !a.stderr.styled() {
			logged = time.Now()
			a.say("%d/%d repositories", done, total)
		}
	}
	collection := git.Collection{Class: c.String("out"), Jobs: int(jobs), Progress: progress, Notify: func(s string) { a.say("%s", s) }}
	found, err := collection.Run(c.Context, targets)
	finish()
	if is[git.FolderError](err) {
		return usage(err)
	} else if err != nil {
		return err
	}
	return a.printCollected(found, collection.Class)
}

func (a *app) printCollected(found *git.Collected, class string) error {
	var empty, failed []string
	for _, repo := range found.Repositories {
		var ids []string
		for _, m := range repo.Members {
			ids = append(ids, m.ID)
		}
		if repo.Problem != "" {
			failed = append(failed, strings.Join(ids, ", ")+": "+repo.Problem)
		} else if repo.Head() == "" {
			empty = append(empty, ids...)
		}
	}
	all := len(found.Repositories)
	a.tell("Collected %d of %d in %s, %d with new commits.", all-len(failed), all, class, found.Changed)
	if len(empty) > 0 {
		a.tell("Empty: %s", text.List(empty))
	}
	if len(found.Rewritten) > 0 {
		a.tell("History rewritten, and the earlier commits kept: %s", text.List(found.Rewritten))
	}
	if len(failed) == 0 {
		return nil
	}
	a.tell("Not collected, so their grades will be held:\n  %s", strings.Join(failed, "\n  "))
	return errFailed
}
