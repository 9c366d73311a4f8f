package cases

import (
	"path/filepath"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/build/needs"
	"grader/internal/build/program"
	"grader/problems"
)

// HostFor returns the host with a problem's languages and packages. An error is a fault of the problem.
func HostFor(host *program.Host, p *problems.Problem) (*program.Host, error) {
	host, err := withLanguages(host.WithDebianTools(p.Needs.Apt), p)
	if err != nil {
		return nil, err
	}
	return withNeeds(host, p), nil
}

// withNeeds returns a host that gives programs the problem's packages.
func withNeeds(host *program.Host, p *problems.Problem) *program.Host {
	if p.Needs.None() {
		return host
	}
	location := p.Path
	if fspath.IsFolder(location) && p.Spec != "problem.yaml" {
		location = filepath.Join(location, p.Spec)
	}
	wants := program.Wants{Apt: p.Needs.Apt, Command: "grader setup " + text.ShellQuote(location)}
	if course := host.Course.Name; course != "" && filepath.Base(course) != program.CarriedFile { // it may choose the interpreter
		wants.Command += " --languages " + text.ShellQuote(course)
	}
	for _, n := range p.Needs.Setup {
		wants.Setup = append(wants.Setup, needs.Need{Tool: needs.Named(n.Tool), Packages: n.Packages, Files: n.Paths(), FS: p.FS})
	}
	return host.Wanting(wants)
}
