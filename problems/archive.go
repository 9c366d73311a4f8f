package problems

import (
	"errors"
	"path"
	"slices"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/submission/archive"
)

const largestUnpacked = 16 << 30

func openArchive(file, shown string) (*Problem, error) {
	z, err := archive.OpenZip(file, largestUnpacked)
	if err != nil {
		return nil, archiveError(shown, err)
	}
	f := &folder{fsys: z, name: fspath.Stem(shown), shown: shown}
	// Archivers wrap the files in their folder.
	for top := f.list("."); len(top) == 1 && f.mayWrap(top[0]) && z.Enter(top[0]); top = f.list(".") {
		f.name, f.shown = top[0], f.show(top[0])
	}
	p, err := f.load()
	if err != nil {
		_ = z.Close()
		return nil, err
	}
	p.Path, p.closer = file, z
	return p, nil
}

func (f *folder) mayWrap(dir string) bool {
	return f.isDir(dir) && dir != "data" && !slices.Contains(plainFolders, dir)
}

func archiveError(shown string, err error) error {
	const unpack = "unpack it, and give the folder"
	switch entry, ok := errors.AsType[*archive.EntryError](err); {
	case !ok:
		return &yamlfile.Error{File: shown, Msg: yamlfile.Cause(err), Hint: "the archive may be cut short, or not a zip"}
	case errors.Is(entry.Err, archive.ErrTooLarge):
		return &yamlfile.Error{File: path.Clean(shown), Msg: "holds more than " + text.Size(largestUnpacked), Hint: unpack}
	case errors.Is(entry.Err, archive.ErrEncrypted):
		return &yamlfile.Error{File: path.Clean(shown), Msg: "is encrypted", Hint: unpack}
	case errors.Is(entry.Err, archive.ErrEscapes):
		return &yamlfile.Error{File: path.Clean(shown), Msg: "holds " + yamlfile.Quote(entry.Name) + ", which is outside it",
			Hint: "make the archive again"}
	default:
		return &yamlfile.Error{File: path.Join(shown, entry.Name), Msg: yamlfile.Cause(entry.Err)}
	}
}
