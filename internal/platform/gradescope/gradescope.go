// Package gradescope reads Gradescope's exports of submissions.
package gradescope

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"grader/internal/base/yamlfile"
	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
	"grader/internal/submission"
)

// Platform is Gradescope.
var Platform = platform.Platform{
	ID: "gradescope", Name: "Gradescope",
	Download: intake.Layout{IsIndex: isMetadata, Read: read, Zoned: true},
	Matching: roster.Matching{Find: find},
}

// record is what the metadata says of one folder.
type record struct {
	submitters []submitter
	createdAt  string
}

type submitter struct{ name, sid, email string }

func tidy(s string) string { return norm.NFC.String(strings.TrimSpace(s)) }

func isMetadata(n *intake.Entry) bool {
	return n.Name == "submission_metadata.yml" || n.Name == "submission_metadata.csv"
}

func read(c *intake.Class, entries []*intake.Entry) {
	records := map[string]record{}
	for _, n := range entries {
		if !isMetadata(n) {
			continue
		}
		data, err := n.ReadSmall(submission.MaxSize)
		switch {
		case err != nil:
			c.AddStray(n.Name, intake.Unreadable("it", err))
		case strings.HasSuffix(n.Name, ".csv"):
			maps.Copy(records, parseRecordTable(data))
		default:
			maps.Copy(records, parseRecords(data))
		}
	}
	for _, n := range entries {
		r := records[n.Name]
		delete(records, n.Name)
		switch {
		case isMetadata(n):
		case len(r.submitters) > 0:
			shared := intake.Submission{Origin: n.Name}
			shared.Add(n, n.Name)
			addSubmitters(c, shared, r)
		default:
			c.PassOver(n, "the export's metadata does not say whose it is")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(records)) {
		addSubmitters(c, intake.Submission{Origin: name, Problem: name + " is listed in the metadata, but is not in the export"},
			records[name])
	}
}

// addSubmitters gives each member of a group a submission of their own.
func addSubmitters(c *intake.Class, shared intake.Submission, r record) {
	for _, layout := range []string{"2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 -0700", time.RFC3339} {
		if when, err := time.Parse(layout, r.createdAt); err == nil {
			shared.Time = when
		}
	}
	for _, who := range r.submitters {
		s := shared
		s.Listed = slices.Clone(s.Listed)
		s.ID, s.Name = cmp.Or(who.sid, who.email, who.name, s.Origin), who.name
		s.Alias(who.email)
		if len(r.submitters) > 1 {
			s.Note("handed in by a group of %d", len(r.submitters))
		}
		c.Submissions = append(c.Submissions, &s)
	}
}

// parseRecords reads the metadata a record at a time, and only the two keys that
// matter. The rest is autograder output, which can be huge or not valid YAML, and
// real exports have had a document's end marker between records.
func parseRecords(data []byte) map[string]record {
	records := map[string]record{}
	var kept []byte
	flush := func() {
		maps.Copy(records, parseRecord(kept))
		kept = kept[:0]
	}
	keyIndent, wanted := 0, false
	for line := range bytes.Lines(data) {
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		switch {
		case len(bytes.TrimSpace(content)) == 0:
		case indent == 0:
			flush()
			keyIndent, wanted = 0, true
		case keyIndent == 0, indent == keyIndent && content[0] != '-':
			key := bytes.TrimLeft(content, `"'`)
			keyIndent, wanted = indent, bytes.HasPrefix(key, []byte(":submitters")) || bytes.HasPrefix(key, []byte(":created_at"))
		}
		if wanted {
			kept = append(kept, line...)
		}
	}
	flush()
	return records
}

// parseRecord returns nothing for a record with a fault, whose folder is then reported as nobody's.
func parseRecord(data []byte) map[string]record {
	var errs yamlfile.Errors
	root, _ := yamlfile.Parse(data, "the metadata", &errs)
	records := map[string]record{}
	for _, folder := range root.Entries() {
		fields := folder.Entries()
		r := record{createdAt: tidy(fields.Get(":created_at").Exported())}
		for _, item := range fields.Get(":submitters").List() {
			who := item.Entries()
			field := func(key string) string { return tidy(who.Get(key).Exported()) }
			r.submitters = append(r.submitters, submitter{name: field(":name"), sid: field(":sid"), email: field(":email")})
		}
		records[folder.Name] = r
	}
	if errs.Any() {
		return nil
	}
	return records
}

// parseRecordTable reads the metadata in its other form, a row a student.
func parseRecordTable(data []byte) map[string]record {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil // every folder is then reported as nobody's
	}
	records := map[string]record{}
	for _, row := range rows[1:] {
		cell := func(headings ...string) string {
			var parts []string
			for i, heading := range rows[0][:min(len(row), len(rows[0]))] {
				if slices.Contains(headings, strings.ToLower(strings.TrimSpace(heading))) {
					parts = append(parts, row[i])
				}
			}
			return tidy(strings.Join(parts, " "))
		}
		if id := cell("submission id"); id != "" {
			folder := "submission_" + id
			who := submitter{
				name:  cmp.Or(cell("name"), cell("first name", "last name")),
				sid:   cmp.Or(cell("sid"), cell("student id")),
				email: cell("email"),
			}
			records[folder] = record{append(records[folder].submitters, who), cell("submission time")}
		}
	}
	return records
}

// find takes an ID and an address that disagree for two possible owners, as the IDs are typed by hand.
func find(r *roster.Roster, s *intake.Submission) []int {
	x, keys := r.Index, append([]string{s.ID}, s.Aliases...)
	byID := x.Numbers.Find(s.ID)
	if len(byID) > 0 {
		keys = s.Aliases
	}
	found := append(byID, x.Logins.Find(keys...)...)
	slices.Sort(found)
	if len(found) > 0 {
		return slices.Compact(found)
	}
	// Someone whose ID and address both differ is a namesake.
	return slices.DeleteFunc(x.Names.Find(s.Name), func(i int) bool {
		student := r.Students[i]
		return len(s.Aliases) > 0 && student.Email != "" && len(x.Numbers.All(student.ID)) > 0
	})
}
