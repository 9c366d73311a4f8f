package classroom

import (
	"cmp"
	"os"
	"path"
	"path/filepath"

	"grader/internal/judge/unittest"
)

// This file readies a file of tests that the starter code shares, or cannot load.

func (c *converter) support(s selection) unittest.Support {
	return unittest.Named(cmp.Or(s.framework, c.repository.framework(s.file))).Support()
}

// ownFile returns the file that has the teacher's tests. Those within a file of the student's are copied to a new one.
func (c *converter) ownFile(s selection) (string, error) {
	apart := c.support(s).Apart
	if apart == nil || c.isTeachers(s.file) {
		return s.file, nil
	}
	tests, found := apart(unittest.Project{FS: c.repository}.Read(s.file), !c.repository.grades(s.file))
	if !found {
		return s.file, nil
	}
	extension := path.Ext(s.file)
	file := path.Join(path.Dir(s.file), "test_"+path.Base(withoutExtension(s.file)))
	file = unused(file, func(name string) bool { return c.repository.has(name + extension) }) + extension
	if c.isNew("apart " + file) {
		c.note("the tests in %s are copied to %s, which takes all other names from the student's file", s.file, file)
	}
	return file, os.WriteFile(filepath.Join(c.stage, file), tests, 0o666)
}

// completeStarter adds an empty file for each module that some tests import and students must create, so that the tests load.
func (c *converter) completeStarter(s selection) error {
	lacks, starter := c.support(s).Lacks, filepath.Join(c.stage, starterCopy)
	if lacks == nil {
		return nil
	}
	project := unittest.Project{FS: os.DirFS(starter)}
	for _, name := range lacks(project, unittest.Project{FS: c.repository}.Read(s.file)) {
		file := filepath.Join(starter, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, nil, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
