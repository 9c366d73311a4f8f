package intake

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"grader/internal/submission/archive"
)

// A platform takes feedback as one zip, and tells whose a file is by its name. This file makes those names.

const feedbackFile = "feedback.txt"

// plainName keeps letters, digits and the given punctuation, so that a student's text cannot make a path, a hidden file or an option.
func plainName(name, punctuation string) string {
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

// MoodleReturn names the feedback of a participant or a group. Moodle ignores the name, but it must hold no underscore.
func MoodleReturn(name, number string) string {
	if number == "" || strings.Trim(number, "0123456789") != "" {
		return ""
	}
	if name = plainName(name, " ,.'-"); name == "" {
		name = "Participant"
	}
	return name + "_" + number + "_assignsubmission_file/" + feedbackFile
}

// returnAs names the feedback after one of the student's files.
func (n canvasName) returnAs() string {
	name := plainName(n.name, "_")
	switch {
	case n.name == "":
		name = "anon"
	case name == "":
		name = "student"
	}
	return name + "_" + n.user + "_" + n.fileID + "_" + feedbackFile
}

// returnAs names the feedback after an attempt's folder. The numbers alone would not match.
func (n brightspaceName) returnAs() string {
	return n.user + "-" + n.assignment + " - " + plainName(n.who, " ,.'’-_@()") + " - " + plainName(n.date, " ,.-") + "/" + feedbackFile
}

// opensAsText is a guess by the name. Canvas shows feedback under the name of the file that it answers, and hw.zip would not open.
func opensAsText(name string) bool {
	binary := []string{".pdf", ".doc", ".docx", ".hwp", ".png", ".jpg", ".jpeg", ".class", ".jar", ".exe", ".rar", ".7z", ".gz", ".xlsx", ".ipynb"}
	return !archive.Named(name) && !slices.Contains(binary, strings.ToLower(path.Ext(name)))
}
