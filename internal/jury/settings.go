package jury

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"grader/internal/program"
	"grader/internal/submission"
	"grader/problems"
)

func readSettings(p *problems.Problem) (program.Settings, error) {
	settings := program.Settings{Allow: p.Allow, Drivers: map[string]submission.File{}, Includes: map[string][]submission.File{}}
	for id, language := range p.Languages {
		if language.Driver != "" {
			data, err := fs.ReadFile(p.FS, language.Driver)
			if err != nil {
				return settings, fmt.Errorf("reading the %s driver: %w", id, err)
			}
			settings.Drivers[id] = submission.File{Path: path.Base(language.Driver), Data: data}
		}
		if language.Include == "" {
			continue
		}
		err := fs.WalkDir(p.FS, language.Include, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(p.FS, name)
			settings.Includes[id] = append(settings.Includes[id], submission.File{Path: strings.TrimPrefix(name, language.Include+"/"), Data: data})
			return err
		})
		if err != nil {
			return settings, fmt.Errorf("reading the files included with %s submissions: %w", id, err)
		}
	}
	return settings, nil
}
