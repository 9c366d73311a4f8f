package export

import (
	"archive/zip"
	"context"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"grader/cases"
	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/explain/hint"
	"grader/problems"
)

// Of the 768 MB in Gradescope's default container, a program can count on this much.
const gradescopeMemory = 576 << 20

// Gradescope writes an autograder zip. Its cases are stored, so that the container spends no time on making them.
func Gradescope(ctx context.Context, work *assignment.Work, budget time.Duration, options Options) error {
	target, err := checkZip(options.Out, work.Name)
	if err != nil {
		return err
	}
	binary, err := platformBinary(options.Binary)
	if err != nil {
		return err
	}
	files := map[string][]byte{"grader": binary, "toolchains.sh": toolchainScript()}
	languageFlag, err := addLanguageFile(files, "languages.yaml", options)
	if err != nil {
		return err
	}
	languages := allNeeded(ctx, work, judgePaths)
	files["setup.sh"] = fill("setup.sh", "@LANGUAGES@", toolchainArguments(languages, options)+needsArguments(work),
		"@SETUP@", ifSetup(work, "./grader setup problem"+languageFlag+"\n"),
		"@FLAGS@", " --warm "+text.ShellQuote(strings.Join(languages, ","))+languageFlag)
	files["run_autograder"] = fill("run_autograder", "@BUDGET@", budget.String(), "@FLAGS@", languageFlag)
	return withDraft(func(d draft) error {
		err := d.addWork(work, "problem", options, func(suite *cases.Suite, dir string, options Options) (float64, error) {
			return 1, d.addFullCopy(ctx, suite, dir, options)
		})
		if err != nil {
			return err
		}
		if err := errors.Join(d.add(files), os.Chmod(d.path("grader"), 0o755)); err != nil {
			return err
		}
		return d.zipTo(target)
	})
}

// addFullCopy writes a problem with all its cases, and its hints.
func (d draft) addFullCopy(ctx context.Context, suite *cases.Suite, dir string, options Options) error {
	p, err := standalone(ctx, suite, options)
	if err != nil {
		return err
	}
	p.Statement, p.Spec = "", "problem.yaml"
	files := map[string][]byte{}
	if hint.Offered(suite.Problem) {
		p.Submissions = slices.DeleteFunc(slices.Clone(suite.Problem.Submissions), func(s problems.Submission) bool { return s.Hint == "" })
		if record, err := fs.ReadFile(p.FS, hint.File(suite.Problem)); err == nil {
			files[dir+"/"+hint.File(p)] = record
		}
	}
	memory := p.Limits.Memory
	for _, l := range p.Languages {
		memory = max(memory, l.Limits.Memory)
	}
	if memory > gradescopeMemory {
		options.Tell("warning: the memory limit of %s does not fit Gradescope's default container of 768 MB; "+
			"choose a larger one in the assignment's settings", text.Size(memory))
	}
	if err := checkSolvable(ctx, suite, p); err != nil {
		return err
	}
	if _, err := writeConcrete(ctx, suite, p, d.path(dir)); err != nil {
		return err
	}
	return d.add(files)
}

// checkZip returns the file to write, unless it holds anything but an unchanged export.
func checkZip(out, name string) (string, error) {
	if err := atomicfile.Check(out); err != nil {
		return "", refuse("%w; --out names the zip file, as in %s.zip", err, slug(name))
	}
	target := atomicfile.Target(out)
	if target == "" {
		return "", refuse("%s is not a regular file", out)
	}
	if _, err := os.Stat(target); errors.Is(err, fs.ErrNotExist) {
		return target, nil
	}
	earlier, err := zip.OpenReader(target)
	if err != nil {
		return "", notOurs(out)
	}
	defer earlier.Close() //nolint:errcheck // only read
	var headers []*zip.FileHeader
	for _, f := range earlier.File {
		headers = append(headers, &f.FileHeader)
	}
	if earlier.Comment != seal(headers) {
		return "", notOurs(out)
	}
	return target, nil
}

// seal is the comment of a zip that is as an export left it.
func seal(headers []*zip.FileHeader) string {
	var parts []any
	for _, h := range headers {
		parts = append(parts, h.Name, h.CRC32)
	}
	return "exported by grader " + digest.Of(parts...)
}

func (d draft) zipTo(target string) error {
	pending, err := renameio.NewPendingFile(target, renameio.WithTempDir(filepath.Dir(target)), renameio.WithPermissions(0o600))
	if err != nil {
		return err
	}
	defer pending.Cleanup() //nolint:errcheck // does nothing once the file is in place
	w := zip.NewWriter(pending)
	var headers []*zip.FileHeader
	err = fs.WalkDir(os.DirFS(string(d)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		header, err := d.zipFile(w, name)
		headers = append(headers, header)
		return err
	})
	if err != nil {
		return err
	}
	if err := errors.Join(w.SetComment(seal(headers)), w.Close()); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

// zipFile returns a header with the file's name and checksum.
func (d draft) zipFile(w *zip.Writer, name string) (*zip.FileHeader, error) {
	info, data, err := d.read(name)
	if err != nil {
		return nil, err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	header.SetMode(info.Mode())
	to, err := w.CreateHeader(header)
	if err != nil {
		return nil, err
	}
	_, err = to.Write(data)
	return &zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(data)}, err
}
