package similar

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/lang/syntax"
)

// view is one way to look at code. Each has features of its own, and a disguise seldom defeats all three.
type view int

const (
	asWritten  view = iota // runs of tokens, with names and literals masked
	byEffect               // statements and the variables that link them, in any order and spelling
	wordByWord             // short runs of tokens, names and literals included
	views
)

// The lengths of runs, in tokens.
const (
	maskedRun = 8
	exactRun  = 4
	// A student's tokens are the starter's where a run of one of these lengths is.
	givenExactRun  = 12
	givenMaskedRun = 30
)

// reading is what is found in one submission.
type reading struct {
	*code
	features [views][]feature
	remarks  []string // comments and Python's documentation strings
}

// whyLeftOut says why a file of code is not compared, or returns "".
func whyLeftOut(s results.Source) string {
	const longLine, someSize = 1000, 16 << 10
	switch {
	case s.LeftOut != "":
		return s.LeftOut
	case len(s.Text) > results.MostCode:
		return "it has more than " + text.Size(results.MostCode)
	case len(s.Text) > someSize && len(s.Text) > longLine*(strings.Count(s.Text, "\n")+1):
		return "its lines are so long that a program must have written it"
	}
	return ""
}

// written is a file's tokens before any rewriting.
type written struct {
	masked, exact []uint64
	lines         []int32
	given         []bool
}

func newWritten(ts tokens) written {
	w := written{make([]uint64, len(ts)), make([]uint64, len(ts)), make([]int32, len(ts)), make([]bool, len(ts))}
	for i, t := range ts {
		w.exact[i], w.lines[i] = hashOf(t.text), t.line
		switch {
		case t.kind == keyword || t.kind == mark && t.text[0] != '#':
			w.masked[i] = w.exact[i]
		default:
			w.masked[i] = uint64(t.kind) + 1
		}
	}
	return w
}

// eachRun gives the hash of every run of a length, and where it starts.
func eachRun(hashes []uint64, length int, visit func(start int, hash uint64)) {
	const base = 0x100000001b3
	sum, leaving := uint64(0), uint64(1)
	for range length {
		leaving *= base
	}
	for i, h := range hashes {
		sum = sum*base + h
		if i >= length {
			sum -= hashes[i-length] * leaving
		}
		if i >= length-1 {
			visit(i-length+1, mix(sum, uint64(length)))
		}
	}
}

// read takes a submission's files apart. The starter may be nil.
func read(sources []results.Source, given *starter) *reading {
	r, files := &reading{}, make([]written, len(sources))
	var program []*statement
	for i, source := range sources {
		language := syntax.ForReading(source.Path)
		if language == nil || whyLeftOut(source) != "" || given != nil && given.files[source.Text] {
			continue
		}
		tree := language.Parse(source.Text)
		all := classify(tree.Tokens, language)
		files[i] = newWritten(all)
		given.mark(files[i], all)
		r.addProse(all, tree.Comments)
		program = append(program, rewriter{language, all, int32(i)}.rewrite(tree.Statements, nil)...)
	}
	own := ownNames(program)
	markLive(program)
	inlineTemporaries(program)
	r.code = flatten(program, own)

	idle := idleLines(program, len(files))
	for i, file := range files {
		r.features[asWritten] = file.addRuns(r.features[asWritten], file.masked, maskedRun, idle[i])
		r.features[wordByWord] = file.addRuns(r.features[wordByWord], file.exact, exactRun, idle[i])
	}
	r.features[byEffect] = r.effects()
	for v := range views {
		r.features[v] = asSet(r.features[v])
		if given != nil {
			r.features[v] = slices.DeleteFunc(r.features[v], func(f feature) bool { return holds(given.features[v], f) })
		}
	}
	return r
}

func (r *reading) addProse(ts tokens, comments syntax.Tokens) {
	for _, c := range comments {
		r.remarks = append(r.remarks, c.Text)
	}
	for _, t := range ts {
		if t.kind == literal && (strings.HasPrefix(t.text, `"""`) || strings.HasPrefix(t.text, "'''")) {
			r.remarks = append(r.remarks, t.text)
		}
	}
}

