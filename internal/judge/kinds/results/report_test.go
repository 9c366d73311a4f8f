package results

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/base/lists"
)

func describe(r report, err error) string {
	words := lists.Map(r.tests, func(t reported) string {
		word := t.id + "=" + []string{passed: "pass", failed: "fail", crashed: "crash", skipped: "skip"}[t.status]
		if t.score != nil {
			word += fmt.Sprint(" ", *t.score)
		}
		return strings.Join(strings.Fields(word+" "+t.visibility+" "+t.output), " ")
	})
	if err != nil {
		words = append(words, err.Error())
	}
	return strings.Join(words, "; ")
}

var samples = []struct{ format, data, want string }{
	{"tap", "1..3\nok 1 a\nnot ok 2 - b\n# got 3\nok 3 c # skip no disk\n", "a=pass; b=fail got 3; c=skip no disk"},
	{"tap", "ok\nok 2\nnot ok 3 # TODO later\n1..3", "1=pass; 2=pass; 3=skip later"},
	{"tap", "1..3\nok 1 a in 12ms\nok 2 a # time=1ms\nok 3 a \\#2\n", "a=pass; a #2=pass; a #2 #2=pass"},
	{"tap", "1..1\nokay\nnot ok 1 a\n  ---\n  got: |\n    ok 2 b\n  ...\n", "a=fail got: | ok 2 b"},
	{"tap", "# Subtest: s\n    ok 1 - a\n    not ok 2 - b\n    1..2\nnot ok 1 - s\n1..1\n", "s > a=pass; s > b=fail"},
	{"tap", "    ok 1 - a\n    1..1\nnot ok 1 - s\n1..1\n", "s > a=fail the test around it did not pass"},
	{"tap", "1..1\nok 1 a\n1..1\nok 1 b\n", "a=pass; b=pass"},
	{"tap", "1..3\nok 1 a\nok 2 b", "a=pass; is cut short"},
	{"tap", "1..2\nok 1 a\nBail out!\nok 2 b\n", "a=pass; is cut short"},
	{"tap", "ok 1 a\n", "a=pass; is cut short"},
	{"junit", `<?xml version="1.0" encoding="ISO-8859-1"?><testsuites><testsuite><testcase classname="T" name="a"/>` +
		"<testcase name='b'><failure message='no'>at \x1b1</failure></testcase><testcase name='c'><error/></testcase>" +
		`<testsuite><testcase name="d"><skipped/></testcase><testcase name="e" status="notrun"/></testsuite></testsuite></testsuites>`,
		"T.a=pass; b=fail no at 1; c=crash; d=skip; e=skip"},
	{"junit", strings.Repeat(`<?xml version="1.0"?><testsuite><testcase name="a"/></testsuite>`, 2), "a=pass; a #2=pass"},
	{"junit", `<testsuite><testcase name="a"/><testcase name="b">`, "is cut short"},
	{"junit", `<html/>`, "is not JUnit XML: it has no testsuite"},
	{"gradescope", `{"visibility": "hidden", "tests": [{"name": "a", "score": 1, "max_score": 2, "output": "half"},
		{"number": 2.1, "score": "2", "visibility": "visible"}, {"status": "failed"}, {"name": "note"}]}`,
		"a=fail 1 hidden half; 2.1=pass 2; 3=fail hidden; note=skip hidden"},
	{"gradescope", `{"score": 7.5, "output": "fine"}`, "score=pass 7.5 fine"},
	{"gradescope", `{"tests": [{"name": "a", "score": 1}`, "is cut short"},
	{"gradescope", `{"tests": [{"score": 1e300}]}`, "is not Gradescope's JSON: a score must be a number of at most 1e+09"},
	{"gradescope", `{"tests": [{"score": 1, "visibility": "secret"}]}`,
		"has a visibility that is none of visible, hidden, after_published, after_due_date"},
	{"gradescope", " \n", "is empty"},
}

func TestReportsAreReadHoweverTheyAreSaved(t *testing.T) {
	for _, s := range samples {
		for _, data := range []string{s.data, "\uFEFF" + strings.ReplaceAll(s.data, "\n", "\r\n")} {
			if got := describe(readReport(s.format, []byte(data))); got != s.want {
				t.Errorf("%q:\ngot  %s\nwant %s", data, got, s.want)
			}
		}
	}
}

func TestAReportPastTheLimitsHasNoTests(t *testing.T) {
	var stairs string
	for depth := range deepest + 1 {
		stairs += strings.Repeat(" ", depth) + "ok\n"
	}
	for _, s := range []struct{ format, data, want string }{
		{"tap", strings.Repeat("#", largestReport+1), "is larger than 16 MiB"},
		{"tap", strings.Repeat("ok\n", mostTests+1), errTooMany.Error()},
		{"tap", stairs, errTooDeep.Error()},
		{"junit", "<testsuite>" + strings.Repeat("<testcase/>", mostTests+1) + "</testsuite>", errTooMany.Error()},
		{"junit", "<testsuite><testcase>" + strings.Repeat("<a>", 1e5), errTooDeep.Error()},
		{"gradescope", `{"tests": [` + strings.Repeat("{},", mostTests) + "{}]}", errTooMany.Error()},
		{"gradescope", `{"extra_data": ` + strings.Repeat("[", 1e5), errTooDeep.Error()},
	} {
		if got := describe(readReport(s.format, []byte(s.data))); got != s.want {
			t.Errorf("%.40q: got %.80s, want %s", s.data, got, s.want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	for _, s := range samples {
		f.Add([]byte(s.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for format := range readers {
			r, err := readReport(format, data)
			if err != nil && format != "tap" && len(r.tests) > 0 {
				t.Errorf("%s keeps tests of a report that %v", format, err)
			}
			seen := map[string]bool{}
			for _, test := range r.tests {
				if test.id == "" || seen[test.id] || strings.ContainsAny(test.id, "\n\t") || test.status == 0 {
					t.Errorf("%s gives %+v", format, test)
				}
				seen[test.id] = true
			}
		}
	})
}
