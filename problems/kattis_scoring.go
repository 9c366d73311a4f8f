package problems

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"grader/internal/base/yamlfile"
)

// fullMarks is what a package is worth when it does not say.
const fullMarks = 100

func (k *kattis) refuseScoring(n *dataNode, format string, args ...any) {
	k.fail(cmp.Or(n.file, n.dir()), unsupportedHint, "not supported: "+format, args...)
}

// passFail gives full marks only when every case is accepted.
func (k *kattis) passFail(root, sample, secret *dataNode) []Group {
	k.refuseAcceptingFailures(root)
	if k.newKey.Present() {
		k.newKey.Fail("add type: scoring to problem.yaml, or remove the key", "a pass-fail problem cannot have %s", k.newKey.Name)
	}
	g := secret.group(All, fullMarks)
	if sample == nil {
		return []Group{g}
	}
	if !graderOf(root).ignoreSample {
		g.Requires = []string{sampleGroup}
	}
	return []Group{sample.group(Each, 0), g}
}

func (k *kattis) refuseAcceptingFailures(n *dataNode) {
	if v := n.own.Get("grader_flags"); v.Present() && (graderOf(n).alwaysAccept || graderOf(n).anyAccepted) {
		v.Fail("if the problem is scored, add type: scoring to problem.yaml",
			"not supported: a pass-fail problem that accepts a submission which fails a case")
	}
	for _, child := range n.children {
		k.refuseAcceptingFailures(child)
	}
}

// scoredGroups follows the 2025-09 rules.
func (k *kattis) scoredGroups(sample, secret *dataNode) []Group {
	var groups []Group
	if sample != nil {
		groups = append(groups, sample.group(Each, 0))
	}
	shared := requiredGroups(secret, groups)
	aggregation, most := aggregationOf(secret, "sum"), maxScore(secret, fullMarks)
	isGroup := func(n *dataNode) bool { return n.test == nil && n.file != "" }
	if !slices.ContainsFunc(secret.children, isGroup) {
		k.refuseInnerGroups(secret)
		return append(groups, k.scoredGroup(secret, aggregation, most, shared))
	}
	first, total := len(groups), 0.0
	for _, n := range secret.children {
		if !isGroup(n) {
			k.fail(n.dir(), "move it into a group, or give the folder a test_group.yaml", "data/secret holds groups, so it cannot hold other cases")
			continue
		}
		k.refuseInnerGroups(n)
		requires := union(shared, requiredGroups(n, groups))
		points := maxScore(n, math.Inf(1))
		if aggregation == "pass-fail" {
			points = most
		}
		groups = append(groups, k.scoredGroup(n, aggregationOf(n, "pass-fail"), points, requires))
		total += points
	}
	if aggregation != "sum" {
		return append(groups[:first:first], k.lowestOf(secret, groups[first:]))
	}
	if total > most && !math.IsInf(total, 0) {
		k.fail(cmp.Or(secret.file, secret.dir()), "correct max_score", "the groups are worth %g, more than the max_score of %g", total, most)
	}
	return groups
}

func (k *kattis) refuseInnerGroups(n *dataNode) {
	for _, child := range n.children {
		if child.test == nil && slices.ContainsFunc(newScoreKeys, func(key string) bool { return child.own.Get(key).Present() }) {
			k.refuseScoring(child, "a scored group inside another")
		}
		k.refuseInnerGroups(child)
	}
}

func (k *kattis) scoredGroup(n *dataNode, aggregation string, points float64, requires []string) Group {
	if math.IsInf(points, 0) {
		k.refuseScoring(n, "unbounded scores; state max_score")
	}
	g := n.group(All, points)
	if aggregation == "sum" {
		g.Scoring = Each
	}
	g.Requires = requires
	return g
}

func aggregationOf(n *dataNode, fallback string) string {
	return cmp.Or(n.own.Get("score_aggregation").Choice("pass-fail", "sum", "min"), fallback)
}