// idleLines returns, for each file, the first and last lines of the functions that nothing calls, in order.
func idleLines(program []*statement, files int) [][][2]int32 {
	lines := make([][][2]int32, files)
	walk(program, func(s *statement) {
		if s.function != "" && !s.live {
			lines[s.file] = append(lines[s.file], [2]int32{s.tokens[0].line, s.endLine})
		}
	})
	return lines
}

func (w written) addRuns(features []feature, hashes []uint64, length int, idle [][2]int32) []feature {
	features = slices.Grow(features, len(hashes))
	eachRun(hashes, length, func(start int, hash uint64) {
		line := w.lines[start+length/2]
		for len(idle) > 0 && idle[0][1] < line {
			idle = idle[1:]
		}
		if !w.given[start] && !w.given[start+length-1] {
			features = append(features, newFeature(hash, len(idle) > 0 && idle[0][0] <= line))
		}
	})
	return features
}

// effects lists each statement alone, with its values, with the head above it, and with
// the last few statements that used each of its variables. Little of that changes with order or insertions.
func (c *code) effects() []feature {
	features := make([]feature, 0, 8*len(c.units))
	users, scope := map[uint64][3]uint64{}, int32(0)
	for _, u := range c.units {
		if u.scope != scope {
			users, scope = map[uint64][3]uint64{}, u.scope
		}
		valued := u.shape
		for _, s := range c.symbols[u.from:u.to] {
			if s.value {
				valued += mix(s.text, 2)
			}
			if !s.own {
				continue
			}
			earlier := users[s.text]
			if earlier[0] == u.shape {
				continue
			}
			for _, shape := range earlier {
				if shape != 0 {
					features = append(features, newFeature(mix(u.shape+shape, 3), u.idle))
				}
			}
			users[s.text] = [3]uint64{u.shape, earlier[0], earlier[1]}
		}
		features = append(features, newFeature(mix(u.shape, 1), u.idle), newFeature(mix(valued, 1), u.idle), u.inPlace())
	}
	return features
}

// inPlace is the feature of a statement under its head.
func (u unit) inPlace() feature { return newFeature(mix(u.shape, u.around), u.idle) }

// starter is the code that students were given.
type starter struct {
	features [views][]feature
	runs     map[uint64]bool
	files    map[string]bool // by text
	clues    map[string]bool
}

func newStarter(sources []results.Source) *starter {
	s := &starter{runs: map[uint64]bool{}, files: map[string]bool{}, clues: map[string]bool{}}
	for _, source := range sources {
		language := syntax.ForReading(source.Path)
		if language == nil {
			continue
		}
		s.files[source.Text] = true
		source.LeftOut = "" // the start of a large file is better than nothing
		r := read([]results.Source{source}, nil)
		for v := range views {
			s.features[v] = append(s.features[v], r.features[v]...)
		}
		for _, c := range r.clues() {
			s.clues[c.key] = true
		}
		raw, _ := language.Tokenize(source.Text)
		w, add := newWritten(classify(raw, language)), func(_ int, hash uint64) { s.runs[hash] = true }
		eachRun(w.exact, givenExactRun, add)
		eachRun(w.masked, givenMaskedRun, add)
	}
	for v := range views {
		s.features[v] = asSet(s.features[v])
	}
	return s
}

// mark notes which of a file's tokens are the starter's.
func (s *starter) mark(w written, ts tokens) {
	if s == nil || len(s.runs) == 0 {
		return
	}
	find := func(hashes []uint64, length int) {
		eachRun(hashes, length, func(start int, hash uint64) {
			if s.runs[hash] {
				for i := start; i < start+length; i++ {
					w.given[i], ts[i].given = true, true
				}
			}
		})
	}
	find(w.exact, givenExactRun)
	find(w.masked, givenMaskedRun)
}
