package similar

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"grader/internal/lang/syntax"
)

// hidden stands for a name in the source.
const hidden = "XXXX"

// HideNames numbers the students, the known sources and the files, and blanks out names in the source. Scores do not change.
func (r Report) HideNames() {
	m := newMasker()
	kinds := map[string]string{} // by ID
	for _, f := range r {
		m.addNames(f.everyone...)
		for _, w := range f.works[:f.students+f.Known] {
			m.addNames(w.ID, w.Name)
			m.addNames(w.Team...)
			kinds[w.ID] = "Student"
		}
		for _, w := range f.works[f.students:][:f.Known] {
			kinds[w.ID] = "Known source"
		}
		for _, left := range f.LeftOut {
			kinds[left.Student] = cmp.Or(kinds[left.Student], "Student")
		}
	}
	// An order by hash, as that of the IDs would give them away.
	order := slices.SortedFunc(maps.Keys(kinds), func(a, b string) int { return cmp.Compare(hashOf(a), hashOf(b)) })
	labels, counts := map[string]string{}, map[string]int{}
	for _, id := range order {
		kind := kinds[id]
		counts[kind]++
		labels[id] = fmt.Sprint(kind, " ", counts[kind])
	}
	for _, f := range r {
		f.hideNames(m, labels)
	}
}

func (f *Findings) hideNames(m *masker, labels map[string]string) {
	f.shown, f.Teams = make([]Work, len(f.works)), nil
	for i, w := range f.works {
		f.shown[i] = Work{ID: labels[w.ID], Sources: slices.Clone(w.Sources)}
		for k, source := range w.Sources {
			f.shown[i].Sources[k].Path = fmt.Sprint("file", k+1, path.Ext(source.Path))
			f.shown[i].Sources[k].Text = m.source(w, source.Path, source.Text)
		}
	}
	for i, left := range f.LeftOut {
		f.LeftOut[i].Student = labels[left.Student]
		if left.File != "" {
			f.LeftOut[i].File = "file" + path.Ext(left.File)
		}
	}
	for _, c := range f.Clusters {
		for i, id := range c.Members {
			c.Members[i] = labels[id]
		}
	}
	for i, clues := range f.clues {
		for _, c := range clues {
			if c.kind != sharedOutput {
				c.text = m.prose(f.works[i], c.text)
			}
		}
	}
}

// masker blanks out the names of a class.
type masker struct {
	names              map[string]bool // folded
	word, piece, label *regexp.Regexp
}

func newMasker() *masker {
	return &masker{names: map[string]bool{},
		word:  regexp.MustCompile(`[\pL\pM\pN]+`),
		piece: regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}\pM]+|\p{Lu}+|\pN+`),
		// An address, or what follows a word such as "Author:", is somebody's even if the class has no such name.
		label: regexp.MustCompile(`(?im)[\w.+-]+@\w[\w-]*\.[\w.]+|` +
			`(@author|^[ \t/*#"']*(?:authors?|name|student|partner|이름|학번)[\w ]{0,8}:|(?:written|created) by)[^\n*]*`)}
}

// fold drops case and accents, since the roster's Núñez may sign as Nunez.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(s))
}

func (m *masker) addNames(names ...string) {
	for _, name := range names {
		for _, word := range m.word.FindAllString(strings.TrimPrefix(name, "known:"), -1) {
			if len(word) >= 3 || len(word) == 2 && strings.Contains(name, " ") {
				m.names[fold(word)] = true
			}
		}
	}
}

// source hides anybody's name in comments and strings, since a copy may still carry its author's. In code it hides the owner's.
func (m *masker) source(owner Work, name, source string) string {
	language := syntax.ForReading(name)
	if language == nil {
		return ""
	}
	code, comments := language.Tokenize(source)
	all := append(code, comments...)
	slices.SortFunc(all, func(a, b syntax.Token) int { return cmp.Compare(a.Offset, b.Offset) })
	own := m.word.FindAllString(fold(owner.ID+" "+owner.Name), -1)
	isOwn := func(word string) bool { return m.names[word] && slices.Contains(own, word) }
	var out strings.Builder
	done := 0
	for _, t := range all {
		out.WriteString(source[done:t.Offset])
		switch {
		case t.Kind == syntax.Comment, t.Kind == syntax.Literal, t.Kind == syntax.Directive:
			out.WriteString(m.prose(owner, t.Text))
		case t.Kind == syntax.Word && !language.Keywords()[t.Text], t.Kind == syntax.Number && len(t.Text) > 5:
			out.WriteString(m.words(t.Text, isOwn))
		default:
			out.WriteString(t.Text)
		}
		done = t.Offset + len(t.Text)
	}
	return out.String() + source[done:]
}

func (m *masker) prose(owner Work, text string) string {
	joined := fold(owner.Name) // Canvas gives "kimminsu" for Minsu Kim
	return m.words(m.label.ReplaceAllString(text, "${1} "+hidden), func(word string) bool {
		return m.names[word] || len(word) >= 3 && (strings.HasPrefix(joined, word) || strings.HasSuffix(joined, word))
	})
}

// words hides whole words, and the pieces of one such as AliceHw1.
func (m *masker) words(text string, isName func(folded string) bool) string {
	hide := func(word string) string {
		if isName(fold(word)) {
			return hidden
		}
		return word
	}
	return m.word.ReplaceAllStringFunc(text, func(word string) string { return m.piece.ReplaceAllStringFunc(hide(word), hide) })
}