func maxScore(n *dataNode, fallback float64) float64 {
	v := n.own.Get("max_score")
	if v.String() == "unbounded" {
		return math.Inf(1)
	}
	return v.Float(fallback, 0, mostPoints)
}

// requiredGroups reads require_pass. What those groups require is added, as a group that is not run has not passed.
func requiredGroups(n *dataNode, earlier []Group) []string {
	var names []string
	v := n.own.Get("require_pass")
	for _, name := range v.Words() {
		i := slices.IndexFunc(earlier, func(g Group) bool { return g.Name == name })
		if i >= 0 {
			names = union(names, earlier[i].Requires, []string{name})
		} else if name != sampleGroup { // there may be no samples
			v.Fail("name it as sample or secret/NAME", "require_pass: no earlier group is named %s", yamlfile.Quote(name))
		}
	}
	return names
}

func union(lists ...[]string) []string {
	var all []string
	seen := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		if !seen[name] {
			seen[name] = true
			all = append(all, name)
		}
	}
	return all
}

// lowestOf merges groups of which the lowest score counts. That is exact when each is all or nothing,
// and either they are worth the same or no case can earn a part.
func (k *kattis) lowestOf(n *dataNode, groups []Group) Group {
	merged := n.group(All, math.Inf(1))
	for _, g := range groups {
		if g.Scoring != All || g.Points != groups[0].Points && k.mayScoreInPart() {
			k.refuseScoring(n, "the minimum of groups that give partial scores")
		}
		merged.Points = min(merged.Points, g.Points)
		if slices.Contains(g.Requires, sampleGroup) {
			merged.Requires = []string{sampleGroup}
		}
	}
	return merged
}

func (k *kattis) mayScoreInPart() bool { return k.scored && (k.customScore || k.custom && !k.legacy) }

// legacyGrader is the default grader of the legacy format, as one folder sets it.
type legacyGrader struct {
	mode                                    string // sum, avg, min or max
	breaks                                  bool   // at the first rejection
	alwaysAccept, anyAccepted, ignoreSample bool
}

func graderOf(n *dataNode) legacyGrader {
	g := legacyGrader{mode: "sum", breaks: n.settings.Get("on_reject").Choice("break", "continue") != "continue"}
	v := n.settings.Get("grader_flags")
	for _, flag := range v.Words() {
		switch flag {
		case "sum", "avg", "min", "max":
			g.mode = flag
		case "worst_error", "no_errors", "first_error", "always_accept":
			g.alwaysAccept = flag == "always_accept"
		case "accept_if_any_accepted":
			g.anyAccepted = true
		case "ignore_sample":
			g.ignoreSample = n.name == ""
		default:
			unsupported(v, "the grader flag "+yamlfile.Quote(flag))
		}
	}
	return g
}

// legacyFolder is a folder of the legacy format, as groups whose scores add up to its own.
type legacyFolder struct {
	groups    []Group
	mustPass  []string // the folder is accepted when all these groups are
	irregular bool     // its verdict follows some other rule, which Requires cannot express
}

func (k *kattis) legacyGroups(n *dataNode) legacyFolder {
	grader := graderOf(n)
	var all legacyFolder
	parts := k.legacyParts(n, grader)
	for _, part := range parts {
		for _, g := range part.groups {
			if grader.breaks {
				if all.irregular && g.Points > 0 {
					k.refuseScoring(n, "on_reject: break after a group with accept_if_any_accepted")
				}
				g.Requires = union(all.mustPass, g.Requires)
			}
			all.groups = append(all.groups, g)
		}
		all.mustPass, all.irregular = append(all.mustPass, part.mustPass...), all.irregular || part.irregular
	}
	switch {
	case grader.ignoreSample:
		for i, g := range all.groups {
			if !g.Hidden {
				all.groups[i].Points = 0
			}
		}
	case len(parts) == 1, grader.mode == "sum":
	case grader.mode == "min" && n.name != "":
		all.groups = []Group{k.lowestOf(n, all.groups)}
		all.irregular = all.irregular || len(all.mustPass) < len(parts)
		all.mustPass = []string{n.name}
	case grader.mode == "avg" && !grader.breaks && !k.mayScoreInPart() && !slices.ContainsFunc(n.children, isCase):
		for i := range all.groups {
			all.groups[i].Points /= float64(len(parts))
		}
	default:
		k.refuseScoring(n, "these groups combined by %s", grader.describe())
	}
	total := 0.0
	for _, g := range all.groups {
		total += g.Points
	}
	if most := rangeTop(n); total > most+1e-6 && all.groups[len(all.groups)-1].Hidden {
		k.fail(cmp.Or(n.file, n.dir()), "correct range or accept_score",
			"full marks here come to %g, more than the range's top of %g", total, most)
	}
	if grader.alwaysAccept {
		all.mustPass, all.irregular = nil, false
	} else if grader.anyAccepted && len(n.children) > 1 {
		all.irregular = true
	}
	return all
}

