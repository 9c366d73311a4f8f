package program

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"grader/internal/digest"
	"grader/internal/submission"
	"grader/internal/syntax"
	"grader/internal/text"
)

// Provided is the files that a problem adds to a submission: its included files and its driver.
// An error inside one may still be the student's, as when the function that it calls is missing.
type Provided struct {
	plan  *Plan
	files []submission.File // under the names that messages give them
}

// Provided returns what settings put into the plan.
func (p *Plan) Provided(settings Settings) Provided {
	files := slices.Clone(settings.Includes[p.Language])
	if driver := settings.Drivers[p.Language]; p.Driver {
		if p.language.Syntax != "java" {
			driver.Path = p.Main
		}
		files = append(files, driver)
	}
	return Provided{p, files}
}

// HasCode reports whether any of the files is source code, and not only data.
func (g Provided) HasCode() bool {
	return g.plan.Driver || g.plan.language.hasCode(g.files)
}

// Complaint finds the error in a log, and reports whether it lies in one of the files.
func (g Provided) Complaint(log string) (Complaint, bool) {
	c := ComplaintIn(g.plan.language.Syntax, log)
	return c, g.named(c.File) != nil
}

func (g Provided) named(file string) *submission.File {
	for i, f := range g.files {
		if f.Path == file {
			return &g.files[i]
		}
	}
	return nil
}

// ownErrors are words of the errors that no other file can cause, by syntax.
var ownErrors = map[string][]string{
	"python":     {"SyntaxError:", "IndentationError:", "TabError:", "UnboundLocalError:"},
	"javascript": {"SyntaxError: Unexpected", "SyntaxError: Invalid", "SyntaxError: missing", "SyntaxError: Missing", "SyntaxError: Identifier", "SyntaxError: Illegal", "Assignment to constant"},
	"go":         {"syntax error:", " and not used", " but not used", "missing return", "newline in string", "not terminated", "invalid character", "undefined: fmt", "undefined: os", "undefined: bufio", "undefined: strconv", "undefined: strings"},
	"java": {"' expected", "> expected", "record expected", "enum expected", "illegal start", "illegal character", "unclosed ", "reached end of file", "not a statement",
		"missing return statement", "might not have been initialized", "is already defined in method"},
	"rust": {"error: expected", "error: unexpected", "unclosed delimiter", "closing delimiter", "unterminated ", "unknown start of token"},
}

// IsBroken reports whether a complaint about one of the files holds whatever the student wrote.
func (h *Host) IsBroken(ctx context.Context, g Provided, c Complaint) bool {
	says := func(words ...string) bool { return text.ContainsAny(c.Message, words...) }
	source := string(g.named(c.File).Data)
	switch language := g.plan.language.Syntax; {
	case says(ownErrors[language]...) && g.isAmbiguous(c.File):
	case says(ownErrors[language]...):
		return !says("JSON") // which may be the student's result
	case language == "python":
		return says("NameError: name") && !text.ContainsAny(source, "import *", "exec(", "eval(", "globals()", "builtins")
	case language == "javascript":
		return says("ReferenceError:") && !text.ContainsAny(source, "eval(", "runIn", "Function(", "global")
	case !g.plan.language.traits().headers:
		return false
	case says("expected ", "missing terminating", "stray ", "unterminated ", "invalid preprocessing"):
	case isHeader(c.File) || g.includesOthers():
		return false
	}
	// What a student's header leaves open, or lacks, shows as an error in the file that includes it.
	_, err := h.build(ctx, g.withoutStudent(c.File))
	refused, ok := errors.AsType[*CompileError](err)
	return ok && strings.Contains(refused.Log, c.File+":"+c.Line+":") && strings.Contains(refused.Log, c.Message)
}

// isAmbiguous reports whether messages give a student's file the same name as one of the problem's.
func (g Provided) isAmbiguous(name string) bool {
	names := strings.NewReplacer(g.plan.Renames...)
	return len(filter(g.plan.files, func(f submission.File) bool { return names.Replace(f.Path) == name })) > 1
}

// includesOthers reports whether the files include one that is, or should be, the student's.
func (g Provided) includesOthers() bool {
	for _, f := range g.files {
		outline := syntax.C(string(f.Data))
		among := func(files []submission.File, name string) bool {
			return slices.ContainsFunc(files, func(other submission.File) bool { return path.Base(other.Path) == path.Base(name) })
		}
		for _, name := range slices.Concat(outline.Imports, outline.Headers) {
			if !among(g.files, name) && (slices.Contains(outline.Imports, name) || among(g.plan.files, name)) {
				return true
			}
		}
	}
	return false
}

// withoutStudent is the plan with the student's files emptied. It still reads the file in doubt.
func (g Provided) withoutStudent(doubted string) *Plan {
	p := *g.plan
	p.files, p.fallback = slices.Clone(p.files), nil
	names := strings.NewReplacer(p.Renames...)
	for i, f := range p.files {
		if shown := names.Replace(f.Path); g.named(shown) == nil || shown != f.Path && g.isAmbiguous(shown) {
			p.files[i].Data = nil
		}
	}
	if g.named(names.Replace(p.Main)) == nil && isHeader(doubted) {
		p.put(p.Main, []byte("#include <"+path.Base(doubted)+">\n"))
	}
	p.Key = digest.Of(p.Key, "without the student's files", doubted)
	p.builtAs = ""
	return &p
}

// IsCode reports whether any of the files is source code in a language, and not only data.
func (h *Host) IsCode(id string, files []submission.File) bool {
	l := h.languages.byID(id)
	return l != nil && l.hasCode(files)
}

func (l *language) hasCode(files []submission.File) bool {
	return slices.ContainsFunc(files, func(f submission.File) bool {
		return slices.Contains(l.Extensions, strings.ToLower(path.Ext(f.Path))) || l.traits().headers && isHeader(f.Path)
	})
}

// Plan is the plan that the program was built from.
func (p *Program) Plan() *Plan { return p.plan }
