package program

import (
	"bytes"
	"encoding/binary"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission"
)

// binaryKind names the system that a compiled program is for, as in linux/amd64. It is empty for other data.
func binaryKind(data []byte) string {
	if len(data) < 20 {
		return ""
	}
	switch magic := string(data[:4]); {
	case magic == "\x7fELF":
		var order binary.ByteOrder = binary.LittleEndian
		if data[5] == 2 {
			order = binary.BigEndian
		}
		machines := map[uint16]string{3: "386", 21: "ppc64le", 22: "s390x", 40: "arm", 62: "amd64", 183: "arm64", 243: "riscv64", 258: "loong64"}
		if machine, ok := machines[order.Uint16(data[18:])]; ok {
			return "linux/" + machine
		}
		return "linux on an unknown processor"
	case magic == "\xcf\xfa\xed\xfe", magic == "\xca\xfe\xba\xbe" && data[7] < 45: // from 45 on it is a Java class
		return "darwin"
	case magic[:2] == "MZ" && !submission.IsText(data):
		return "windows"
	}
	return ""
}

func isScript(f submission.File) bool { return interpreterOf(f.Data) != "" }

func hasScript(s *submission.Source, name string) bool {
	return slices.ContainsFunc(s.Files, func(f submission.File) bool { return f.Path == name && (isScript(f) || binaryKind(f.Data) != "") })
}

// hasScripts reports whether a folder builds or starts itself, in the Kattis way.
func hasScripts(s *submission.Source) bool {
	return s.Entry == "" && (hasScript(s, "build") || hasScript(s, "run") && len(s.Files) > 1)
}

// planExecutable plans files that are in no language of the table.
func planExecutable(s *submission.Source, settings Settings, t table) (*Plan, error) {
	l := &language{ID: Executable, Name: Executable, Run: []string{"{main}"}}
	p := &Plan{Language: Executable, language: l, tool: &toolchain{}}
	programs := filter(s.Files, func(f submission.File) bool { return binaryKind(f.Data) != "" || isScript(f) && !isPython2(f) })
	switch {
	case settings.Language != "" && settings.Language != Executable:
		return nil, submission.Unusable("%s holds no %s source", s.Name, t.byID(settings.Language).Name)
	case len(programs) == 0:
		return nil, whyUnusable(s, t)
	case !settings.allows(Executable):
		return nil, notAllowed(s, "an executable", settings)
	case hasScripts(s):
		p.Main = "run"
		programs = filter(programs, func(f submission.File) bool { return f.Path == "run" || f.Path == "build" })
		if hasScript(s, "build") {
			l.Build = [][]string{{"{dir}/build"}}
			p.compile()
		}
	case len(programs) > 1:
		names := wordsOf(programs, func(f submission.File) string { return f.Path })
		return nil, submission.Unusable("%s has more than one possible entry point: %s; keep one of them", s.Name, text.List(names))
	default:
		p.Main = safePath(programs[0].Path)
		p.Renames = []string{p.Main, programs[0].Path}
		if !programs[0].Executable && !s.Own {
			p.Notes = append(p.Notes, text.List([]string{programs[0].Path})+" was not marked executable; the copy is")
		}
	}
	for _, f := range s.Files {
		p.put(safePath(f.Path), f.Data)
	}
	for _, f := range programs {
		if err := p.addExecutable(f); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Plan) addExecutable(f submission.File) error {
	name, here := text.List([]string{f.Path}), runtime.GOOS+"/"+runtime.GOARCH
	kind := binaryKind(f.Data)
	runsHere := fspath.Within(here, kind) || here == "linux/amd64" && kind == "linux/386"
	if kind != "" && !runsHere {
		return submission.Unusable("%s was built for %s, and this machine is %s; hand in the source instead", name, kind, here)
	}
	if interpreter := interpreterOf(f.Data); interpreter != "" {
		found := slices.ContainsFunc([]string{"/usr/local/bin", "/usr/bin", "/bin"}, func(folder string) bool {
			return isProgram(filepath.Join(folder, interpreter))
		})
		if path.IsAbs(interpreter) {
			found = isProgram(interpreter) && isSystem(realPath(interpreter))
		}
		if !found {
			e := submission.Unusable("%s needs %s, which is not among this system's programs", name, text.List([]string{interpreter}))
			e.UnknownLanguage = true
			return e
		}
		// Only a script whose first line would not work is changed: others may carry binary data.
		if line, _, _ := bytes.Cut(f.Data, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) || line[0] != '#' {
			data, _ := text.Decode(f.Data)
			f.Data = text.LF(data)
			p.Notes = append(p.Notes, name+" was saved with CRLF line ends or a byte-order mark; the copy has neither")
		}
	}
	p.put(safePath(f.Path), f.Data)
	return nil
}

func whyUnusable(s *submission.Source, t table) error {
	if !slices.ContainsFunc(s.Files, func(f submission.File) bool { return !isBlank(f.Data) }) {
		return submission.Unusable("%s is empty", s.Name)
	}
	var names []string
	unknown := false
	for _, f := range s.Files {
		extension := strings.ToLower(path.Ext(f.Path))
		switch {
		case isPython2(f):
			return &submission.UnusableError{Reason: text.List([]string{f.Path}) + " is Python 2, and only Python 3 is graded", UnknownLanguage: true}
		case extension == ".class" || extension == ".jar":
			return submission.Unusable("%s is compiled Java; hand in the .java files instead", text.List([]string{f.Path}))
		case slices.Contains([]string{".7z", ".rar", ".egg", ".alz"}, extension):
			return submission.Unusable("%s is a kind of archive that cannot be opened; use zip or tar.gz", text.List([]string{f.Path}))
		}
		unknown = unknown || submission.MayBeSource(f) && !isHeader(f.Path)
		names = append(names, f.Path)
	}
	extensions := wordsOf(t, func(l *language) string { return l.Extensions[0] })
	subject := text.List([]string{s.Name}) + " is not executable, and not"
	if len(names) > 1 || names[0] != s.Name {
		subject = text.List([]string{s.Name}) + " holds " + text.List(names) + ": nothing executable, and no"
	}
	return &submission.UnusableError{Reason: subject + " source code in a known language (" + strings.Join(extensions, " ") + ")", UnknownLanguage: unknown}
}

// interpreterOf returns the program that a script's #! line names, looking through env.
func interpreterOf(data []byte) string {
	line, _, _ := bytes.Cut(bytes.TrimPrefix(data[:min(len(data), 256)], []byte(text.BOM)), []byte("\n"))
	rest, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return ""
	}
	for word := range strings.FieldsSeq(string(rest)) {
		if path.Base(word) != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
