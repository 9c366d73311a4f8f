package intake

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestCanvas(t *testing.T) {
	expectInEveryForm(t, files{
		"aa_LATE_11_901_Main-1.java": "a",
		"bb_12_902_main.cpp":         `#include "util.h"`, "bb_12_903_util-2.h": "a",
		"c_c_late_13_904_hw-1.zip": zipped(t, files{"x_1_2_y.py": "a"}),
		"홍길동_14_905_a_15_906_b-0f8fad5b-d9cb-469f-a165-708677289501.py": "a",
		"ee_15_text.html": "<p>print(1)</p>",
		"ff_16_link.html": "a", "ff_16_907_lab-10.py": "a",
		"gg_17_908_main.c": `#include "part-1.h"`, "gg_17_909_part-1.h": "a",
		"hh_18_910_Main.java": "a", "hh_18_911_Main-1.java": "a",
		"LATE_anon_a1B2c_912_hw.py": "a", "by-mail.py": "a",
	}, "canvas",
		"11 (aa) late: Main.java; renamed Main-1.java back to Main.java",
		"12 (bb): main.cpp util.h; renamed util-2.h back to util.h",
		"13 (c_c) late: x_1_2_y.py; renamed hw-1.zip back to hw.zip",
		"14 (홍길동): a_15_906_b.py; renamed a_15_906_b-0f8fad5b-d9cb-469f-a165-708677289501.py back to a_15_906_b.py",
		"15 (ee): LOOK there is a text entry but no file; see ee_15_text.html",
		"16 (ff): lab-10.py; ignored a link entry",
		"17 (gg): main.c part-1.h", "18 (hh): Main-1.java Main.java", "a1B2c late: hw.py",
		"stray by-mail.py: it is not named as the rest of this Canvas download is (name_123_456_file)")
}

func TestANumberThatStudentsTyped(t *testing.T) {
	series := files{"a_11_901_problem-1.py": "a", "a_11_902_problem-2.py": "a", "b_12_903_problem-2.py": "a", "c_13_904_problem-1-1.py": "a"}
	expect(t, open(t, asZip(t, series)), "canvas", "11 (a): problem-1.py problem-2.py", "12 (b): problem-2.py",
		"13 (c): problem-1.py; renamed problem-1-1.py back to problem-1.py")
	alone := asZip(t, files{"a_11_901_problem-1.py": "a", "a_11_902_util-1.py": "a"})
	expect(t, open(t, alone, "**/problem-1.*", "*.py"), "canvas", "11 (a): problem-1.py util.py; renamed util-1.py back to util.py")
}

func TestACoursesOwnNumbersAreNotCanvas(t *testing.T) {
	for _, form := range []string{"hw_1_2024%03d_x.py", "cs_101_2024%03d_x.py", "Lab_%d_2024_x.py"} {
		c := open(t, asZip(t, files{fmt.Sprintf(form, 1): "a", fmt.Sprintf(form, 2): "a", fmt.Sprintf(form, 3): "a"}))
		if c.Layout.ID != Plain || len(c.Submissions) != 3 {
			t.Errorf("%s: got\n%s", form, describe(c))
		}
	}
}

func TestMoodle(t *testing.T) {
	expectInEveryForm(t, files{
		"A One_51_assignsubmission_file/src/a.py": "a", "A One_51_assignsubmission_onlinetext/onlinetext.html": "a",
		"B Two_52_assignsubmission_file_/b.zip":   zipped(t, files{"b.py": "b"}),
		"C Three_53_assignsubmission_file_c_1.py": "c", "C Three_53_assignsubmission_file_d.py": "d",
		"u_4_D Four_54_assignsubmission_file/d.py":             "d",
		"홍길동_e@example.edu_55_assignsubmission_file/e.py":      "e",
		"F Six_56_assignsubmission_onlinetext_onlinetext.html": "f",
		"Default group_assignsubmission_file/g.py":             "g",
	}, "moodle", "51 (A One): src/a.py; ignored a text entry", "52 (B Two): b.py", "53 (C Three): c_1.py d.py", "54 (D Four) =u_4: d.py",
		"55 (홍길동) =e@example.edu: e.py", "56 (F Six): LOOK there is a text entry but no file; see F Six_56_assignsubmission_onlinetext_onlinetext.html",
		"Default group (Default group): g.py")
	expectInEveryForm(t, files{"A One_51_assignsubmission_file/a.py": "a", "A One_51_assignsubmission_file/b.py": "b"}, "moodle", "51 (A One): a.py b.py")
}

func TestBlackboard(t *testing.T) {
	const first, second = "_attempt_2026-03-01-09-00-00", "_attempt_2026-03-02-23-59-01"
	content := files{
		"Lab_2 x_s_1" + first + "_old.py":       "a",
		"Lab_2 x_s_1" + second + "_my20file.py": "a",
		"Lab_2 x_s_1" + second + ".txt": "Name: A (B) One (s_1)\r\nAssignment: Lab_2 x\r\n\r\nFiles:\r\n" +
			"\tOriginal filename: C:\\hw\\my file.py\r\n\tFilename: Lab_2 x_s_1" + second + "_my20file.py\r\n",
		"Lab_2 x_s_2_Versuch_2026-03-01-09-00-00_notes.txt": "a",
		"Lab_2 x_s_3" + first + "_a.py":                     "a",
		"Lab_2 x_s_3" + second + ".txt":                     "Name: C Three (s_3)\n",
	}
	expectInEveryForm(t, content, "blackboard",
		"s_1 (A (B) One): my file.py; renamed my20file.py back to my file.py; attempt 2 of 2",
		"s_2: notes.txt",
		"s_3 (C Three): LOOK the attempt has no file; see Lab_2 x_s_3"+second+".txt; attempt 2 of 2")
	if got := open(t, asZip(t, content)).Submissions[0].Time; !got.Equal(time.Date(2026, 3, 2, 23, 59, 1, 0, time.UTC)) {
		t.Errorf("got the time %v", got)
	}
}

