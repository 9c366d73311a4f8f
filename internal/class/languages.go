package class

import (
	"grader/internal/class/outdir"
	"grader/internal/class/results"
)

// checkLanguagesGiven stops a regrade under other compilers or flags, unless that is plainly meant.
func (r *run) checkLanguagesGiven(dir *outdir.Dir) error {
	file := r.judges[0].suite.Host.Course
	r.class.Inputs.Languages = file.Digest()
	earlier, _, err := results.Read(dir.Path(outdir.Results))
	switch {
	case err != nil || earlier.Inputs.Languages == "":
	case file.Name == "":
		return inputf("the grades in %s follow a language file; give it again with --languages, or an empty file to drop it", r.Folder)
	case file.Digest() != "" && file.Digest() != earlier.Inputs.Languages && !r.Fresh:
		return inputf("the grades in %s follow another language file than %s; give that one with --languages, or add --fresh to judge everyone under this one", r.Folder, file.Name)
	}
	return nil
}
