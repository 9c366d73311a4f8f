// Package ruby is all that the grader knows of Ruby: enough to run whole programs, and to fork them.
package ruby

import (
	_ "embed"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/lang"
	"grader/internal/sandbox"
)

var (
	//go:embed build.yaml
	buildYAML string
	//go:embed build_support/serve.rb
	serveSource string
)

// Language is listed in package builtin.
var Language = lang.Language{
	ID: "ruby",
	Build: &program.Builtin{
		YAML:       buildYAML,
		Installer:  program.Installer{Check: "ruby --version", Script: "apt_install ruby"},
		LastResort: true,
		Script:     true,
		Server:     server,
	},
}

// server returns a Ruby that forks for each case, and so loads RubyGems only once. A class shares it.
func server(_ *program.Host, p *program.Plan, c sandbox.Command) *sandbox.Server {
	last := len(c.Args) - 1 // the program
	args := slices.Concat(c.Args[:last], []string{"-e", serveSource})
	return &sandbox.Server{Args: args, Forks: true, Within: p.WithinFork(c.Limits), MayDiffer: showsServer,
		Sharing: &sandbox.Sharing{Key: digest.Of(p.Tool.Stamp, args), Args: []string{c.Args[last]}}}
}

var serverFrame = text.Pattern(`-e:\d+:in `)

// showsServer finds a backtrace that ends in the server's own frames.
func showsServer(u sandbox.Usage) bool { return slices.ContainsFunc(u.Written(), serverFrame().Match) }
