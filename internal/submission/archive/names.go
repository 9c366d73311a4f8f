package archive

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"grader/internal/base/text"
)

// DecodeName returns a file's name as composed UTF-8. Archives do not say how their names are encoded.
func DecodeName(name string) string { return norm.NFC.String(text.GuessName(name)) }

// cleanName turns a stored name into a relative path. A name that leads outside is only decoded.
func cleanName(stored string) (name string, folder, inside bool) {
	name = strings.ReplaceAll(DecodeName(stored), `\`, "/")
	if name == "/" { // some cloud drives give the top folder this name
		return ".", true, true
	}
	drive := len(name) > 2 && name[1:3] == ":/"
	if drive || path.IsAbs(name) || strings.ContainsRune(name, 0) || slices.Contains(strings.Split(name, "/"), "..") {
		return name, false, false
	}
	cleaned := path.Clean(name)
	return cleaned, cleaned == "." || strings.HasSuffix(name, "/"), true
}
