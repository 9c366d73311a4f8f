package problems

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/yamlfile"
	"grader/internal/build/langfile"
)

const submissionsFile = "submissions/submissions.yaml"

var kattisVerdicts = []string{"AC", "WA", "TLE", "RTE"}

// label is what a submission must get, in the format's four verdicts. A nil list holds all four.
type label struct{ required, permitted []string }

func (k *kattis) folderLabel(name string) (label, bool) {
	failures := kattisVerdicts[1:]
	only := func(verdicts ...string) label { return label{verdicts, append([]string{"AC"}, verdicts...)} }
	switch {
	case name == "accepted":
		return label{permitted: []string{"AC"}}, true
	case name == "wrong_answer":
		return only("WA"), true
	case name == "time_limit_exceeded" && k.legacy:
		return label{[]string{"TLE"}, []string{"AC", "WA", "TLE"}}, true
	case name == "time_limit_exceeded":
		return only("TLE"), true
	case name == "run_time_error" && k.legacy:
		return label{required: []string{"RTE"}}, true
	case name == "run_time_error":
		return only("RTE"), true
	case name == "brute_force":
		return only("TLE", "RTE"), true
	case name == "partially_accepted" && k.mayScoreInPart(): // it may lose points and fail nothing
		return label{}, true
	case name == "partially_accepted", name == "rejected":
		return label{required: failures}, true
	}
	return label{}, false
}

// submissionRule is an entry of submissions.yaml.
type submissionRule struct {
	glob string
	label
	language, entryPoint string
	untimed              bool
}

func (k *kattis) submissionRules() []submissionRule {
	root := k.yaml(submissionsFile)
	if root.IsNull() {
		return nil
	}
	var rules []submissionRule
	for _, entry := range root.Entries() {
		rule := submissionRule{glob: strings.TrimSuffix(entry.Name, "/")}
		if entry.IsNull() {
			continue
		}
		for _, v := range slices.DeleteFunc(entry.Entries(), yamlfile.Value.IsNull) {
			switch v.Name {
			case "required":
				rule.required = verdictList(v)
			case "permitted":
				rule.permitted = verdictList(v)
			case "language":
				rule.language = v.String()
			case "entrypoint":
				rule.entryPoint = v.String()
			case "use_for_time_limit":
				rule.untimed = strings.EqualFold(v.String(), "false")
			case "authors", "model_solution":
			default:
				k.warn("%s: expected scores, messages and verdicts of single groups are not checked", submissionsFile)
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

// verdictList is never nil, which would stand for all verdicts.
func verdictList(v yamlfile.Value) []string { return append([]string{}, choices(v, kattisVerdicts)...) }

func (r submissionRule) matches(program string) bool {
	name := strings.TrimPrefix(program, "submissions/")
	return doublestar.MatchUnvalidated(r.glob, name) || doublestar.MatchUnvalidated(r.glob, path.Dir(name))
}

func (k *kattis) submissions() {
	rules := k.submissionRules()
	for _, dir := range k.list("submissions") {
		if !k.isDir(dir) {
			continue
		}
		for _, program := range k.programsIn(dir) {
			if s, reason := k.submission(program, rules); reason != "" {
				k.skip(reason, program)
			} else {
				k.p.Submissions = append(k.p.Submissions, s)
			}
		}
	}
}

// submission returns a labelled program, or the reason to skip it.
func (k *kattis) submission(program string, rules []submissionRule) (Submission, string) {
	folder := path.Base(path.Dir(program))
	l, labelled := k.folderLabel(folder)
	// A rule named as the folder replaces its defaults, and any other adds to them.
	if i := slices.IndexFunc(rules, func(r submissionRule) bool { return r.glob == folder }); i >= 0 {
		if rules[i].required != nil {
			l.required = rules[i].required
		}
		if rules[i].permitted != nil {
			l.permitted = rules[i].permitted
		}
	}
	tagged, badTag := k.taggedLabel(program)
	if tagged != nil {
		l, labelled = *tagged, true
	}
	s, reason := Submission{Path: program}, k.whyUnusable(program)
	for _, r := range rules {
		if !r.matches(program) {
			continue
		}
		labelled = labelled || r.required != nil || r.permitted != nil
		l.permitted = common(l.permitted, r.permitted)
		// Expect holds one list of required verdicts, so of two the shorter is kept.
		if l.required == nil || r.required != nil && len(r.required) < len(l.required) {
			l.required = r.required
		}
		if r.language != "" {
			if s.Language = langfile.ByKattisCode(r.language); s.Language == "" {
				reason = otherLanguage
			} else if reason == otherLanguage {
				reason = ""
			}
		}
		if r.entryPoint != "" && k.isDir(program) {
			reason = "naming an entrypoint"
		}
		if r.untimed && k.p.DeriveTime != nil && slices.Equal(l.permitted, []string{"AC"}) {
			reason = "not to be used for the time limit"
		}
	}
	permitted := common(kattisVerdicts, l.permitted)
	required := common(permitted, l.required)
	if slices.Contains(required, "AC") {
		required = slices.Clone(permitted) // so that only a submission which must pass everything expects AC alone
	}
	s.Expect = ourVerdicts(required)
	s.Permit = ourVerdicts(slices.DeleteFunc(permitted, func(v string) bool { return v == "AC" || slices.Contains(required, v) }))
	switch {
	case badTag != "":
		reason = badTag
	case !labelled:
		reason = "under an unknown label"
	case s.Expect == nil:
		reason = "expected to get verdicts that exclude each other"
	}
	return s, reason
}

// common returns a new list of the verdicts in both lists, where nil holds all.
func common(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(kattisVerdicts), func(v string) bool {
		return a != nil && !slices.Contains(a, v) || b != nil && !slices.Contains(b, v)
	})
}

// ourVerdicts translates the format's. It has no verdict for memory or output, and files both as run-time errors.
func ourVerdicts(list []string) []string {
	var ours []string
	for _, v := range list {
		if v == "RTE" {
			ours = append(ours, "RE", "MLE", "OLE")
		} else {
			ours = append(ours, v)
		}
	}
	return ours
}
