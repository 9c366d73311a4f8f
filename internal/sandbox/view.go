package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// view is all that stays the same while a sandbox serves one program.
type view struct {
	Env         []string
	Dir         string
	Read, Write []string
	Hidden      []string
	Limits      Limits
	Traced      bool
	Room        int64  // bytes for given files, beside Limits.Scratch
	Shared      string // the key of a shared server. Read[0] is then the sandbox's own, and is not compared
}

func (v *view) equal(other *view) bool {
	sameLimits := v.Limits == other.Limits && v.Room == other.Room
	sameRead := slices.Equal(v.Read, other.Read) || v.Shared != "" && other.Shared != "" && slices.Equal(v.Read[1:], other.Read[1:])
	sameFiles := v.Dir == other.Dir && v.Shared == other.Shared && sameRead && slices.Equal(v.Write, other.Write)
	return sameLimits && sameFiles && slices.Equal(v.Env, other.Env) && v.Traced == other.Traced
}

// hasShapeOf reports whether a sandbox can go from one view to the other. Its scratch folder and its filter are made once.
func (v *view) hasShapeOf(other *view) bool {
	sameScratch := v.Limits.Scratch == other.Limits.Scratch && v.Room == other.Room
	return sameScratch && v.Traced == other.Traced && len(v.Write) == len(other.Write)
}

// userName is what programs are told that their user is called.
const userName = "student"

// environment holds nothing of the grader's own.
func (v *view) environment(scratch string) []string {
	env := slices.Clone(v.Env)
	for _, standard := range []string{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + scratch, "TMPDIR=" + scratch,
		"USER=" + userName, "LOGNAME=" + userName} {
		name := standard[:strings.IndexByte(standard, '=')+1]
		if !slices.ContainsFunc(v.Env, func(set string) bool { return strings.HasPrefix(set, name) }) {
			env = append(env, standard)
		}
	}
	return env
}

func (l Limits) withDefaults() Limits {
	l.Output = cmp.Or(l.Output, 8<<20)
	l.Scratch = cmp.Or(l.Scratch, 64<<20)
	l.Tasks = cmp.Or(l.Tasks, 128)
	return l
}

// largestFile is one byte over both caps, so that passing either can be seen.
func (l Limits) largestFile() int64 { return max(l.Output, l.Scratch) + 1 }

// FilePath is where a command finds Files[i].
func FilePath(i int) string { return fmt.Sprintf("/dev/fd/%d", 3+i) }

// maxFiles bounds Command.Files.
const maxFiles = 8

// patience is how many wall limits a program may spend waiting for a core.
const patience = 10
