package class

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/class/outdir"
	"grader/internal/platform/intake"
	"grader/internal/submission/archive"
)

// openDownload lists the class, without the staff's own files that lie among the students'.
func (r *run) openDownload() (*intake.Class, error) {
	root, out := realPath(r.Class), realPath(r.Folder)
	if root == out || inside(filepath.Join(out, outdir.Feedback), root) != nil {
		return nil, fmt.Errorf("the reports would go among the submissions in %s; give --out a folder of its own", r.Class)
	}
	if entries, _ := os.ReadDir(out); inside(root, out) != nil && len(entries) > 0 && !outdir.IsOutput(out) && !holdsOnlyOutputs(out) {
		return nil, fmt.Errorf("%s is in the class's folder and may be a student's; give --out a new folder", r.Folder)
	}
	download, err := intake.Open(r.Class, r.assignment.Patterns()...)
	if err != nil {
		return nil, err
	}
	if err := r.dropStaffFiles(download, root, out); err != nil {
		_ = download.Close()
		return nil, err
	}
	r.class.Inputs.Collection = download.Version
	return download, nil
}

// dropStaffFiles removes the roster, the problems and earlier reports from what intake took for submissions.
func (r *run) dropStaffFiles(download *intake.Class, root, out string) error {
	own := slices.Concat([]string{r.Folder, r.Roster, r.Decisions, r.assignment.Path}, r.Marks, r.Comparing.Starter, r.Comparing.Known)
	for _, part := range r.assignment.Parts {
		own = append(own, part.Problem.Path)
	}
	entries, _ := os.ReadDir(root) // none, for an archive
	for _, entry := range entries {
		if path := filepath.Join(root, entry.Name()); entry.IsDir() && holdsOnlyOutputs(path) {
			own = append(own, path)
		}
	}
	ours := map[string]bool{}
	for _, path := range own {
		if steps := inside(root, realPath(path)); path != "" && len(steps) > 0 {
			ours[text.OneLine(archive.DecodeName(steps[len(steps)-1]))] = true
		}
	}
	for _, entry := range entries { // a student's file may share its stem with one of those folders
		if stem := fspath.Stem(entry.Name()); !entry.IsDir() && !ours[entry.Name()] && ours[stem] {
			return fmt.Errorf("%s in %s could not be told from the folder %s beside it; rename one", entry.Name(), r.Class, stem)
		}
	}
	before := len(download.Submissions) + len(download.Strays)
	if download.Layout.IsIndex == nil { // or IDs are not the names of entries
		download.Submissions = slices.DeleteFunc(download.Submissions, func(s *intake.Submission) bool { return ours[s.ID] })
	}
	download.Strays = slices.DeleteFunc(download.Strays, func(s intake.Stray) bool { return ours[s.Name] })

	steps := inside(root, out)
	for _, s := range download.Submissions {
		if len(steps) > 1 && slices.Contains(steps[:len(steps)-1], s.ID) {
			return fmt.Errorf("%s is inside the submission %s; choose another --out", r.Folder, s.ID)
		}
	}
	// Without the staff's files beside it, intake would have taken a lone folder or archive for the whole class.
	if len(download.Submissions) == 1 && download.Layout.ID == intake.Plain && before > 1+len(download.Strays) {
		for _, entry := range entries {
			if entry.Name() == download.Submissions[0].ID && entry.IsDir() || archive.Named(entry.Name()) && !ours[entry.Name()] {
				return fmt.Errorf("%s could be one student's or the whole class's; name it as the class, or keep only submissions in %s",
					filepath.Join(r.Class, entry.Name()), r.Class)
			}
		}
	}
	return nil
}

// holdsOnlyOutputs recognises an output folder, and a folder of them such as shards have.
func holdsOnlyOutputs(folder string) bool {
	if outdir.IsOutput(folder) {
		return true
	}
	entries, _ := os.ReadDir(folder)
	return len(entries) > 0 && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return !entry.IsDir() || !outdir.IsOutput(filepath.Join(folder, entry.Name()))
	})
}

// realPath is absolute and free of links, as far as the path exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

// inside returns the names that lead from a folder to a path, or nil when the path is elsewhere.
func inside(folder, path string) []string {
	switch relative, err := filepath.Rel(folder, path); {
	case err != nil || !filepath.IsLocal(relative):
		return nil
	case relative == ".":
		return []string{}
	default:
		return strings.Split(relative, string(filepath.Separator))
	}
}
