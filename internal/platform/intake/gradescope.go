package intake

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
	"grader/internal/submission"
)

// record is what the metadata says of one folder.
type record struct {
	submitters []submitter
	createdAt  string
}

type submitter struct{ name, sid, email string }

func tidy(s string) string { return norm.NFC.String(strings.TrimSpace(s)) }

func isMetadata(n *node) bool {
	return n.name == "submission_metadata.yml" || n.name == "submission_metadata.csv"
}

func (c *Class) readGradescope(entries []*node) {
	records := map[string]record{}
	for _, n := range entries {
		if !isMetadata(n) {
			continue
		}
		data, err := n.readSmall(submission.MaxSize)
		switch {
		case err != nil:
			c.stray(n.name, unreadable("it", err))
		case strings.HasSuffix(n.name, ".csv"):
			maps.Copy(records, parseRecordTable(data))
		default:
			maps.Copy(records, parseRecords(data))
		}
	}
	for _, n := range entries {
		r := records[n.name]
		delete(records, n.name)
		switch {
		case isMetadata(n):
		case len(r.submitters) > 0:
			shared := Submission{source: n.name}
			shared.add(n, n.name)
			c.addSubmitters(shared, r)
		case isStaffFile(n):
			c.stray(n.name, notASubmission)
		default:
			c.stray(n.name, "the export's metadata does not say whose it is")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(records)) {
		c.addSubmitters(Submission{source: name, Problem: name + " is listed in the metadata, but is not in the export"}, records[name])
	}
}

// addSubmitters gives each member of a group a submission of their own.
func (c *Class) addSubmitters(shared Submission, r record) {
	for _, layout := range []string{"2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 -0700", time.RFC3339} {
		if when, err := time.Parse(layout, r.createdAt); err == nil {
			shared.Time = when
		}
	}
	for _, who := range r.submitters {
		s := shared
		s.files = slices.Clone(s.files)
		s.ID, s.Name = cmp.Or(who.sid, who.email, who.name, s.source), who.name
		s.alias(who.email)
		if len(r.submitters) > 1 {
			s.note("handed in by a group of %d", len(r.submitters))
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
			who := submitter{name: cmp.Or(cell("name"), cell("first name", "last name")), sid: cmp.Or(cell("sid"), cell("student id")), email: cell("email")}
			records[folder] = record{append(records[folder].submitters, who), cell("submission time")}
		}
	}
	return records
}
