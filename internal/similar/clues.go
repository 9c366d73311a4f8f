package similar

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// clue is something besides code that few students would share by chance.
type clue struct {
	kind    clueKind
	key     string // unique among all kinds
	text    string // as it is shown
	weight  float32
	holders []int32 // submissions, in order
}

type clueKind int

const (
	sharedComment clueKind = iota
	sharedOutput
	clueKinds
)

// mostFromClues is the most that each kind can add, as a share of what the code's score lacks of 1.
var mostFromClues = [clueKinds]float64{sharedComment: 0.25, sharedOutput: 0.2}

// WrongOutput is what a program printed on a case that it failed.
type WrongOutput struct{ Case, Digest string }

func (o WrongOutput) clue() clue {
	// One mistake fails many cases, so each counts for little.
	return clue{kind: sharedOutput, key: "\n" + o.Digest + o.Case, text: o.Case, weight: 0.4}
}

// clues lists each line of comment once.
func (r *reading) clues() (clues []clue) {
	seen := map[string]bool{}
	for _, remark := range r.remarks {
		for line := range strings.Lines(remark) {
			words := wordsOf(line)
			if key := strings.Join(words, " "); len(words) >= 3 && len(key) >= 15 && !seen[key] {
				seen[key] = true
				clues = append(clues, clue{kind: sharedComment, key: key, text: strings.Trim(line, "/*#\"' \t\n"),
					weight: min(float32(len(words))/12, 1)})
			}
		}
	}
	return clues
}

// wordsOf splits text, and names such as maxLength, into words in lower case.
func wordsOf(s string) (words []string) {
	start, before := -1, ' '
	end := func(at int) {
		if start >= 0 {
			words, start = append(words, strings.ToLower(s[start:at])), -1
		}
	}
	for i, r := range s {
		isLetter := unicode.IsLetter(r) && before != '\\'
		if !isLetter || unicode.IsUpper(r) && unicode.IsLower(before) {
			end(i)
		}
		if isLetter && start < 0 {
			start = i
		}
		before = r
	}
	end(len(s))
	return words
}

// clueTable gathers the clues of a class by key.
type clueTable map[string]*clue

// add must be called in the order of the submissions.
func (t clueTable) add(submission int, clues []clue, given *starter) {
	for _, c := range clues {
		if given.clues[c.key] {
			continue
		}
		if t[c.key] == nil {
			t[c.key] = new(c)
		}
		t[c.key].holders = append(t[c.key].holders, int32(submission))
	}
}

// few is the most students of a class who can share something that is still rare.
func few(students int) int { return min(max(3, students/10), 10) }

// rare returns the clues that count, for each submission, the weightiest first.
func (t clueTable) rare(students, all int) [][]*clue {
	limit := few(students)
	var rare []*clue
	for _, c := range t {
		inClass, _ := slices.BinarySearch(c.holders, int32(students))
		inMostOfClass := inClass > 2 && 2*inClass > students
		isCommon := inClass > limit || inMostOfClass || len(c.holders) > 2*limit
		if len(c.holders) < 2 || inClass == 0 || isCommon {
			continue
		}
		c.weight /= float32(len(c.holders) - 1)
		rare = append(rare, c)
	}
	slices.SortFunc(rare, func(a, b *clue) int { return cmp.Or(cmp.Compare(b.weight, a.weight), strings.Compare(a.key, b.key)) })
	bySubmission := make([][]*clue, all)
	for _, c := range rare {
		for _, holder := range c.holders {
			bySubmission[holder] = append(bySubmission[holder], c)
		}
	}
	return bySubmission
}

// withClues raises a score by the summed weights of the clues that a pair shares.
func withClues(score float32, weights [clueKinds]float32) float32 {
	for kind, weight := range weights {
		if weight > 0 {
			score += (1 - score) * float32(mostFromClues[kind]*(1-math.Exp(-float64(weight))))
		}
	}
	return score
}
