package cases

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"grader/internal/judge/jury"
	"grader/problems"
)

const untagged = "untagged "

// eachChange changes every field below v in turn, calls check with its digest tag, and puts it back.
// What is nil or empty is filled first, so a field that is added later is tried too.
func eachChange(v reflect.Value, name string, exempt []string, check func(name string)) {
	if slices.Contains(exempt, name) {
		return
	}
	old := reflect.New(v.Type()).Elem()
	old.Set(v)
	defer v.Set(old)
	switch v.Kind() {
	case reflect.Struct:
		switch v.Interface().(type) {
		case jury.Data:
			v.Set(reflect.ValueOf(jury.InMemory([]byte("changed"))))
		case problems.Data:
			v.Set(reflect.ValueOf(problems.Data{Inline: true, Text: "changed"}))
		default:
			for field, value := range v.Fields() {
				if field.IsExported() {
					tag := cmp.Or(field.Tag.Get("digest"), untagged+v.Type().Name()+"."+field.Name)
					eachChange(value, tag, exempt, check)
				}
			}
			return
		}
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
			check("")
		}
		eachChange(v.Elem(), name, exempt, check)
		return
	case reflect.Slice:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			check("")
		}
		eachChange(v.Index(0), name, exempt, check)
		return
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		put := func(name string) {
			v.SetMapIndex(reflect.ValueOf("c"), item)
			check(name)
		}
		v.Set(reflect.MakeMap(v.Type()))
		put("")
		eachChange(item, name, exempt, put)
		return
	case reflect.String:
		v.SetString(v.String() + name)
	case reflect.Interface:
		v.Set(reflect.ValueOf([]string{name}))
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.Float64:
		v.SetFloat(v.Float() + 1)
	case reflect.Uint8:
		v.SetUint(v.Uint() + 1)
	default:
		v.SetInt(v.Int() + 1)
	}
	check(name)
}

// wantEveryFieldCounts fails for each field that leaves key as some other value of the struct had it.
func wantEveryFieldCounts(t *testing.T, of any, key func() string, exempt ...string) {
	t.Helper()
	seen, tried := map[string]bool{key(): true}, 0
	eachChange(reflect.ValueOf(of).Elem(), "", exempt, func(name string) {
		now := key()
		if field, ok := strings.CutPrefix(name, untagged); ok {
			t.Errorf("%s needs a digest tag, or renaming it would change users' stored keys", field)
		}
		if name != "" && seen[now] {
			t.Errorf("%s does not change the key, and is not listed as exempt", name)
		}
		seen[now] = true
		tried++
	})
	if tried < 10 {
		t.Errorf("only %d fields were tried", tried)
	}
}

func TestEveryFieldOfATestChangesItsKey(t *testing.T) {
	test := &jury.Test{Compare: problems.Compare{Checkers: []problems.Program{{}}}, JudgeSources: []string{"a", "b"}}
	wantEveryFieldCounts(t, test, func() string { return get(test.Key()) },
		"Test.Worth",           // scales a score; the store adds it
		"Test.ValidatorArgs",   // decide whether a case is legal, and no verdict
		"Compare.AnswerIsData", // can only cause a judge error, which is never kept
		"Program.Path",         // JudgeSources stands for it
		"Program.Builtin",      // no checker is built in
	)
}

const checked = `{functions: "f()", reference: solve, generator: solve, compare: {checker: solve, protocol: testlib}, cases: [{input: a, answer: b, writes: {c: d}}]}`

func TestEveryFieldOfACaseReachesItsTest(t *testing.T) {
	s := get(open(t, map[string]string{"problem.yaml": checked, "solve": "#!/bin/sh\necho \"$@\"\n"}))
	c := s.Problem.Groups[0].Cases[0]
	wantEveryFieldCounts(t, &c, func() string {
		key, err := s.CaseDigest(t.Context(), Trial(c))
		if err != nil {
			return err.Error()
		}
		return key
	}, "Case.Name", "Case.Weight", "UnitTest.Loaded", "Case.Line", "Case.ValidatorArgs", "Compare.AnswerIsData", "Program.Path", "Program.Builtin",
		"Case.Builds") // only the scoring asks
}

func TestEveryFieldOfAProblemChangesItsDigest(t *testing.T) {
	s := get(open(t, map[string]string{"problem.yaml": checked, "solve": "#!/bin/sh\n"}))
	wantEveryFieldCounts(t, s.Problem, func() string {
		fresh := &Suite{Problem: s.Problem, Jury: s.Jury}
		group := &s.Problem.Groups[0]
		c := group.Cases[0]
		fresh.cases = []*Case{{Case: &c, Group: group}}
		if c.Generate != nil { // a generated case stores no input
			c.Input = problems.Data{}
		}
		return get(fresh.Digest(t.Context()))
	}, "Problem.Name", "Problem.Title", "Problem.Statement", "Problem.FS", "Problem.Path", "Problem.Spec", "Problem.Warnings",
		"Problem.Validators", "Problem.Submissions", "Problem.Manual", "UnitTest.Loaded", "Case.Line", "Case.ValidatorArgs")
}
