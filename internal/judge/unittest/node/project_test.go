package node

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
)

func file(name, src string) submission.File { return submission.File{Path: name, Data: []byte(src)} }

func TestTestsBringTheTeachersFilesAndNoStarter(t *testing.T) {
	brought := map[string]string{
		"package.json": `{"main": "src/main.js", "scripts": {"test": "jest"}, "jest": {"setupFiles": ["<rootDir>/jest.setup.js"]}}`,
		".babelrc":     "{}", "jest.setup.js": "", "src/__mocks__/api.js": "", "src/given.js": "require('./more')", "src/more/index.js": "",
		"test/helpers.js": "", "test/fixtures/a.txt": "", "test/__snapshots__/a.test.js.snap": "",
	}
	files := fstest.MapFS{}
	for _, name := range strings.Fields("src/main.js src/work.js src/api.js index.html test/b.test.js test/fixtures/b.txt README.md " +
		"test/__snapshots__/b.test.js.snap node_modules/x/__mocks__/y.js " +
		"solution/src/work.js solution/index.html solution/jest.setup.js solution/test/helpers.js solution/src/__mocks__/api.js") {
		files[name] = &fstest.MapFile{}
	}
	for name, src := range brought {
		files[name] = &fstest.MapFile{Data: []byte(src)}
	}
	tests := file("test/a.test.js", "require('../src/work'); require('../src/given'); require('./helpers');\n"+
		"read(join(__dirname, '..', 'index.html'), join(__dirname, 'a.txt'));")
	files[tests.Path] = &fstest.MapFile{Data: tests.Data}
	all := func(solutions ...string) []string {
		p := unittest.Project{FS: files, Solutions: solutions}
		return append(brings(p, tests), provides(p, []submission.File{tests})...)
	}
	got := all("solution")
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(maps.Keys(brought))) {
		t.Errorf("got %q", got)
	}
	// A solution under another name, or none, does not show which sources are given.
	files["answer.js"] = &fstest.MapFile{}
	if got := append(all("answer.js"), all()...); slices.Contains(got, "src/work.js") {
		t.Errorf("the starter is among %q", got)
	}
}

func TestFilesMoveToWhereTheTestsLook(t *testing.T) {
	for _, row := range []struct{ imports, folder, files, want string }{
		{"../src/a", "", "src/a.js old/a.js data.txt", "src/a.js old/a.js data.txt"},
		{"../src/a", "", "a.js b.js", "src/a.js src/b.js"},
		{"../src/a ../lib/b", "", "hw/src/a.js hw/lib/b.ts notes.txt", "src/a.js lib/b.ts notes.txt"},
		{"../src/a.js", "", "a.ts", "src/a.ts"},
		{"../src/a", "", "Homework(1).js", "src/a.js"},
		{"../src/a", "", "src/a/index.js b/index.js", "src/a/index.js b/index.js"},
		{"../src/a", "", "b/index.js c.js", "b/index.js c.js"},
		{"@/src/a", "hw/src", "a.js b.js", "src/a.js src/b.js"},
		{"../a", "", "a.js a.test.js package.json Jest.Config.js db.config.js __mocks__/fs.js test/util.js", "a.js db.config.js"},
	} {
		var src string
		for name := range strings.FieldsSeq(row.imports) {
			src += "require('" + name + "');"
		}
		s := &unittest.Suite{File: file("test/a.js", src), Support: []submission.File{file("test/util.ts", "")}}
		handedIn := lists.Map(strings.Fields(row.files), func(name string) submission.File { return file(name, "") })
		got := lists.Map(take(s, &submission.Source{Files: handedIn, Folder: row.folder}), func(f submission.File) string { return f.Path })
		if strings.Join(got, " ") != row.want {
			t.Errorf("for %s, %s became %s", row.imports, row.files, got)
		}
	}
}

func TestOnlyWhatCannotLoadIsCompleted(t *testing.T) {
	tests := []submission.File{file("t.js", "import x, { a, b as c } from './w.js';")}
	for src, want := range map[string]string{
		"const { a } = x; function* b() {} module.exports = { a, b };": "",
		"export const a = () => {}, b = 2; export default 1":           "",
		"export const { a, b } = make();":                              "",
		"export * from './more.js'; export const a = 1;":               "",
		"const a = () => b(); module.exports = { a, b };":              "b: globalThis.b }",
		"const a = 1; export { a, b }":                                 "\nvar b;",
		"export function a(b) { return b; }\nconst z = 1;":             "export { _unwritten as b }",
	} {
		var got string
		for _, f := range completed([]submission.File{file("w.js", src)}, tests) {
			got = string(f.Data)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s became %q", src, got)
		}
	}
}

func FuzzCompleted(f *testing.F) {
	f.Add("import { a } from './w'; export { a, b }; module.exports = { c }")
	f.Fuzz(func(t *testing.T, src string) {
		for _, changed := range completed([]submission.File{file("w.js", src)}, []submission.File{file("t.js", src)}) {
			if len(changed.Data) <= len(src) {
				t.Errorf("something was lost: %q", changed.Data)
			}
		}
	})
}
