package intake

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestCanvasGroupsWithANumber(t *testing.T) {
	for _, test := range []struct{ names, want string }{
		{"team_1_48213_9051177_a.py", "48213 (team_1): a.py"},
		{"team_1_48213_9051177_a.py team_1_48213_9051178_2_b.py team_2_LATE_48214_9051179_a.py", "48213 (team_1): 2_b.py a.py|48214 (team_2) late: a.py"},
		{"lab_2026_1_48213_9051177_a.py", "48213 (lab_2026_1): a.py"},
		{"g_101_11_901_a.py g_102_12_902_a.py", "11 (g_101): a.py|12 (g_102): a.py"},
		{"team_1_48213_text.html red_48214_9051179_a.py", "48213 (team_1): LOOK there is a text entry but no file; see team_1_48213_text.html|48214 (red): a.py"},
		// These numbers are the student's own.
		{"aa_48213_9051177_1_a.py bb_48214_9051178_20231234_a.py", "48213 (aa): 1_a.py|48214 (bb): 20231234_a.py"},
		{"aa_11_901_20231234_a.py bb_117_9011_20231235_a.py", "11 (aa): 20231234_a.py|117 (bb): 20231235_a.py"},
		{"aa_11_9011_20231234_a.py bb_12_9012_a.py", "11 (aa): 20231234_a.py|12 (bb): a.py"},
	} {
		content := files{}
		for name := range strings.FieldsSeq(test.names) {
			content[name] = "a"
		}
		expect(t, open(t, asZip(t, content)), strings.Split("canvas"+"|"+test.want, "|")...)
	}
	teams := files{}
	for i := range 12 {
		teams[fmt.Sprintf("team_%d_%d_%d_a.py", i, 48200+i, 9051100+i)] = "a"
	}
	if c := open(t, asZip(t, teams)); c.Layout.ID != "canvas" || len(c.Submissions) != 12 || c.Submissions[11].ID != "48211" {
		t.Errorf("got\n%s", describe(c))
	}
}

func TestBrightspace(t *testing.T) {
	content := files{
		"11-9 - A One - Sep 20, 2026 905 AM/old.py": "a", "11-9 - A One - Sep 20, 2026 1235 AM/older.py": "a",
		"11-9 - A One - Sep 20, 2026 1035 PM/src/a.py": "a", "11-9 - A One - Oct 1, 2025 1159 PM/oldest.py": "a",
		"12-9 - Two - Three, B - Sep 2, 2026 905\u202fPM - b - 1.py": "a", "12-9 - Two - Three, B - Sep 2, 2026 905\u202fPM - c.py": "a",
		"13-9 - cthree C Three - 20 September 2026 2235/c.py": "a",
		"14-9 - Four D 101234567- Sep 20, 2026 105 PM/d.zip":  zipped(t, files{"d.py": "a"}),
		"15-9 - 홍길동 - 2026년 9월 20일 1035/e.py":                 "a",
		"16-9 - F Six - 3 févr. 2026 905/f.py":                "a", "16-9 - F Six - 4 févr. 2026 905/f.py": "a",
		"17-9 - G Seven - Sep 2, 2026 905 PM/g.py": "a", "17-8 - G Seven - Sep 9, 2026 905 PM/g.py": "a",
		"index.html": "<p>", "by-mail.py": "a",
	}
	expectInEveryForm(t, content, "brightspace",
		"11 (A One): src/a.py; attempt 4 of 4",
		"12 (Two - Three, B): b - 1.py c.py", "13 (cthree C Three) =cthree: c.py", "14 (Four D) =101234567: d.py", "15 (홍길동): e.py",
		`16 (F Six): LOOK there are 2 attempts, and the date "3 févr. 2026 905" cannot be read; keep the latest, or download in English; attempt 2 of 2`,
		"17 (G Seven): LOOK there are 2 entries for one student; keep one of 17-8 - G Seven - Sep 9, 2026 905 PM, 17-9 - G Seven - Sep 2, 2026 905 PM",
		"stray by-mail.py: it is not named as the rest of this Brightspace download is (123-456 - Name - date)")
	for i, want := range []string{"2026-09-20 22:35:00", "2026-09-02 21:05:00", "2026-09-20 22:35:00", "2026-09-20 13:05:00", "0001-01-01 00:00:00"} {
		if got := open(t, asZip(t, content)).Submissions[i].Time.Format(time.DateTime); got != want {
			t.Errorf("student %d: got the time %s, want %s", i, got, want)
		}
	}
}

func TestAutolab(t *testing.T) {
	expectInEveryForm(t, files{
		"a_1_2_b@example.edu_9_handin.py": "a", "a_1_2_b@example.edu_10_handin.zip": zipped(t, files{"new.py": "a"}),
		"c@example.edu_c@example.edu_3_handin.py": "a",
		"d@example.edu_3_d@example.edu_my_1.py":   "a",
		"2_e_f@example.edu_my_hw.py":              "a",
		"2023_g@example.edu_1_2_hw.py":            "a",
		"by-mail.py":                              "a",
	}, "autolab", "2023_g@example.edu: 2_hw.py", "a_1_2_b@example.edu: new.py; attempt 10 of 2",
		"c@example.edu: handin.py", "d@example.edu: my_1.py", "e_f@example.edu: my_hw.py",
		"stray by-mail.py: it is not named as the rest of this Autolab download is (address_version_file)")
	expect(t, open(t, asZip(t, files{"a@example.edu.py": "a", "b@example.edu_hw.py": "a"})), Plain, "a@example.edu: a@example.edu.py", "b@example.edu_hw: b@example.edu_hw.py")
}

func TestNotepadsEndingIsNoPartOfAnID(t *testing.T) {
	expect(t, open(t, asZip(t, files{"s1.py.txt": "a", "s2.CPP.TXT": "a", "ann.lee.txt": "a"})), Plain, "ann.lee: ann.lee.txt", "s1: s1.py.txt", "s2: s2.CPP.TXT")
}

func TestNamesOfFeedback(t *testing.T) {
	for want, content := range map[string]files{
		"parkmina_48213_9051178_feedback.txt": {"parkmina_LATE_48213_9051177_a.zip": "", "parkmina_LATE_48213_9051178_b.py": "", "parkmina_LATE_48213_9051179_c.py": ""},
		"anon_Ab3dE_9051177_feedback.txt":     {"LATE_anon_Ab3dE_9051177_a.zip": ""},
		"":                                    {"parkmina_48213_text.html": ""},
		"D Four_54_assignsubmission_file/feedback.txt":        {"u_4_D Four_54_assignsubmission_file/d.py": ""},
		"Participant_54_assignsubmission_file/feedback.txt":   {"=~._54_assignsubmission_file/d.py": ""},
		"11-9 - O'Neil, A - Sep 21, 2026 905 AM/feedback.txt": {"11-9 - O'Neil, A - Sep 20, 2026 905 AM/a.py": "", "11-9 - O'Neil, A - Sep 21, 2026 905 AM/a.py": ""},
	} {
		if got := open(t, asZip(t, content)).Submissions[0].ReturnAs; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
