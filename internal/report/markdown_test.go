package report

import (
	"strings"
	"testing"
)

func TestPlainTextStaysTextInMarkdown(t *testing.T) {
	sixty := strings.Repeat("a", 60)
	for plain, want := range map[string]string{
		"# <b>@all</b>\n":                   `\# \<b\>\@all\</b\>`,
		"1. a\n---\n":                       "1\\. a\n\n\\---",
		"see https://a.b or www.a.b\n":      `see https\://a.b or www\.a.b`,
		"Comment:\n  ```\n\n    *x*\n\nEnd": "Comment:\n\n````text\n```\n\n  *x*\n````\n\nEnd",
		"  " + sixty + " " + sixty:          "```text\n" + sixty + "\n" + sixty + "\n```",
	} {
		if got := strings.TrimSpace(MarkdownOf(plain)); got != want {
			t.Errorf("%q became %q, want %q", plain, got, want)
		}
	}
}
