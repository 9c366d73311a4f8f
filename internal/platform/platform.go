// Package platform says what a course platform is to the grader. Each has a folder here with one value, which internal/builtin lists.
package platform

import (
	"strings"
	"unicode"

	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Platform is a course platform. Other, Matching, Gradebook and Feedback are optional.
type Platform struct {
	ID        string // as results.json gives it
	Name      string // for messages
	Download  intake.Layout
	Other     *intake.Layout // a second way in which its work arrives, with an ID of its own
	Matching  roster.Matching
	Gradebook *roster.Gradebook
	Feedback  *Feedback
}

// Feedback is how a platform takes a zip of feedback. It tells whose a file is by its name, which is the submission's ReturnAs.
type Feedback struct {
	Page string // where it takes the zip
	Note string // what its uploader must know
	// NameFor, which is optional, names the feedback of a student of its gradebook who handed in nothing.
	NameFor func(name, id string) string
	// IsFor comes with NameFor. It reports whether a file's name leads to this student, and not to their team.
	IsFor func(file, id string) bool
}

var registered []Platform

// Register adds platforms. Of two that a download or a roster fits, the first is taken.
func Register(platforms ...Platform) {
	for _, p := range platforms {
		p.Download.ID, p.Download.Name = p.ID, p.Name
		intake.Register(p.Download)
		if p.Other != nil {
			intake.Register(*p.Other)
		}
		roster.Register(roster.Platform{ID: p.ID, Name: p.Name, Matching: p.Matching, Gradebook: p.Gradebook})
		registered = append(registered, p)
	}
}

// ByID returns the zero Platform for a layout that is no platform's.
func ByID(id string) Platform {
	for _, p := range registered {
		if p.ID == id {
			return p
		}
	}
	return Platform{}
}

// Names lists the platforms for a reader.
func Names() string {
	var names []string
	for _, p := range registered {
		names = append(names, p.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// FeedbackFile ends the name of a student's feedback.
const FeedbackFile = "feedback.txt"

// PlainName keeps letters, digits and the given punctuation, so that a student's text cannot make a path, a hidden file or an option.
func PlainName(name, punctuation string) string {
	const mostBytes = 150
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(punctuation, r) {
			return r
		}
		if unicode.IsSpace(r) && strings.Contains(punctuation, " ") {
			return ' '
		}
		return -1
	}, name)
	name = strings.TrimLeft(name, " .-@")
	return strings.ToValidUTF8(name[:min(len(name), mostBytes)], "")
}
