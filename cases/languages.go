package cases

import (
	"path/filepath"

	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
	"grader/internal/build/program"
	"grader/problems"
)

// withLanguages lays a problem's language keys over the host's. Only then can it be told whether they are complete.
func withLanguages(host *program.Host, p *problems.Problem) (*program.Host, error) {
	keys := map[string]langfile.Keys{}
	for id, language := range p.Languages {
		if len(language.Keys) > 0 {
			keys[id] = language.Keys
		}
	}
	if len(keys) == 0 {
		return host, nil
	}
	adapted, fault := host.For(keys)
	if fault == nil {
		return adapted, nil
	}
	var errs yamlfile.Errors
	root, _ := yamlfile.Read(p.FS, p.Spec, p.Spec, &errs) // without it, the fault has no line
	line := root.Entries().Get("languages").Entries().Get(fault.Language).Line
	return nil, &yamlfile.Error{File: filepath.Join(p.Path, p.Spec), Line: line, Msg: fault.Error(), Hint: fault.Hint}
}
