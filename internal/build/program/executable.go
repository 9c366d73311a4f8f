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
	"grader/internal/base/lists"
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
		machines := map[uint16]string{3: "386", 21: "ppc64le", 22: "s390x", 40: "arm", 62: "amd64",
			183: "arm64", 243: "riscv64", 258: "loong64"}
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

func isScript(f submission.File) bool { return InterpreterOf(f.Data) != "" }

func hasScript(s *submission.Source, name string) bool {
	return slices.ContainsFunc(s.Files, func(f submission.File) bool { return f.Path == name && (isScript(f) || binaryKind(f.Data) != "") })
}

// hasScripts reports whether a folder builds or starts itself, in the Kattis way.
func hasScripts(s *submission.Source) bool {
	return s.Entry == "" && (hasScript(s, "build") || hasScript(s, "run") && len(s.Files) > 1)
}

// planExecutable plans files that are in no language of the table.
func planExecutable(s *submission.Source, settings Settings, t table) (*Plan, error) {
	l := &Spec{ID: Executable, Name: Executable, Run: []string{"{main}"}}
	p := &Plan{Language: Executable, Spec: l, Tool: &Toolchain{}}
	programs := lists.Filter(s.Files, func(f submission.File) bool {
		return binaryKind(f.Data) != "" || isScript(f) && whyObsolete(f) == ""
	})
	switch {
	case settings.Language != "" && settings.Language != Executable:
		return nil, submission.Unusable("%s holds no %s source", s.Name, t.byID(settings.Language).Name)
	case len(programs) == 0:
		return nil, whyUnusable(s, t)
	case !settings.Allows(Executable):
		return nil, notAllowed(s, "an executable", settings)
	case hasScripts(s):
		p.Main = "run"
		programs = lists.Filter(programs, func(f submission.File) bool { return f.Path == "run" || f.Path == "build" })
		if hasScript(s, "build") {
			l.Build = [][]string{{"{dir}/build"}}
			p.Compile()
		}
	case len(programs) > 1:
		names := lists.Map(programs, func(f submission.File) string { return f.Path })
		return nil, submission.Unusable("%s has more than one possible entry point: %s; keep one of them", s.Name, text.List(names))
	default:
		p.Main = SafePath(programs[0].Path)
		p.Renames = []string{p.Main, programs[0].Path}
		if !programs[0].Executable && !s.Own {
			p.Notes = append(p.Notes, text.List([]string{programs[0].Path})+" was not marked executable; the copy is")
		}
	}
	for _, f := range s.Files {
		p.Put(SafePath(f.Path), f.Data)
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
	if interpreter := InterpreterOf(f.Data); interpreter != "" {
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
	p.Put(SafePath(f.Path), f.Data)
	return nil
}

// whyRefused returns an error for a file that may be the work, in a form that is not graded.
func whyRefused(f submission.File) error {
	name, extension := text.List([]string{f.Path}), strings.ToLower(path.Ext(f.Path))
	if reason := whyObsolete(f); reason != "" {
		return &submission.UnusableError{Reason: name + " " + reason, UnknownLanguage: true}
	}
	for _, l := range builtinLanguages() {
		if slices.Contains(l.traits().Compiled, extension) {
			return submission.Unusable("%s is compiled %s; hand in the %s files instead", name, l.Name, l.Extensions[0])
		}
	}
	if slices.Contains(closedArchives, extension) {
		return submission.Unusable("%s is a kind of archive that cannot be opened; use zip or tar.gz", name)
	}
	return nil
}

var closedArchives = []string{".7z", ".rar", ".egg", ".alz"}

func whyUnusable(s *submission.Source, t table) error {
	if !slices.ContainsFunc(s.Files, func(f submission.File) bool { return !isBlank(f.Data) }) {
		return submission.Unusable("%s is empty", s.Name)
	}
	var names []string
	unknown := false
	for _, f := range s.Files {
		if err := whyRefused(f); err != nil {
			return err
		}
		unknown = unknown || submission.MayBeSource(f) && !isHeader(f.Path)
		names = append(names, f.Path)
	}
	extensions := lists.Map(t, func(l *Spec) string { return l.Extensions[0] })
	subject := text.List([]string{s.Name}) + " is not executable, and not"
	if len(names) > 1 || names[0] != s.Name {
		subject = text.List([]string{s.Name}) + " holds " + text.List(names) + ": nothing executable, and no"
	}
	reason := subject + " source code in a known language (" + strings.Join(extensions, " ") + ")"
	return &submission.UnusableError{Reason: reason, UnknownLanguage: unknown}
}

// InterpreterOf returns the program that a script's #! line names, looking through env.
func InterpreterOf(data []byte) string {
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
