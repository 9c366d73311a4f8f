package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/sandbox"
	"grader/internal/syntax"
	"grader/internal/text"
)

// closedAtLandlock is what works in a student's shell and at the level namespaces, but
// cannot be given without a root of the program's own. A program is known to want it by
// its code, with blanks and comments left out, or by its runtime's complaint.
var closedAtLandlock = []struct {
	what             string
	inCode, inStderr []string
}{
	{"/tmp", []string{"tmpfile()", "tmpnam(", `"/tmp/`, `'/tmp/`, `"/tmp"`, `'/tmp'`}, []string{"cannot create /tmp/"}},
	{"/dev/shm", []string{"shm_open(", "sem_open(", `"/dev/shm`, `'/dev/shm`}, []string{"_multiprocessing.SemLock", "shm_open("}},
	{"the list of users", []string{"getpwuid(", "user.Current()"}, []string{"uv_os_get_passwd"}},
}

// Excuse returns an error when the host or the sandbox may be why a run of the program failed.
func (p *Program) Excuse(c sandbox.Command, u sandbox.Usage) error {
	if name := p.plan.absentDependency(u.Stderr.Text()); name != "" {
		return fmt.Errorf("package.json depends on %s, which is not installed here; node_modules is ignored", name)
	}
	if !u.OK() && p.wroteBesideItself(u.Stderr.Text()) {
		return errors.New("the program writes beside its own source, where the sandbox allows only reading; it may write in the working folder")
	}
	if err := p.host.Pool.Shortage(c, u); err != nil || p.host.Pool.Level() != sandbox.Landlock || u.Stop != sandbox.NotStopped {
		return err
	}
	code, stderr := p.plan.bareCode(), u.Stderr.Text()
	for _, closed := range closedAtLandlock {
		if holdsAny(code, closed.inCode) || holdsAny(stderr, closed.inStderr) {
			return fmt.Errorf("the program uses %s, which the sandbox cannot offer at the isolation level landlock; "+
				"grade it where grader doctor shows the level namespaces", closed.what)
		}
	}
	return nil
}

// scriptPlace starts every complaint of a shell. It names the script, and not the file that was refused.
var scriptPlace = text.Pattern(`^[^:]+: (line )?\d+: `)

// wroteBesideItself recognises a runtime's complaint that the build, which all cases share, cannot be changed.
// SQLite names no path, nor does a program that has changed its folder, so the code must show that it looks there.
func (p *Program) wroteBesideItself(stderr []byte) bool {
	if holdsAny(stderr, []string{"Read-only file system", "EROFS", "Permission denied", "EACCES", "unable to open database file", "readonly database"}) {
		code := p.plan.bareCode()
		if holdsAny(code, []string{"__file__", "sys.path[0]", "sys.argv[0]", "__dirname", "import.meta"}) && holdsAny(code, []string{"chdir(", "sqlite3"}) {
			return true
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for line := range bytes.Lines(stderr) {
		line = scriptPlace().ReplaceAll(line, nil)
		if bytes.Contains(line, []byte(p.built.dir+"/")) && holdsAny(line, []string{"Read-only file system", "Permission denied", "EROFS", "EACCES"}) {
			return true
		}
	}
	return false
}

func holdsAny(data []byte, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) })
}

// bareCode joins the tokens of the sources, but for those that we add.
func (p *Plan) bareCode() (code []byte) {
	for _, f := range p.files {
		if l := syntax.ByExtension(f.Path); l != nil && !strings.HasPrefix(f.Path, outFolder+"/") {
			tokens, _ := l.Tokenize(string(f.Data))
			for _, token := range tokens {
				code = append(code, token.Text...)
			}
		}
	}
	return code
}

// runTool runs a compiler or the like. A failure that the host may have caused is an error, so that it is never cached.
func (h *Host) runTool(ctx context.Context, c sandbox.Command) (sandbox.Usage, error) {
	usage, err := h.Pool.Run(ctx, c)
	if err == nil && !usage.OK() {
		err = h.Pool.Shortage(c, usage)
	}
	return usage, err
}
