package results

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
)

var (
	tapPoint     = text.Pattern(`^(not )?ok(?: +(\d+))?(?: +-)?(?: +(.*))?$`)
	tapPlan      = text.Pattern(`^1\.\.(\d{1,9})\b`)
	tapDirective = text.Pattern(`(?i)(?:^|\s)# *(?:(skip|todo)\S*(.*)| .*)$| in \d+ms$`) // or a comment, or the time that bats adds
)

// tapLevel is the tests at one indentation, which wait for the line of the test around them.
type tapLevel struct {
	indent int
	tests  []reported
}

// tapReader takes the Test Anything Protocol up to version 14. Several streams may follow each other.
type tapReader struct {
	levels          []tapLevel
	planned, points int // at the top level
	count           int
	hasPlan, inYAML bool
	last            *reported // takes the lines that follow it
	output          strings.Builder
}

// readTAP returns the innermost tests. A last line with no end may be half of one, and counts only if it completes the report.
func readTAP(data []byte) (report, error) {
	r := tapReader{levels: []tapLevel{{}}}
	for line := range strings.Lines(string(data)) {
		completes := r.points+1 == r.planned || tapPlan().MatchString(line)
		if strings.HasPrefix(line, "Bail out!") || !strings.HasSuffix(line, "\n") && !completes {
			break
		}
		r.read(strings.TrimRight(line, " \t\r\n"))
		if r.count > mostTests {
			return report{}, errTooMany
		} else if len(r.levels) > deepest {
			return report{}, errTooDeep
		}
	}
	r.endOutput()
	if !r.hasPlan || r.points < r.planned {
		return report{tests: r.levels[0].tests}, errCutShort
	}
	return report{tests: r.levels[0].tests}, nil
}

func (r *tapReader) read(line string) {
	content := strings.TrimLeft(line, " \t")
	indent := len(line) - len(content)
	switch {
	case indent > 0 && (content == "---" || content == "..."):
		r.inYAML = content == "---"
	case r.inYAML && (indent > 0 || content == ""):
		r.output.WriteString(content + "\n")
	case tapPoint().MatchString(content):
		r.point(indent, tapPoint().FindStringSubmatch(content))
	case tapPlan().MatchString(content):
		if r.endOutput(); indent == 0 {
			count, _ := strconv.Atoi(tapPlan().FindStringSubmatch(content)[1])
			r.planned, r.hasPlan = r.planned+count, true
		}
	case strings.HasPrefix(content, "# Subtest"):
		r.endOutput()
	case r.last != nil:
		r.output.WriteString(strings.TrimPrefix(strings.TrimPrefix(content, "#"), " ") + "\n")
	}
}

func (r *tapReader) endOutput() {
	if r.last != nil {
		r.last.output += r.output.String()
	}
	r.last, r.inYAML = nil, false
	r.output.Reset()
}

func (r *tapReader) point(indent int, parts []string) {
	r.endOutput()
	t := reported{name: parts[3], status: passed}
	if parts[1] != "" {
		t.status = failed
	}
	if directive := tapDirective().FindStringSubmatch(t.name); directive != nil {
		if t.name = strings.TrimSuffix(t.name, directive[0]); directive[1] != "" {
			t.status, t.output = skipped, directive[2]
		}
	}
	t.name = plainName(cmp.Or(strings.NewReplacer(`\#`, "#", `\\`, `\`).Replace(t.name), parts[2]))
	var inner []reported
	for last := len(r.levels) - 1; r.levels[last].indent > indent; last-- {
		inner, r.levels = append(r.levels[last].tests, inner...), r.levels[:last]
	}
	if r.levels[len(r.levels)-1].indent < indent {
		r.levels = append(r.levels, tapLevel{indent: indent})
	}
	if r.count++; indent == 0 {
		r.points++
	}
	level := &r.levels[len(r.levels)-1]
	if len(inner) == 0 {
		level.tests = append(level.tests, t)
		r.last = &level.tests[len(level.tests)-1]
		return
	}
	byItself := t.status != passed && !slices.ContainsFunc(inner, func(own reported) bool { return own.status == failed })
	for _, own := range inner {
		if own.name = plainName(t.name + " > " + own.name); byItself && own.status == passed {
			own.status, own.output = t.status, "the test around it did not pass"
		}
		level.tests = append(level.tests, own)
	}
}
