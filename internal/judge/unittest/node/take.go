package node

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
)

// take keeps the student's sources and data, and moves them to where the tests look for them.
func take(s *unittest.Suite, source *submission.Source) []submission.File {
	files := lists.Filter(source.Files, func(f submission.File) bool {
		isTooling := unittest.HasPart(f.Path, "__mocks__", "__tests__", unittest.DriverFolder)
		return !isTooling && !isSettings(f.Path) && !testName().MatchString(f.Path)
	})
	wanted := wantedBy(s)
	code := lists.Filter(files, func(f submission.File) bool { return isCode(f.Path) })
	best, found := bestMove(wanted, files)
	if !found {
		best.to, _ = rootOf(s.File.Path, among(s.Support))
		folder := path.Base(source.Folder) // such as src, which an alias stands for
		names := func(f submission.File) bool { return slices.Contains(unittest.WordsOf(string(f.Data)), folder) }
		if slices.ContainsFunc(s.Files(), names) {
			best.to = path.Join(best.to, folder)
		}
	}
	var moved, left []submission.File
	for _, f := range files {
		rest, isMoved := strings.CutPrefix(f.Path, best.from)
		switch {
		case !found && len(code) == 1 && len(wanted) == 1 && isCode(f.Path):
			f.Path, isMoved = renamed(f.Path, wanted[0]), true
		case isMoved:
			f.Path = path.Join(best.to, rest)
		}
		if isMoved {
			moved = append(moved, f)
		} else {
			left = append(left, f)
		}
	}
	left = slices.DeleteFunc(left, func(f submission.File) bool { return among(moved)(f.Path).Path != "" })
	teachers := s.Files()
	return slices.DeleteFunc(append(moved, left...), func(f submission.File) bool {
		return slices.ContainsFunc(teachers, func(own submission.File) bool { return standsIn(f.Path, own.Path) })
	})
}

// standsIn reports whether an import of the teacher's file could find the student's.
func standsIn(students, teachers string) bool {
	if !isCode(students) || !isCode(teachers) {
		return strings.EqualFold(students, teachers)
	}
	name := withoutExtension(students)
	return strings.EqualFold(name, withoutExtension(teachers)) || name+"/index" == withoutExtension(teachers)
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// renamed gives a lone file the name of the one module that the tests lack.
func renamed(file, wanted string) string {
	if isCode(wanted) && !slices.Contains(compiled, path.Ext(file)) {
		return wanted
	} else if isCode(wanted) {
		wanted = withoutExtension(wanted)
	}
	return wanted + path.Ext(file)
}

// wantedBy lists the paths that the teacher's files import and do not have.
func wantedBy(s *unittest.Suite) (wanted []string) {
	teachers := among(s.Files())
	for _, f := range s.Files() {
		for _, name := range importsOf(f) {
			target := path.Join(path.Dir(f.Path), name)
			isOwn := slices.ContainsFunc(candidates(target), func(each string) bool { return teachers(each).Path != "" })
			if strings.HasPrefix(name, ".") && !strings.HasPrefix(target, "..") && !isOwn && !slices.Contains(wanted, target) {
				wanted = append(wanted, target)
			}
		}
	}
	return wanted
}

// move takes one start of paths off, and puts another folder in its place.
type move struct{ from, to string }

// bestMove finds the move by which most imports find a file. Of equals, it takes the one that changes least.
func bestMove(wanted []string, files []submission.File) (best move, found bool) {
	votes := map[move]int{}
	var moves []move
	for _, target := range wanted {
		var seen []move
		for _, name := range candidates(target) {
			for _, f := range files {
				m, fits := moveBetween(f.Path, name)
				// Any folder may have an index, so it counts only with the folder's name.
				isStray := strings.HasPrefix(name, target+"/") && m.to == target && m.from != ""
				if fits && !isStray && !slices.Contains(seen, m) {
					seen = append(seen, m)
					votes[m]++
				}
			}
		}
		moves = append(moves, seen...)
	}
	for _, m := range moves {
		if !found || votes[m] > votes[best] || votes[m] == votes[best] && len(m.from+m.to) < len(best.from+best.to) {
			best, found = m, true
		}
	}
	return best, found
}

// moveBetween takes off the end that two paths share. Windows and macOS ignore the case of letters.
func moveBetween(file, target string) (m move, fits bool) {
	if !strings.EqualFold(path.Base(file), path.Base(target)) {
		return m, false
	}
	file, target = path.Dir(file), path.Dir(target)
	for file != "." && path.Base(file) == path.Base(target) {
		file, target = path.Dir(file), path.Dir(target)
	}
	if file != "." {
		m.from = file + "/"
	}
	if target != "." {
		m.to = target
	}
	return m, true
}
