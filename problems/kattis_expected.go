package problems

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

const expectedTag = "@EXPECTED_RESULTS@"

var expectedResults = text.Pattern(`(?i)` + expectedTag + `:[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)`)

// domjudgeVerdicts has DOMjudge's names and those of the format's folders, which it takes too.
var domjudgeVerdicts = map[string]string{
	"CORRECT": "AC", "ACCEPTED": "AC", "WRONG-ANSWER": "WA", "NO-OUTPUT": "WA", "TIMELIMIT": "TLE", "TIME-LIMIT-EXCEEDED": "TLE",
	"RUN-ERROR": "RTE", "RUN-TIME-ERROR": "RTE", "MEMORY-LIMIT": "RTE", "OUTPUT-LIMIT": "RTE",
}

// taggedLabel reads the verdicts of which DOMjudge expects a submission to get one. The label
// is nil if there is no tag, or if it names a verdict that the format lacks, which is then the reason.
func (k *kattis) taggedLabel(program string) (l *label, reason string) {
	for _, file := range k.filesOf(program) {
		tag := expectedResults().FindStringSubmatch(k.headText(file, yamlfile.MaxSize))
		if tag == nil {
			continue
		}
		l = &label{}
		for name := range strings.SplitSeq(strings.ToUpper(tag[1]), ",") {
			name = strings.TrimSpace(name)
			verdict := domjudgeVerdicts[strings.ReplaceAll(name, "_", "-")]
			if verdict == "" {
				return nil, "with " + name + " in " + expectedTag
			}
			l.required = append(l.required, verdict)
		}
		if slices.Contains(l.required, "AC") { // otherwise the tag tells of one case, and not of the rest
			l.permitted = l.required
		}
		break
	}
	return l, ""
}
