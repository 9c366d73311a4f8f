package release

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

var record = flag.Bool("record", false, "write testdata/api; only for a new release")

func TestMain(m *testing.M) { testkit.Main(m) }

// released returns a copy of the test data to work in.
func released(t *testing.T) testkit.Dir {
	t.Helper()
	dir := testkit.Folder(t, nil)
	testkit.Must(t, os.CopyFS(dir.Path, os.DirFS("testdata")))
	return dir
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	testkit.Must(t, err)
	return string(data)
}

func lines(t *testing.T, name string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(read(t, name)), "\n")
}

// varying are the keys whose values depend on the machine, the version or our wording.
var varying = []string{"cpu_ms", "wall_ms", "memory_kib", "memory_at_most", "seconds", "suggested", "isolation", "grader_version",
	"message", "staff_message", "summary", "reason", "notes"}

// wantKept checks that the JSON now has every key and value of was. The loose keys, or paths, need only keep their type.
func wantKept(t *testing.T, was, now string, loose ...string) {
	t.Helper()
	var before, after any
	testkit.Must(t, json.Unmarshal([]byte(was), &before))
	testkit.Must(t, json.Unmarshal([]byte(now), &after))
	for _, loss := range losses("", before, after, loose) {
		t.Error(loss)
	}
}

func losses(path string, was, now any, loose []string) (found []string) {
	changed := []string{fmt.Sprintf("%s was %v, and is now %v", path, was, now)}
	if fmt.Sprintf("%T", was) != fmt.Sprintf("%T", now) {
		return changed
	}
	if slices.Contains(loose, path[strings.LastIndex(path, ".")+1:]) || slices.Contains(loose, path) {
		return nil
	}
	switch was := was.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(was)) {
			value, present := now.(map[string]any)[key]
			if !present {
				found = append(found, path+"."+key+" is gone")
				continue
			}
			found = append(found, losses(path+"."+key, was[key], value, loose)...)
		}
	case []any:
		list := now.([]any)
		if strings.HasSuffix(path, ".checks") { // verify may gain checks
			list = slices.DeleteFunc(slices.Clone(list), func(check any) bool {
				return !slices.ContainsFunc(was, func(old any) bool { return nameOf(old) == nameOf(check) })
			})
		}
		if len(list) != len(was) {
			return changed
		}
		for i := range was {
			found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), was[i], list[i], loose)...)
		}
	default:
		if was != now {
			return changed
		}
	}
	return found
}

func nameOf(object any) any { return object.(map[string]any)["name"] }

func TestOnlyAdditionsPass(t *testing.T) {
	var was any
	testkit.Must(t, json.Unmarshal([]byte(`{"a": [{"b": 1}], "cpu_ms": 1, "score": null}`), &was))
	for text, want := range map[string]int{
		`{"a": [{"b": 1, "c": 2}], "cpu_ms": 9, "score": null, "d": 3}`: 0,
		`{"a": [{"b": 2}], "cpu_ms": 1, "score": null}`:                 1,
		`{"a": [], "cpu_ms": 1, "score": null}`:                         1,
		`{"a": [{"b": 1}], "cpu_ms": "1", "score": 0}`:                  2,
		`{"a": [{}]}`: 3,
	} {
		var now any
		testkit.Must(t, json.Unmarshal([]byte(text), &now))
		if got := losses("", was, now, varying); len(got) != want {
			t.Errorf("%s: want %d losses, got %q", text, want, got)
		}
	}
}

func recordAs(t *testing.T, name, content string) {
	t.Helper()
	if *record {
		testkit.Must(t, os.WriteFile(filepath.Join("testdata", name), []byte(content+"\n"), 0o644))
	}
}
