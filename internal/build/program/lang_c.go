package program

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var cTraits = traits{link: linkC, arrange: arrangeC, headers: true, leniencies: cLeniencies, noise: isAboutPermissive, repair: withoutEndMark}
var cppTraits = traits{link: linkC, arrange: arrangeC, headers: true, callsInto: "c", forBuild: precompiledHeader,
	leniencies: cppLeniencies, repair: withoutEndMark}

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp"}, strings.ToLower(path.Ext(name)))
}

// correctToCPP returns C++ for a file that is C by its name alone, and otherwise l.
func (t table) correctToCPP(l *language, name string, data []byte, s *submission.Source, settings Settings) *language {
	if l.ID != "c" || !settings.allows("cpp") || l.Make || l.ProblemFlags {
		return l
	}
	data, _ = submission.RepairText(data)
	capital := path.Ext(name) == ".C"
	if capital && (s.Own || !settings.allows("c")) || syntax.C(string(data)).CPlusPlus && !bytes.Contains(data, []byte("__cplusplus")) {
		return t.byID("cpp")
	}
	return l
}

// addCPPFallback lets MAIN.C be built as C++ when it is not C. The capital
// may mean C++, or only that the whole name was typed in capitals.
func (h *Host) addCPPFallback(ctx context.Context, p *Plan, st start, s *submission.Source, settings Settings) {
	if st.ID != "c" || path.Ext(st.original) != ".C" || settings.Language != "" || !settings.allows("cpp") || st.ProblemFlags {
		return
	}
	settings.Language = "cpp"
	if others, err := h.Plan(ctx, s, settings); err == nil && others[0].Driver == p.Driver {
		p.fallback = others[0]
	}
}

// included returns the unit that #include "name" means in from. A name whose
// case or slashes would work only on Windows is found too, but is not exact.
func (w *workspace) included(from *unit, name string) (found *unit, exact bool) {
	slashed := strings.ReplaceAll(name, `\`, "/")
	beside := path.Join(path.Dir(from.original), slashed)
	named := w.byName[strings.ToLower(path.Base(slashed))]
	for _, matches := range []func(*unit) bool{
		func(u *unit) bool { return u.original == beside },
		func(u *unit) bool { return strings.EqualFold(u.original, beside) },
		func(u *unit) bool {
			return strings.HasSuffix(strings.ToLower("/"+u.original), strings.ToLower("/"+slashed))
		},
	} {
		if i := slices.IndexFunc(named, matches); i >= 0 && named[i] != from {
			return named[i], named[i].Path == path.Join(path.Dir(from.Path), name)
		}
	}
	return nil, false
}

func linkC(w *workspace) {
	w.byName = map[string][]*unit{}
	for _, u := range w.units {
		name := strings.ToLower(path.Base(u.original))
		w.byName[name] = append(w.byName[name], u)
	}
	for _, u := range w.units {
		for _, name := range u.Imports {
			if needed, _ := w.included(u, name); needed != nil {
				u.needs = append(u.needs, needed)
			}
		}
	}
}

func arrangeC(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	if st.driver != nil {
		p.addDriver(st, st.Extensions[0])
	} else {
		p.wrapVoidMain(st)
		p.fillBareReturns(st)
	}
	helpers := filter(st.units, func(u *unit) bool {
		return u != st.unit && !u.header && !u.Entry && !u.usesTestFramework() && (!u.inFolder(testFolders) || st.inFolder(testFolders)) &&
			!u.clashesWith(st.unit)
	})
	used := closure(append([]*unit{st.unit}, helpers...)...)
	included := map[*unit]bool{}
	for _, u := range used {
		for _, needed := range u.needs {
			included[needed] = true
		}
	}
	// A source file that another includes must not be compiled a second time.
	helpers = filter(helpers, func(u *unit) bool { return !included[u] })
	for _, u := range used {
		p.correctIncludes(st.workspace, u)
	}
	var folders []string
	for _, u := range st.units {
		if folder := path.Dir(u.Path); u.header && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
			p.Include = append(p.Include, "-idirafter", folder) // for #include <testlib.h>
		}
	}
	p.meetWindows(st.workspace, used)
	p.supplyAllHeaders()
	drafts := filter(helpers, func(u *unit) bool { return !u.driving })
	if len(drafts) > 0 && !st.given {
		// The other files may be drafts that do not compile, or that define the same names.
		alone := *p
		alone.Header, alone.Notes = st.commonHeaders(st.unit), append(slices.Clone(st.notes), "built without "+text.List(pathsOf(drafts)))
		if st.Path != st.original {
			alone.Renames = append(slices.Clone(p.Renames), st.Path, st.original)
		}
		alone.compile(append([]string{p.Main}, pathsOf(filter(helpers, func(u *unit) bool { return u.driving }))...)...)
		p.fallback = alone.withKey()
	}
	p.Header = st.commonHeaders(append(helpers, st.unit)...)
	p.compile(append([]string{p.Main}, pathsOf(helpers)...)...)
	return used
}

var includeLine = text.Pattern(`#\s*include\s*"`)

// correctIncludes rewrites each #include of u that names its header inexactly. A second file
// under the inexact name would be the header itself on a volume that ignores the case of letters.
func (p *Plan) correctIncludes(w *workspace, u *unit) {
	for _, name := range u.Imports {
		needed, exact := w.included(u, name)
		if needed == nil || exact {
			continue
		}
		relative, _ := filepath.Rel(path.Dir(u.Path), needed.Path) // both are relative
		var code []byte
		for line := range bytes.Lines(p.files[p.index(u.Path)].Data) {
			if includeLine().Match(line) {
				line = bytes.Replace(line, []byte(`"`+name+`"`), []byte(`"`+relative+`"`), 1)
			}
			code = append(code, line...)
		}
		p.put(u.Path, code)
		if !strings.HasSuffix("/"+needed.original, "/"+name) {
			p.Notes = append(p.Notes, text.List([]string{`#include "` + name + `" was taken to mean ` + needed.original}))
		}
	}
}
