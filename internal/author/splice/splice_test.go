package splice

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"grader/internal/base/text"
)

var list = Path{"cases"}

func TestEditsTouchNothingElse(t *testing.T) {
	add := func(d *Document) error { return d.Append(list, Entry{{"name", Word("z")}, {"input", Data("9\n")}}) }
	remove := func(i int) func(*Document) error { return func(d *Document) error { return d.Remove(list, i) } }
	set := func(d *Document) error { return d.Set(Path{"cases", 0}, Field{"answer", Data("4\n")}) }
	for _, c := range []struct {
		before string
		edit   func(*Document) error
		after  string
	}{
		{"cases:\n- input: a # one\n  # mine\n\n# next\nx: 1\n", add, "cases:\n- input: a # one\n  # mine\n- name: z\n  input: |\n    9\n\n# next\nx: 1\n"},
		{"cases:\r\n     -   input: a", add, "cases:\r\n     -   input: a\r\n     -   name: z\r\n         input: |\r\n           9\r\n"},
		{"cases:\n- input: |+\n    a\n\n\nx: 1\n", add, "cases:\n- input: |+\n    a\n\n\n- name: z\n  input: |\n    9\nx: 1\n"},
		{"cases:\n- input: a\n         \n", add, "cases:\n- input: a\n- name: z\n  input: \"9\\n\"\n         \n"},
		{"cases: [] # none\nx: 1\n", add, "cases: # none\n  - name: z\n    input: |\n      9\nx: 1\n"},
		{"cases: [{input: 한}] # c\n", add, "cases: [{input: 한}, {name: z, input: \"9\\n\"}] # c\n"},
		{"cases: [\n  {input: a} # c\n]\n", add, "cases: [\n  {input: a}, # c\n  {name: z, input: \"9\\n\"}\n]\n"},
		{`{"cases": []}`, add, `{"cases": [{"name": "z", "input": "9\n"}]}`},
		{"cases:\n# a\n- input: a # gone\n# b\n- input: b\n", remove(0), "cases:\n# a\n# b\n- input: b\n"},
		{"cases: # c\n- input: a\nx: 1\n", remove(0), "cases: [] # c\nx: 1\n"},
		{"cases: [{input: a}, {input: b}]\n", remove(1), "cases: [{input: a}]\n"},
		{"cases: [\n {input: a},\n {input: b}\n]\n", remove(0), "cases: [\n {input: b}\n]\n"},
		{"cases:\n- answer: | # why\n     3\n     3\n  input: a\n", set, "cases:\n- answer: | # why\n    4\n  input: a\n"},
		{"cases:\n- answer: &x 3 # why\n", set, "cases:\n- answer: &x | # why\n    4\n"},
		{"cases:\n- <<: {answer: 3}\n", set, "cases:\n- <<: {answer: 3}\n  answer: |\n    4\n"},
	} {
		d, err := Open([]byte(c.before))
		if err == nil {
			err = c.edit(d)
		}
		if err != nil || string(d.Bytes()) != c.after {
			t.Errorf("%q became\n%q (%v), want\n%q", c.before, d.Bytes(), err, c.after)
		}
	}
}

func TestAnchorsInUseAreKept(t *testing.T) {
	const file = "a: &list\n- &first {input: a}\n- <<: *first\ncases: *list\n"
	d, _ := Open([]byte(file))
	if err := d.Append(list, Entry{{"input", Data("")}}); err == nil || !strings.Contains(err.Error(), "alias *list") {
		t.Errorf("appending to an alias: %v", err)
	}
	if err := d.Remove(Path{"a"}, 0); err == nil || !strings.Contains(err.Error(), "&first, which line 3 uses") {
		t.Errorf("removing an anchor: %v", err)
	}
	if string(d.Bytes()) != file {
		t.Errorf("a refused edit left %q", d.Bytes())
	}
}

