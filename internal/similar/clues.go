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
	sharedWord             // it counts only if it turns out to be misspelt
	sharedOutput
	clueKinds
)

// mostFromClues is the most that each kind can add, as a share of what the code's score lacks of 1.
var mostFromClues = [clueKinds]float64{sharedComment: 0.25, sharedWord: 0.15, sharedOutput: 0.2}

// WrongOutput is what a program printed on a case that it failed.
type WrongOutput struct{ Case, Digest string }

func (o WrongOutput) clue() clue {
	// One mistake fails many cases, so each counts for little.
	return clue{kind: sharedOutput, key: "\n" + o.Digest + o.Case, text: o.Case, weight: 0.4}
}

// clues lists each line of comment, and each word of the comments, strings and names, once.
func (r *reading) clues() (clues []clue) {
	seen := map[string]bool{}
	add := func(c clue) {
		if !seen[c.key] {
			seen[c.key], clues = true, append(clues, c)
		}
	}
	addWords := func(words []string) {
		for _, word := range words {
			if len(word) >= 5 && len(word) <= 20 {
				add(clue{kind: sharedWord, key: word, text: word, weight: 0.7})
			}
		}
	}
	for _, remark := range r.remarks {
		for line := range strings.Lines(remark) {
			words := wordsOf(line)
			addWords(words)
			if key := strings.Join(words, " "); len(words) >= 3 && len(key) >= 15 {
				add(clue{kind: sharedComment, key: key, text: strings.Trim(line, "/*#\"' \t\n"), weight: min(float32(len(words))/12, 1)})
			}
		}
	}
	for _, phrase := range r.phrases {
		addWords(wordsOf(phrase))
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

// rare returns the clues that count, for each submission, the weightiest first.
func (t clueTable) rare(students, all int) [][]*clue {
	limit := min(max(3, students/10), 10)
	var rare []*clue
	for _, c := range t {
		inClass, _ := slices.BinarySearch(c.holders, int32(students))
		inMostOfClass := inClass > 2 && 2*inClass > students
		isCommon := inClass > limit || inMostOfClass || len(c.holders) > 2*limit
		if len(c.holders) < 2 || inClass == 0 || isCommon {
			continue
		}
		if c.kind != sharedWord || t.isMisspelt(c.key) {
			c.weight /= float32(len(c.holders) - 1)
			rare = append(rare, c)
		}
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

// usualMisspellings are parts of English words as they are often misspelt.
//
//nolint:misspell // on purpose
const usualMisspellings = "reciev retreiv acheiv beleiv seperat definat lenght widht heigth occured occurence neccess necesary " +
	"succesful sucess begining untill calcualt paramter arguement initalis initaliz intializ intialis existance independant " +
	"recursivly maximun minimun"

// isMisspelt has no dictionary but the class: it looks for a commoner word that one typing mistake turns into this one.
func (t clueTable) isMisspelt(word string) bool {
	for start := range strings.FieldsSeq(usualMisspellings) {
		if strings.HasPrefix(word, start) {
			return true
		}
	}
	commoner := func(other string) bool { return t[other] != nil && len(t[other].holders) > len(t[word].holders) }
	const vowels = "aeiouy"
	// The ends are left alone, where one letter makes another word: "count" and "mount", "value" and "values".
	for i := 1; i < len(word)-1; i++ {
		start, letter, rest := word[:i], word[i:i+1], word[i+1:]
		if commoner(start+rest[:1]+letter+rest[1:]) || commoner(start+letter+letter+rest) || letter == rest[:1] && commoner(start+rest) {
			return true
		}
		for other := 'a'; other <= 'z' && len(word) > 5; other++ {
			bothVowels := strings.Contains(vowels, letter) && strings.ContainsRune(vowels, other)
			if commoner(start+string(other)+letter+rest) || bothVowels && commoner(start+string(other)+rest) {
				return true
			}
		}
	}
	return false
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
