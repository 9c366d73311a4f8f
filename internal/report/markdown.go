package report

import (
	"fmt"
	"strings"

	"grader/internal/base/text"
)

const markdownGroups = 100

func (v *view) markdown() []byte {
	var out strings.Builder
	out.WriteString(v.markdownHeadline())
	if len(v.Parts) > 0 {
		v.markdownParts(&out)
	} else {
		v.markdownBody(&out)
	}
	return []byte(out.String())
}

func (v *view) markdownBody(out *strings.Builder) {
	if groups := v.chosenGroups(); v.all.ran() > 0 {
		out.WriteString("\n| Group | Verdict | Cases | Points | |\n|---|---|--:|--:|---|\n")
		for _, g := range groups[:min(len(groups), markdownGroups)] {
			fmt.Fprintf(out, "| %s | %s | %s | %s | %s |\n",
				escapeMarkdown(g.label()), g.verdict(), g.progress(), fraction(g.Score, g.MaxScore), escapeMarkdown(g.remark()))
		}
		if len(groups) > markdownGroups {
			fmt.Fprintf(out, "| … and %d more | | | | |\n", len(groups)-markdownGroups)
		}
	}
	for _, line := range v.advice() {
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(line))
	}
	if log := v.plain((*page).build); log != "" {
		out.WriteString("\n" + fenced(log))
	}
	shown, hidden := v.split(v.all.failures)
	if len(hidden) > 0 {
		fmt.Fprintf(out, "\n%s\n", escapeMarkdown(hiddenFailures(hidden)))
	}
	if len(shown) > 0 {
		out.WriteString("\n### Failures\n\n" + fenced(v.plain(func(p *page) { p.failures(shown) })))
	}
}

func (v *view) markdownHeadline() string {
	headline := fmt.Sprintf("## %s\n\n**%s**\n", escapeMarkdown(v.title()), v.outcome())
	for _, line := range v.caveats() {
		headline += "\n" + line + "\n"
	}
	return headline
}

// escapeMarkdown makes one line of literal text, fit for a table cell too.
func escapeMarkdown(s string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(s, "\n", " ") {
		if strings.ContainsRune("\\`*_[]<>|&~#$!@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return strings.NewReplacer("://", `\://`, "www.", `www\.`).Replace(out.String()) // or an address becomes a link
}

// MarkdownOf shows plain text as it is. Each line becomes a paragraph, and indented lines become a block.
func MarkdownOf(plain string) string {
	var out strings.Builder
	var block []string
	endBlock := func() {
		if body := strings.Trim(strings.Join(block, "\n"), "\n"); body != "" {
			out.WriteString("\n" + fenced(body))
		}
		block = nil
	}
	for line := range strings.SplitSeq(plain, "\n") {
		if line == "" || line[0] == ' ' {
			block = append(block, wrap(strings.TrimPrefix(line, "  "))...)
			continue
		}
		endBlock()
		fmt.Fprintf(&out, "\n%s\n", blockMark().ReplaceAllString(escapeMarkdown(line), `$1\$2`))
	}
	endBlock()
	return out.String() + "\n"
}

// blockMark finds what would make a paragraph a list or a rule.
var blockMark = text.Pattern(`^(\d*)([-+.)])`)

// wrap breaks a long line between words, as a block does not do that itself.
func wrap(line string) (lines []string) {
	const width = 100 // bytes
	for len(line) > width {
		at := strings.LastIndexByte(line[:width], ' ')
		if at < width/2 {
			break
		}
		lines, line = append(lines, line[:at]), line[at+1:]
	}
	return append(lines, line)
}

// fenced quotes s between more backticks than it has in a row.
func fenced(s string) string {
	fence := "```"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return fence + "text\n" + s + "\n" + fence + "\n"
}
