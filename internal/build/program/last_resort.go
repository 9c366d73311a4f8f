package program

import (
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/submission"
)

func (l *Spec) isLastResort() bool { return l.builtin != nil && builtinByID(l.ID).LastResort }

// within returns the host without the languages of last resort that the settings do not name.
func (h *Host) within(settings Settings) *Host {
	narrowed := *h
	narrowed.languages = lists.Filter(h.languages, func(l *Spec) bool {
		return !l.isLastResort() || l.ID == settings.Language || slices.Contains(settings.Allow, l.ID)
	})
	return &narrowed
}

// lastResort returns the language of last resort that a submission is in, if no other file of it could be the work. Otherwise it is nil.
func (t table) lastResort(s *submission.Source, settings Settings) (found *Spec) {
	if settings.Language != "" || len(settings.Allow) > 0 {
		return nil
	}
	for _, f := range s.Files {
		switch l := t.byExtension(strings.TrimSuffix(strings.ToLower(f.Path), ".txt")); {
		case isScript(f) || binaryKind(f.Data) != "" || whyRefused(f) != nil:
			return nil
		case l != nil && l.isLastResort():
			found = l
		case l != nil || submission.MayBeSource(f):
			return nil
		}
	}
	return found
}