const metadata = `---
submission_1:
  :submitters:
  - :name: A One
    :sid: 007
    :email: a@example.edu
  - :name: !binary |-
      7ZmN6ri464+Z
    :sid:
    :email: b@example.edu
  :created_at: &1 2026-03-01 23:59:30.250000000 -08:00
  :results:
    output: "never closed
      :submitters: no
  :history:
  - :created_at: *1
...
submission_2:
  :submitters:
  - {":name": C Three, ":sid": '3'}
submission_3:
  :submitters:
  - :sid: '4'
`

func TestGradescope(t *testing.T) {
	content := files{"submission_metadata.yml": metadata, "submission_1/a.py": "a", "submission_2/c.py": "c", "submission_9/z.py": "z"}
	expectInEveryForm(t, content, "gradescope",
		"007 (A One) =a@example.edu: a.py; handed in by a group of 2", "3 (C Three): c.py",
		"4: LOOK submission_3 is listed in the metadata, but is not in the export",
		"b@example.edu (홍길동): a.py; handed in by a group of 2",
		"stray submission_9: the export's metadata does not say whose it is")
	if got := open(t, asZip(t, content)).Submissions[0].Time; !got.Equal(time.Date(2026, 3, 2, 7, 59, 30, 25e7, time.UTC)) {
		t.Errorf("got the time %v", got)
	}
	table := "First Name,Last Name,Student ID,Email,Submission ID\nA,One,007,a@example.edu,1\nB,Two,008,b@example.edu,\n"
	expectInEveryForm(t, files{"submission_metadata.csv": table, "submission_1/a.py": "a"}, "gradescope", "007 (A One) =a@example.edu: a.py")
}

// accountsFor checks that any entries give a sound class, in which the one good student of each layout keeps their file.
func accountsFor(t *testing.T, name, content string) {
	for _, good := range []files{
		{"good.py": "mine", "other.py": "a"},
		{"good_1000_2000_a.py": "mine", "other_1001_2001_a.py": "a"},
		{"Good_1000_assignsubmission_file/a.py": "mine", "Other_1001_assignsubmission_file/a.py": "a"},
		{"Lab_good_attempt_2026-01-01-00-00-00_a.py": "mine", "Lab_other_attempt_2026-01-01-00-00-00.txt": content},
		{"1-9 - Good - Sep 1, 2026 905 AM/a.py": "mine", "2-9 - Other - Sep 1, 2026 905 AM - a.py": "a"},
		{"good@example.edu_1_a.py": "mine", "other@example.edu_1_a.py": "a"},
		{"submission_metadata.yml": "good:\n  :submitters:\n  - :sid: good\n" + "other:\n" + content, "good/a.py": "mine"},
	} {
		if _, taken := good[name]; !taken && !strings.HasSuffix(name, "/") && len(name) < 1000 {
			good[name] = "theirs"
		}
		c, err := Open(asZip(t, good))
		if err != nil {
			continue // too deep
		}
		found, seen := len(c.Strays) > 0, map[string]bool{}
		for _, s := range c.Submissions {
			shown := s.ID + s.Name + s.Problem + strings.Join(s.Aliases, "") + strings.Join(s.Notes, "")
			if s.ID == "" || seen[strings.ToLower(s.ID)] || !utf8.ValidString(shown) || strings.ContainsAny(shown, "\x00\x1b\n") {
				t.Errorf("%q gave %+v", name, s)
			}
			seen[strings.ToLower(s.ID)] = true
			read, err := s.Files()
			found = found || err != nil
			for _, f := range read {
				found = found || string(f.Data) == "mine"
				if strings.Contains("/"+f.Path+"/", "/../") || strings.HasPrefix(f.Path, "/") {
					t.Errorf("%q gave the path %q", name, f.Path)
				}
			}
		}
		if !found {
			t.Errorf("%q lost a student:\n%s", name, describe(c))
		}
		check(t, c.Close())
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("x_LATE_12_34_..-1", metadata)
	f.Add("x_12_34_..", "Name: x (other)\n\tOriginal filename: ..\n\tFilename: y\n")
	f.Add("x_1_assignsubmission_file_..", "  :submitters: 3")
	f.Add("Lab__attempt_2026-01-01-00-00-00_\xff\x1b", "\xff\xfe")
	f.Fuzz(accountsFor)
}

func TestRandomNames(t *testing.T) {
	pieces := []string{"_", "_", "-1", "12", "_34_", "_LATE", "anon", "a", "홍", ".py", ".txt", "..", "/", " ", "\n", "\xc8\xab",
		"_text.html", "_assignsubmission_file", "_attempt_2026-01-01-00-00-00", "good", "3-9 - ", " - Sep 1, 2026 905 AM", "@example.edu_2_"}
	random := rand.New(rand.NewPCG(6, 11))
	word := func() (s string) {
		for range 1 + random.IntN(7) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 150 {
		accountsFor(t, word(), word())
	}
}
