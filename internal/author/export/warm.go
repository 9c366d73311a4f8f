package export

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/internal/build/program"
	"grader/internal/submission"
	"grader/problems"
)

// warmUps are programs that start as submissions usually do.
var warmUps = []struct{ language, file, code string }{
	{"c", "main.c", "#include <stdio.h>\nint main(void) { return 0; }\n//"},
	{"cpp", "main.cpp", "#include <bits/stdc++.h>\nint main() {}\n//"},
	{"cpp", "main.cpp", "#include <iostream>\nint main() {}\n//"},
	{"go", "main.go", "package main\nfunc main() {}\n//"},
	{"java", "Main.java", "public class Main { public static void main(String[] args) {} }\n//"},
	{"javascript", "main.js", "console.log(1);\n//"},
	{"python", "main.py", "print(1)\n#"},
	{"rust", "main.rs", "fn main() {}\n//"},
}

// Warm fills the cache while the autograder's image is built. It fails when a language or
// a checker does not work, so that staff learn of it before any student submits.
func Warm(ctx context.Context, host *program.Host, p *problems.Problem, languages []string) error {
	var missing []error
	for _, l := range host.Languages(ctx) {
		if slices.Contains(languages, l.ID) {
			missing = append(missing, l.Err)
		}
	}
	if err := errors.Join(missing...); err != nil {
		return err
	}
	for _, sample := range warmUps {
		// Precompiled headers and class archives are made at the second build that they would help.
		for round := 0; round < 2 && slices.Contains(languages, sample.language); round++ {
			source, err := submission.FromFiles(sample.file, []submission.File{{Path: sample.file, Data: fmt.Appendln(nil, sample.code, round)}})
			if err == nil {
				err = build(ctx, host, source)
			}
			if err != nil {
				return fmt.Errorf("trying %s: %w", sample.language, err)
			}
		}
	}
	for _, path := range judgePaths(p) {
		source, err := submission.ReadProgram(p.FS, path)
		if err == nil {
			err = build(ctx, host, source)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func build(ctx context.Context, host *program.Host, source *submission.Source) error {
	plans, err := host.Plain().Plan(ctx, source, program.Settings{})
	if err == nil {
		_, err = host.Build(ctx, plans[0])
	}
	return err
}
