package moodle

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/platform/roster"
)

// Our part of a comment lies between two lines of plain text, which outlast an editor or an export that drops tags.
// The second holds a digest of what lies between, to tell whether a marker has written there.
const (
	commentStart   = "[Automatic feedback]"
	commentEnd     = "[End of automatic feedback "
	longestComment = 16_000 // bytes, escaped; a spreadsheet's cell holds 32,767 characters
)

var commentPatterns = sync.OnceValues(func() (ours, tag *regexp.Regexp) {
	start, end := regexp.QuoteMeta(commentStart), regexp.QuoteMeta(commentEnd)
	return regexp.MustCompile(`(?s)^(.*?)` + start + `(.*)` + end + `([0-9a-f]{6})\](.*)$`), regexp.MustCompile(`<[^>]*>`)
})

func writeComments(r *roster.Roster, s *roster.Sheet, grades []roster.Grade) {
	var edited []string
	for _, g := range grades {
		student := r.Students[g.Student]
		if g.Feedback == "" || !g.Held && !g.Excused && !s.Sent[student.Rows[0]] { // it would tell of another grade than the one that stays
			continue
		}
		comment, ok := withFeedback(s.Rows[student.Rows[0]][r.Columns.Comments], g.Feedback)
		if !ok {
			edited = append(edited, student.ID)
			continue
		}
		for _, i := range student.Rows {
			s.Rows[i][r.Columns.Comments] = comment
		}
	}
	s.WarnOf("someone has written inside the earlier automatic feedback, so the comment was not renewed "+
		"(move their words out of it, and delete the rest)", edited)
}

// keepFormatting looks after what markers wrote. Moodle exports a comment without its tags, and takes that back as a change.
// So a row with nothing new is left out, and the others are named.
func keepFormatting(r *roster.Roster, s *roster.Sheet) {
	var flattened []string
	for _, student := range r.Students {
		was, now := r.Table.Rows[student.Rows[0]].Cells, s.Rows[student.Rows[0]]
		words, earlier := commentParts(was[r.Columns.Comments])
		_, renewed := commentParts(now[r.Columns.Comments])
		switch {
		case strings.TrimSpace(words) == "" || strings.Contains(words, "</"): // nothing can be lost
		case was[s.Column] == now[s.Column] && earlier == renewed:
			for _, i := range student.Rows {
				s.Spared[i] = true
			}
		default:
			flattened = append(flattened, student.ID)
		}
	}
	s.WarnOf("Moodle's worksheet has comments as plain text, so the upload keeps a marker's words and drops any formatting", flattened)
}

// commentParts returns what lies around our part of a comment, and the digest that ends ours.
func commentParts(comment string) (around, sum string) {
	ours, _ := commentPatterns()
	if m := ours.FindStringSubmatch(comment); m != nil {
		return m[1] + m[4], m[3]
	}
	return comment, ""
}

func commentDigest(text string) string { return digest.Bytes([]byte(roster.Squash(text)))[:6] }

// withFeedback puts feedback, as HTML, after a marker's words or in place of our earlier feedback. It fails if that was edited.
func withFeedback(comment, feedback string) (_ string, ok bool) {
	body := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(strings.TrimSpace(feedback))
	if len(body) > longestComment {
		body = body[:max(0, strings.LastIndexByte(body[:longestComment], '\n'))] + "\n… The rest is in the feedback file."
	}
	block := commentStart + "\n" + body + "\n" + commentEnd + commentDigest(html.UnescapeString(body)) + "]"
	ours, tag := commentPatterns()
	m := ours.FindStringSubmatch(comment)
	if m == nil {
		if strings.TrimSpace(comment) != "" {
			return comment + "\n<pre>" + block + "</pre>", true
		}
		return "<pre>" + block + "</pre>", true
	}
	before, earlier, sum, after := m[1], m[2], m[3], m[4]
	if sum != commentDigest(html.UnescapeString(tag.ReplaceAllString(earlier, ""))) && sum != commentDigest(earlier) {
		return comment, false
	}
	if strings.LastIndex(before, "<pre") <= strings.LastIndex(before, "</pre") {
		block = "<pre>" + block + "</pre>"
	}
	return before + block + after, true
}

// withoutEscapes spells out, as HTML, each backslash that a quote would follow: PHP's CSV takes it for an escape.
// Of a row's text, Moodle takes only the comment, which is HTML.
func withoutEscapes(cell string) string {
	const backslash = "&#92;"
	cell = strings.ReplaceAll(cell, `\"`, backslash+`"`)
	if rest, found := strings.CutSuffix(cell, `\`); found {
		return rest + backslash
	}
	return cell
}
