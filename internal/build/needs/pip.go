package needs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/text"
)

// sitePackages is laid out as in an installation of Python, where test frameworks are looked for.
const sitePackages = "lib/python3/site-packages"

var pip = &Tool{
	Name:      "pip",
	Example:   "pandas==2.2.3",
	For:       "python3",
	isFile:    func(word string) bool { return slices.Contains([]string{".txt", ".in", ".toml"}, path.Ext(word)) },
	isPackage: func(word string) bool { return requirement().MatchString(word) && !isPipArchive(word) },
	local:     pipPaths,
	install:   installPip,
	offer: func(m *Met, dir string, _ []string) {
		packages := filepath.Join(dir, sitePackages)
		m.paths = append(m.paths, searchPath{"PYTHONPATH", packages}, searchPath{"PATH", packages + "/bin"})
	},
}

var (
	requirement = text.Pattern(`^[A-Za-z0-9][\w.-]*(\[[\w,-]+\])?( ?[<>=!~][\w.*+<>=!~, ]+)?$`)
	hashComment = text.Pattern(`(?m)(^|\s)#.*$`)
	pipOption   = text.Pattern(`^(-[rcfe]|--requirement|--constraint|--find-links|--editable)[ \t=]*(.+)$`)
	pipExtras   = text.Pattern(`\s*(\[[\w, -]*\])?\s*(;.*|--hash.*)?$`)
)

func isPipArchive(word string) bool {
	return slices.Contains([]string{".whl", ".gz", ".zip"}, path.Ext(word))
}

func pipPaths(_ fs.FS, file string, data []byte) (named []reference, err error) {
	if path.Ext(file) == ".toml" {
		return nil, errors.New("pip reads a requirements file; list the packages in one, or as in pip: [pandas]")
	}
	joined := strings.ReplaceAll(hashComment().ReplaceAllString(string(data), ""), "\\\n", " ")
	for line := range strings.Lines(joined) {
		line, option := strings.TrimSpace(line), ""
		if m := pipOption().FindStringSubmatch(line); m != nil {
			option, line = m[1], m[2]
		}
		word := strings.Trim(pipExtras().ReplaceAllString(line, ""), `"'`)
		looksLocal := option != "" || strings.HasPrefix(word, ".") || strings.Contains(word, "/") || isPipArchive(word)
		switch {
		case option == "-e" || option == "--editable":
			return nil, fmt.Errorf("%q cannot be installed as editable; remove %s", word, option)
		case looksLocal && !strings.Contains(word, ":") && !strings.HasPrefix(word, "-") && !path.IsAbs(word):
			named = append(named, reference{path: word, follow: slices.Contains([]string{"-r", "-c", "--requirement", "--constraint"}, option)})
		}
	}
	return named, nil
}

func installPip(ctx context.Context, j job) error {
	file := "requirements.txt"
	if len(j.Files) > 0 {
		file = path.Base(j.Files[0])
	} else if err := write(filepath.Join(j.dir, file), []byte(strings.Join(j.Packages, "\n"))); err != nil {
		return err
	}
	// -I keeps a local package from standing in for pip.
	return j.run(ctx, j.Runtime.Path, "-I", "-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check", "--no-user",
		"--target", filepath.Join(j.target, sitePackages), "--requirement", "./"+file)
}
