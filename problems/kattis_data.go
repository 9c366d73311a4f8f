package problems

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

const (
	sampleGroup = "sample"
	secretGroup = "secret"
	mostDirs    = 2_000
	sniffSize   = 4096
)

// The keys of testdata.yaml, test_group.yaml and a case's own YAML file.
var (
	oldScoreKeys = []string{"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}
	newScoreKeys = []string{"max_score", "score_aggregation", "require_pass"}
	dataKeys     = slices.Concat(oldScoreKeys, newScoreKeys, []string{"args", "scoring", "static_validation_score",
		"input_validator_flags", "input_validator_args", "output_validator_flags", "output_validator_args"})
	otherDataKeys = []string{"static_validator_args", "input_visualizer_args",
		"output_visualizer_args", "full_feedback", "hint", "description"}
)

// dataNode is a folder under data/, or one case in it.
type dataNode struct {
	name     string // its path below data/
	file     string // its YAML file, if it has one
	own      yamlfile.Map
	settings yamlfile.Map // its own, then those that it inherits
	children []*dataNode  // in the order of judging
	test     *Case
}

func (n *dataNode) dir() string { return path.Join("data", n.name) }

func (n *dataNode) allCases() []Case {
	if n.test != nil {
		return []Case{*n.test}
	}
	var cases []Case
	for _, child := range n.children {
		cases = append(cases, child.allCases()...)
	}
	return cases
}

// configure reads the first of files that exists as the node's settings.
func (k *kattis) configure(n, parent *dataNode, files ...string) {
	n.settings = parent.settings
	i := slices.IndexFunc(files, k.has)
	if i < 0 {
		return
	}
	n.file = files[i]
	other := files[len(files)-1]
	if other != n.file && k.has(other) && k.headText(other, yamlfile.MaxSize) != k.headText(n.file, yamlfile.MaxSize) {
		k.disagree(n.file, other)
	}
	if k.refuseConstants(n.file) {
		return
	}
	n.own = k.mapping(k.yaml(n.file), n.file, dataKeys, otherDataKeys)
	n.settings = slices.Concat(n.own, parent.settings)
	k.nameUnusedSettings(n)
	for _, v := range n.own {
		switch {
		case v.Name == "args" && len(v.Words()) > 0:
			unsupported(v, "command-line arguments for submissions")
		case v.Name == "grading" && v.Choice("default", "custom") == "custom":
			unsupported(v, "custom graders")
		case v.Name == "static_validation_score":
			unsupported(v, "static validators")
		case v.Name == "scoring":
			v.Fail("use max_score and score_aggregation", "not supported: the scoring key of early drafts")
		case slices.Contains(oldScoreKeys, v.Name):
			k.oldKey = k.oldKey.Or(v)
		case slices.Contains(newScoreKeys, v.Name):
			k.newKey = k.newKey.Or(v)
		}
	}
}

// readData returns the folder data/NAME, without the folders in it that hold no case.
func (k *kattis) readData(name string, parent *dataNode) *dataNode {
	n := &dataNode{name: name}
	dir := n.dir()
	k.dirs++
	if k.dirs > mostDirs || k.cases > maxCases {
		k.fail("data", "look for a link that loops", "holds more than %d cases or %d folders", maxCases, mostDirs)
		return n
	}
	k.configure(n, parent, dir+"/test_group.yaml", dir+"/testdata.yaml")
	files := k.list(dir)
	listed := func(file string) bool {
		_, found := slices.BinarySearch(files, file)
		return found
	}
	for _, file := range files {
		base, extension, child := path.Base(file), path.Ext(file), strings.TrimPrefix(file, "data/")
		switch stem := strings.TrimSuffix(file, extension); {
		case isStray(file, listed):
			k.skip("neither a case nor settings that the format knows", file)
		case name == "" && base != sampleGroup && base != secretGroup:
			if extension == ".in" || k.isDir(file) {
				k.skip("not under data/sample or data/secret", file)
			}
		case extension == ".in" && !isPackageName(base):
			k.skip("named in a way that the format does not allow", file)
		case extension == ".in":
			n.children = append(n.children, k.readCase(stem, n, listed))
		case extension == ".ans":
			if !listed(stem+".in") && !listed(stem+".interaction") && !listed(stem+".in.statement") {
				k.skip("with no .in file beside it", file) // by the format, only an input makes a case
			}
		case extension == ".files":
			k.fail(file, unsupportedHint, "not supported: files that a case gives to the submission")
		case k.isDir(file):
			if sub := k.readData(child, n); len(sub.children) > 0 {
				n.children = append(n.children, sub)
			} else if sub.file != "" && name != "" && k.scored {
				k.fail(file, "generate its cases, or remove the folder", "this group has no cases")
			}
		case extension == "":
			k.require(file, aFile) // it may be a broken link to a folder of cases
		}
	}
	if !k.legacy { // by name; the legacy tools go by the name with its extension
		slices.SortStableFunc(n.children, func(a, b *dataNode) int { return strings.Compare(a.name, b.name) })
	}
	return n
}

// isPackageName reports whether an input's name is safe to show, and one that other judges accept.
func isPackageName(base string) bool { return base[0] != '-' && nameFault(fspath.Stem(base)) == "" }

func (k *kattis) readCase(stem string, parent *dataNode, listed func(string) bool) *dataNode {
	k.cases++
	n := &dataNode{name: strings.TrimPrefix(stem, "data/"), settings: parent.settings}
	c := &Case{Name: n.name, Input: Data{File: stem + ".in"}}
	n.test = c
	if fault := nameFault(c.Name); fault != "" {
		k.fail(c.Input.File, "rename its folder", "the case's name %s", fault)
	}
	if listed(stem+".yaml") && path.Base(stem) != "testdata" && path.Base(stem) != "test_group" {
		k.configure(n, parent, stem+".yaml")
	}
	k.require(c.Input.File, aFile)
	if listed(stem + ".ans") {
		c.Answer.File = stem + ".ans"
		k.require(c.Answer.File, aFile)
	} else if !k.interactive {
		k.fail(c.Input.File, "restore or generate the answer", "has no .ans file beside it")
	}

	v := n.setting("output_validator_args", "output_validator_flags")
	if k.custom {
		c.CheckerArgs = words(v)
	} else if flags := words(v); len(flags) > 0 {
		c.Compare = k.defaultRule(v, slices.Concat(k.flags, flags))
	}
	c.ValidatorArgs = k.validatorArgs(n.setting("input_validator_args", "input_validator_flags"))
	c.Raw = k.isBinary(c.Input) || k.isBinary(c.Answer)
	return n
}

// setting returns the nearest value of a key that has two spellings.
func (n *dataNode) setting(key, older string) yamlfile.Value {
	if i := slices.IndexFunc(n.settings, func(v yamlfile.Value) bool { return v.Name == key || v.Name == older }); i >= 0 {
		return n.settings[i]
	}
	return yamlfile.Value{}
}

// validatorArgs reads arguments for all input validators, or a mapping from a validator's name to its own.
func (k *kattis) validatorArgs(v yamlfile.Value) []string {
	if !v.IsMap() {
		return words(v)
	}
	m := v.Entries()
	var args []string
	for i, validator := range k.p.Validators {
		own := words(m.Get(path.Base(validator.Path)).Or(m.Get(fspath.Stem(validator.Path))).Or(m.Get("flags")))
		if i > 0 && !slices.Equal(own, args) || m.Get("name").Present() && len(k.p.Validators) > 1 {
			k.unvalidated = true
		}
		args = own
	}
	return args
}

// isBinary reports whether a file starts with what is neither UTF-8 nor UTF-16. Such a case is raw.
// All others are normalised, so that a package saved on Windows judges the same.
func (k *kattis) isBinary(data Data) bool {
	if data.Absent() {
		return false
	}
	head := k.head(data.File, sniffSize)
	k.refuseStandIn(data.File, head)
	if _, found := text.Decode(head); found != "" && found != text.Marked {
		return false
	}
	for cut := 1; len(head) > sniffSize-utf8.UTFMax+1 && cut < utf8.UTFMax && !utf8.Valid(head); cut++ {
		head = head[:len(head)-1] // the last character may be incomplete
	}
	return !utf8.Valid(head)
}

func (k *kattis) groups() {
	root := k.readData("", &dataNode{})
	if k.unvalidated {
		k.warn("inputs are not validated, as the input validators take different arguments")
		k.p.Validators = nil
	}
	sample, secret := root.child(sampleGroup), root.child(secretGroup)
	switch {
	case secret == nil:
		hint := "add NAME.in and NAME.ans there; or, if problem.yaml is meant to be in grader's own format, give it cases: or groups:"
		if k.has("generators") || k.has("data/generator.sh") {
			hint = "the package has generators; run them first with the tool that it was made for"
		}
		k.fail("data/secret", hint, "this Kattis package has no secret cases")
	case !k.scored:
		k.p.Groups = k.passFail(root, sample, secret)
	case k.oldKey.Present() && k.newKey.Present():
		k.newKey.Fail("use one way of scoring", "%s cannot go with the legacy key %s", k.newKey.Name, k.oldKey.Name)
	case k.oldKey.Present() || k.legacy && !k.newKey.Present():
		k.p.Groups = k.legacyGroups(root).groups
	default:
		k.p.Groups = k.scoredGroups(sample, secret)
	}
}

func (n *dataNode) child(name string) *dataNode {
	if i := slices.IndexFunc(n.children, func(child *dataNode) bool { return child.name == name }); i >= 0 {
		return n.children[i]
	}
	return nil
}

// group returns all of a folder's cases as one group.
func (n *dataNode) group(scoring Scoring, points float64) Group {
	hidden := n.name != sampleGroup && !strings.HasPrefix(n.name, sampleGroup+"/")
	return Group{Name: n.name, Hidden: hidden, Scoring: scoring, Points: points, Cases: n.allCases()}
}