var (
	pieces = []string{"1", " ", "  ", "\n", "\n", "\t", "*", "#", ": ", "- ", "\"", "'", "\\", "\r", "한", "\u2028", "\u0085", "\x7f", "\ufeff", "---", "|", "]", ",", "010"}
	values = []string{"1 2", "'it''s ] #'", `"a \" , }"`, "\"a\n@  b\"", "!!str 7", "|\n@  # a\n\n@   b", "|+\n@  a\n\n", "|2-\n@    a\n@  b", ">\n@  a\n@  b", "| # c\n@    a", "a\n@  b", "&v v"}
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// randomFile writes a list of cases in one of the many ways that people do.
func randomFile(r *rand.Rand) []byte {
	file := pick(r, "", "# top\n", "---\n", "title: 한글\n\n") + "cases:" + pick(r, "", "", " &all")
	if r.IntN(3) == 0 {
		items := make([]string, r.IntN(4))
		for i := range items {
			items[i] = pick(r, "", " ", "\n  ", " # c\n  ") + "{input: " + pick(r, values[:3]...) + pick(r, "}", ", answer: 3}", ", }")
		}
		file += " [" + strings.Join(items, ",") + pick(r, "]", " ]", "\n  ]", " # c\n  ]") + "\n"
	} else {
		dash, gap := margin(r.IntN(5)), margin(1+r.IntN(3))
		file += pick(r, "\n", " # c\n", "\n\n")
		for range 1 + r.IntN(3) {
			keys := dash + " " + gap
			item := "input: " + pick(r, values...) + pick(r, "", "\n@answer: "+pick(r, values...))
			item = pick(r, item, item, "{input: a} # c")
			file += dash + "-" + pick(r, gap, gap, "\n@", " &e\n@") + item + "\n" + pick(r, "", "", "\n", "# c\n", dash+"# c\n", "@# c\n", "   \n")
			file = strings.ReplaceAll(file, "@", keys)
		}
	}
	file += pick(r, "", "limits: {time: 1s}\n", "...\n", "\n# end\n")
	file = pick(r, file, strings.TrimSuffix(file, "\n"))
	file = pick(r, "", text.BOM) + strings.ReplaceAll(file, "\n", pick(r, "\n", "\n", "\r\n", "\r"))
	if r.IntN(4) == 0 {
		return encode(unicode.UTF16(pick(r, unicode.LittleEndian, unicode.BigEndian), unicode.IgnoreBOM), text.BOM+strings.TrimPrefix(file, text.BOM))
	}
	return []byte(file)
}

// read is the YAML library's own view of a file. A final line break is added, as any edit at the end adds one.
func read(data []byte) (items []map[string]string, ok bool) {
	var file struct{ Cases []map[string]string }
	decoded, _ := text.Decode(data)
	err := yaml.Unmarshal(text.LF(decoded), &file)
	for _, item := range file.Cases {
		for key, value := range item {
			if key != "new" {
				item[key] = strings.TrimSuffix(value, "\n")
			}
		}
	}
	return file.Cases, err == nil
}

func isSubsequence(small, large []byte) bool {
	for _, b := range large {
		if len(small) > 0 && small[0] == b {
			small = small[1:]
		}
	}
	return len(small) == 0
}

// checkEdits makes each kind of edit, and returns the refusals.
func checkEdits(t *testing.T, file []byte, data string, index int) (refusals []error) {
	before, ok := read(file)
	if !ok || !utf8.ValidString(data) {
		return nil
	}
	try := func(edit func(*Document) error, want []map[string]string, keepsBytes func(after []byte) bool) {
		d, err := Open(file)
		if err != nil {
			return
		}
		if err := edit(d); err != nil {
			if refusals = append(refusals, err); !bytes.Equal(d.Bytes(), file) {
				t.Fatalf("a refused edit changed %q", file)
			}
			return
		}
		got, ok := read(d.Bytes())
		if !ok || len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) || !keepsBytes(d.Bytes()) {
			t.Fatalf("%q became\n%q, which reads as\n%q, want\n%q", file, d.Bytes(), got, want)
		}
	}
	try(func(d *Document) error { return d.Append(list, Entry{{"new", Data(data)}}) },
		append(slices.Clone(before), map[string]string{"new": data}),
		func(after []byte) bool { return len(before) == 0 || isSubsequence(file, after) })
	if len(before) == 0 {
		return refusals
	}
	index %= len(before)
	try(func(d *Document) error { return d.Remove(list, index) }, slices.Delete(slices.Clone(before), index, index+1),
		func(after []byte) bool { return len(before) == 1 || isSubsequence(after, file) })
	if before[index] != nil && !bytes.Contains(file, []byte("*")) {
		before[index]["new"], before[index]["input"] = data, "x"
		try(func(d *Document) error {
			copied := *d
			if err := copied.Set(Path{"cases", index}, Field{"input", Data("x\n")}); err != nil {
				return err
			}
			if err := copied.Set(Path{"cases", index}, Field{"new", Data(data)}); err != nil {
				return err
			}
			*d = copied
			return nil
		}, before, func([]byte) bool { return true })
	}
	return refusals
}

func TestEditsOfRandomFiles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	valid := 0
	for range 3000 {
		file, data := randomFile(r), ""
		for range r.IntN(8) {
			data += pick(r, pieces...)
		}
		if _, ok := read(file); ok {
			valid++
		}
		if refusals := checkEdits(t, file, data, r.IntN(12)); refusals != nil {
			t.Fatalf("%q with %q: %v", file, data, refusals)
		}
	}
	if valid < 2700 {
		t.Errorf("only %d of the files were valid YAML", valid)
	}
}

func FuzzEdits(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		f.Add(randomFile(r), pick(r, "  *\n***\n", "\n  a\n", "\t\n", "1 2\n3\n"), uint8(r.IntN(4)))
	}
	f.Fuzz(func(t *testing.T, file []byte, data string, index uint8) { _ = checkEdits(t, file, data, int(index)) })
}
