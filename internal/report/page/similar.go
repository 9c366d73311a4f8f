package page

import (
	"bufio"
	"io"

	"grader/internal/class/results"
	"grader/internal/similar"
)

// similarProblem is what similar.js shows for one problem.
type similarProblem struct {
	*similar.Findings
	Groups   []similarGroup          `json:"groups"`
	Standing int                     `json:"standing"` // how many groups stand out, listed or not
	Works    map[string]*similarWork `json:"works"`    // by ID; those in the groups
}

type similarGroup struct {
	Members []string      `json:"members"`
	Pairs   []similarPair `json:"pairs"`
	Like    string        `json:"like,omitempty"`
}

type similarPair struct {
	similar.Pair
	Passages ref `json:"passages"` // hides the Pair's
	Count    int `json:"passage_count"`
}

type similarWork struct {
	Name  string `json:"name,omitempty"`
	Files ref    `json:"files,omitempty"`
}

// addSimilar leaves out the problems for which there is nothing to compare.
func addSimilar(report similar.Report, details *pool) []similarProblem {
	list := []similarProblem{}
	for _, f := range report {
		if f.AllPairs == 0 {
			continue
		}
		p := similarProblem{Findings: f, Groups: []similarGroup{}, Standing: f.StandingOut(), Works: map[string]*similarWork{}}
		works := map[string]similar.Work{}
		for _, w := range f.Works() {
			works[w.ID] = w
		}
		for _, g := range f.Groups() {
			group := similarGroup{Members: g.Members, Like: g.Like}
			for _, id := range g.Members {
				if p.Works[id] == nil {
					p.Works[id] = &similarWork{Name: works[id].Name}
				}
			}
			for _, pair := range g.Pairs {
				group.Pairs = append(group.Pairs, similarPair{pair, details.add(pair.Passages), len(pair.Passages)})
				for _, id := range []string{pair.A, pair.B} {
					if p.Works[id].Files == 0 && !details.isFull() {
						p.Works[id].Files = addFiles(works[id].Sources, details)
					}
				}
			}
			p.Groups = append(p.Groups, group)
		}
		list = append(list, p)
	}
	return list
}

// WriteSimilar writes a page that has only the section on similar work, and only the source of the students in it.
func WriteSimilar(w io.Writer, title string, report similar.Report) error {
	out := bufio.NewWriter(w)
	script := writeShell(out, title+": similar work", "similar.html", []string{"page.css", "source.css", "similar.css"},
		[]string{"base.js", "source.js", "sides.js", "similar.js", "similar-main.js"})
	details := newPool(out, pageLimits.details, 0, 1)
	data := map[string]any{"summary": results.Class{Title: title, Problems: []results.Problem{}}, "students": []row{},
		"similar": addSimilar(report, details)}
	return writeEnd(out, details, data, script)
}
