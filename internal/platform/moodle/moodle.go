// Package moodle reads Moodle's downloads, and fills in its grading worksheet.
package moodle

import (
	"cmp"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Platform is Moodle.
var Platform = platform.Platform{
	ID: "moodle", Name: "Moodle",
	Download:  intake.Layout{Fits: func(n *intake.Entry) bool { return namePattern().MatchString(n.Name) }, Read: read},
	Matching:  roster.Matching{Find: find, Teams: shareOut, Numbered: true, WrongNumber: "is it the worksheet of another assignment?"},
	Gradebook: worksheet,
	Feedback: &platform.Feedback{
		Page:    "the assignment's submissions > Upload multiple feedback files in a zip",
		Note:    `First tick the feedback type "Feedback files" in the assignment's settings, and show all groups.`,
		NameFor: returnName,
		IsFor:   func(file, id string) bool { return strings.Contains(file, "_"+id+"_") },
	},
}

// entryName is <name>_<participant>_assignsubmission_<kind>[_<file>].
type entryName struct {
	name, participant, kind, file string
}

var namePattern = text.Pattern(`(?s)^(.+?)(?:_(\d*))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$`)

func parseName(name string) (entryName, bool) {
	m := namePattern().FindStringSubmatch(name)
	if m == nil {
		return entryName{}, false
	}
	return entryName{name: m[1], participant: m[2], kind: m[3], file: m[4]}, true
}

func read(c *intake.Class, entries []*intake.Entry) {
	students := map[string]*intake.Submission{}
	typed := map[*intake.Submission][]*intake.Entry{}
	for _, n := range entries {
		name, ok := parseName(n.Name)
		if !ok {
			c.Misnamed(n, "Name_123_assignsubmission_file")
			continue
		}
		key := name.participant + "/" + name.name
		s := students[key]
		if s == nil {
			s = name.student()
			s.Origin = n.Name
			students[key] = s
			c.Submissions = append(c.Submissions, s)
		}
		if name.kind == "file" {
			s.Add(n, cmp.Or(name.file, n.Name))
		} else {
			typed[s] = append(typed[s], n)
		}
	}
	for s, entries := range typed {
		s.TypedIn("text entry", entries[0].Name)
	}
}

// student reads the name. Moodle turns its underscores into spaces, so any
// that are left separate it from a login or an address that the site has added.
func (n entryName) student() *intake.Submission {
	s := &intake.Submission{ID: cmp.Or(n.participant, n.name)}
	parts := strings.Split(n.name, "_")
	at := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(part, " ") })
	if at < 0 {
		at = max(0, slices.IndexFunc(parts, func(part string) bool { return !strings.ContainsAny(part, "@0123456789") }))
	}
	s.Name = strings.TrimSpace(parts[at])
	s.ReturnAs = returnName(s.Name, n.participant)
	s.Alias(strings.Join(parts[:at], "_"), strings.Join(parts[at+1:], "_"))
	return s
}

// returnName names the feedback of a participant or a group. Moodle ignores the name, but it must hold no underscore.
func returnName(name, number string) string {
	if number == "" || strings.Trim(number, "0123456789") != "" {
		return ""
	}
	if name = platform.PlainName(name, " ,.'-"); name == "" {
		name = "Participant"
	}
	return name + "_" + number + "_assignsubmission_file/" + platform.FeedbackFile
}

func find(r *roster.Roster, s *intake.Submission) []int {
	switch x := r.Index; {
	case len(x.Groups.All(s.Name)) > 0 && len(x.Names.All(s.Name)) == 0:
		return nil // a team, whose number can equal some participant's
	case r.Platform.ID == s.Layout:
		// The number may be from another assignment's worksheet. An anonymous download has no name to check it by.
		return slices.DeleteFunc(x.Primary.Find(s.ID), func(i int) bool { return !r.MayBeCalled(i, s.Name) && s.Name != "Participant" })
	}
	return r.ByName(s, func(i int) bool { return r.MayBeCalled(i, s.Name) && r.Students[i].Name != "" })
}

// shareOut turns a team's submission into one for each member.
func shareOut(r *roster.Roster, submissions []*intake.Submission) (all []*intake.Submission) {
	for _, s := range submissions {
		members := r.Index.Groups.All(s.Name)
		if len(members) == 0 || len(find(r, s)) > 0 {
			all = append(all, s)
			continue
		}
		for _, i := range members {
			own := s.Copy()
			own.Note("handed in by the team %s", s.Name)
			own.ID, own.Name, own.Aliases = r.Students[i].ID, r.Students[i].Name, nil
			if r.Platform.ID != s.Layout {
				own.Layout = intake.Plain // its ID is now the roster's
			}
			all = append(all, own)
		}
	}
	return all
}