func (g legacyGrader) describe() string {
	if g.mode == "avg" && g.breaks {
		return "avg with on_reject: break"
	}
	return g.mode
}

func isCase(n *dataNode) bool { return n.test != nil }

// legacyParts grades each folder within n, and each run of cases between them.
func (k *kattis) legacyParts(n *dataNode, grader legacyGrader) []legacyFolder {
	var parts []legacyFolder
	runs := 0
	for rest := n.children; len(rest) > 0; {
		length := slices.IndexFunc(rest, func(child *dataNode) bool { return !isCase(child) })
		if length == 0 {
			parts, rest = append(parts, k.legacyGroups(rest[0])), rest[1:]
			continue
		}
		if length < 0 {
			length = len(rest)
		}
		run := *n
		run.children, rest = rest[:length], rest[length:]
		g := k.legacyCases(&run, grader)
		runs++
		if runs > 1 {
			g.Name = fmt.Sprintf("%s (%d)", g.Name, runs)
		}
		parts = append(parts, legacyFolder{groups: []Group{g}, mustPass: []string{g.Name}})
	}
	return parts
}

// legacyCases makes one group of a node whose children are all cases.
func (k *kattis) legacyCases(n *dataNode, grader legacyGrader) Group {
	g := n.group(All, 0)
	count := float64(len(g.Cases))
	accept := n.settings.Get("accept_score")
	g.Points = accept.Float(1, 0, mostPoints)
	if reject := n.settings.Get("reject_score"); reject.Float(0, -mostPoints, mostPoints) != 0 {
		unsupported(reject, "a reject_score other than 0")
	}
	summed := grader.mode == "sum"
	if summed {
		g.Points *= count
	}
	if k.customScore { // the validator gives the scores, so only the range bounds them
		if most := rangeTop(n); !math.IsInf(most, 0) && (n.own.Get("range").Present() || !accept.Present()) {
			g.Points = max(most, 0)
		} else if !accept.Present() && g.Hidden {
			k.refuseScoring(n, "unbounded scores; state a range")
		}
	}
	switch {
	case g.Points == 0:
		g.Scoring = Each
	case count == 1, grader.mode == "min":
	case summed && grader.breaks:
		g.Scoring = Prefix
	case summed, grader.mode == "avg" && !grader.breaks && !k.mayScoreInPart():
		g.Scoring = Each
	default:
		k.refuseScoring(n, "these cases combined by %s", grader.describe())
	}
	return g
}

// rangeTop returns the highest score that a folder may have.
func rangeTop(n *dataNode) float64 {
	v := n.settings.Get("range")
	ends := v.Words()
	if len(ends) == 0 || len(ends) == 2 && strings.TrimPrefix(ends[1], "+") == "inf" {
		return math.Inf(1)
	}
	top, ok := yamlfile.Number(ends[len(ends)-1])
	if !ok || len(ends) != 2 || top > mostPoints {
		v.Fail("write it as 0 100", "range must be two numbers")
		return math.Inf(1)
	}
	return top
}
