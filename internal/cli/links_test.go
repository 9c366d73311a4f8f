package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)\s]+))?\)`) // one with a colon leaves the repository
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor     = regexp.MustCompile(`[^\w -]`)
)

func prose(t *testing.T, page string) string {
	t.Helper()
	data, err := os.ReadFile(page)
	testkit.Must(t, err)
	return fencedBlock.ReplaceAllString(string(data), "")
}

func hasAnchor(page, anchor string) bool {
	for _, heading := range markdownHeading.FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("../../docs/*.md")
	testkit.Must(t, err)
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		for _, link := range markdownLink.FindAllStringSubmatch(prose(t, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !hasAnchor(prose(t, target), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}
