package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/submission"
)

func (l *Spec) isLastResort() bool { return l.builtin != nil && IsLastResort(l.ID) }

// within returns the host without the languages of last resort that the settings do not name.
func (h *Host) within(settings Settings) *Host {
	narrowed := *h
	narrowed.languages = lists.Filter(h.languages, func(l *Spec) bool {
		return !l.isLastResort() || l.ID == settings.Language || slices.Contains(settings.Allow, l.ID)
	})
	return &narrowed
}

// lastResort returns the language of last resort that a submission is in, if no other file of it could be the work. Otherwise it is nil.
func (t table) lastResort(s *submission.Source, settings Settings) *Spec {
	if settings.Language != "" || len(settings.Allow) > 0 {
		return nil
	}
	var languages []*Spec
	unknown := false
	for _, f := range s.Files {
		name := strings.TrimSuffix(strings.ToLower(f.Path), ".txt")
		switch l := t.byExtension(name); {
		case isScript(f) || binaryKind(f.Data) != "" || whyRefused(f) != nil:
			return nil
		case l == nil && !slices.Contains(otherLanguages, path.Ext(name)):
			unknown = unknown || submission.MayBeSource(f)
		case l == nil || !l.isLastResort():
			return nil
		case !slices.Contains(languages, l):
			languages = append(languages, l)
		}
	}
	works := lists.Filter(languages, func(l *Spec) bool { return !builtinByID(l.ID).OftenAHelper })
	switch {
	case len(works) == 1:
		return works[0]
	case len(languages) == 1 && !unknown:
		return languages[0]
	}
	return nil
}

// IsLastResort reports whether a built-in language is used only when it is named, or when nothing else fits.
func IsLastResort(id string) bool { return cmp.Or(builtinByID(id), unknownTraits).LastResort }
