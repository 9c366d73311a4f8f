// Package page writes report.html: one file that needs no network, for staff.
//
// The page is a fixed shell, style and script, and data. Text from students is
// only ever in the data, and the script only ever makes text nodes of it. A
// Content-Security-Policy enforces both.
package page

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/similar"
)

//go:embed assets
var assets embed.FS

// limits keep the page quick to open.
type limits struct {
	details int // bytes of the page; past them a failure keeps only its message
	source  int // bytes of the students' files, before they are packed

	students int // in a section, about
}

var pageLimits = limits{details: 64 << 20, source: 32 << 20, students: 256}

// The scripts are joined in this order. One may call any function, but at its top level it may read only the values of those before it.
var (
	styles  = []string{"page.css", "grid.css", "detail.css", "source.css", "marking.css", "similar.css"}
	scripts = []string{"base.js", "address.js", "filters.js", "search.js", "overview.js", "failures.js", "cells.js", "drafts.js", "marks.js",
		"remarks.js", "marksfile.js", "remarkform.js", "remarking.js", "marking.js", "grid.js", "gridhead.js", "diff.js", "source.js",
		"detail.js", "outline.js", "panel.js", "sides.js", "similar.js", "main.js"}
)

// Write writes the page. The same class always gives the same bytes. alike may be nil.
func Write(w io.Writer, class *results.Class, roll Roll, alike similar.Report) error {
	return write(w, class, roll, alike, pageLimits)
}

func write(w io.Writer, class *results.Class, roll Roll, alike similar.Report, most limits) (err error) {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	script := writeShell(out, class.Title+": class report", "body.html", styles, scripts)
	sections := divide(roll.IDs, most)
	details := sections[0].newPool(out) // it stays open for the similar work
	rows := make([]json.RawMessage, len(roll.IDs))
	for i, s := range sections {
		var own []json.RawMessage
		if i == 0 {
			own, err = s.rows(class, roll, details)
		} else {
			own, err = s.writeWhole(out, class, roll)
		}
		if err != nil {
			return err
		}
		for k, row := range own {
			rows[s.places[k]] = row
		}
	}
	summary := *class
	summary.Similar = nil // of its sources, the page needs only those in a pair
	return writeEnd(out, details, map[string]any{"summary": summary, "students": rows, "similar": addSimilar(alike, details)}, script)
}

// writeShell writes a page as far as its data, and returns the script that its policy allows.
func writeShell(out *bufio.Writer, title, body string, styles, scripts []string) (script string) {
	style := asset(styles...)
	script = "'use strict';\n" + asset(scripts...)
	fmt.Fprintf(out, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; style-src %s; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
</head>
<body>
%s`, allow(script), allow(style), html.EscapeString(text.OneLine(title)), style, asset(body))
	return script
}

func writeEnd(out *bufio.Writer, details *pool, data map[string]any, script string) error {
	if err := details.close(); err != nil {
		return err
	}
	// The encoder escapes "<", so nothing in the data can end its element.
	fmt.Fprint(out, `<script type="application/json" id="data">`)
	if err := json.NewEncoder(out).Encode(data); err != nil {
		return err
	}
	fmt.Fprintf(out, "</script>\n<script>%s</script>\n</body>\n</html>\n", script)
	return out.Flush()
}

// asset joins embedded files. Line ends are made LF, as a browser does before it checks their hash.
func asset(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		data, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err) // a misspelt name
		}
		joined.Write(text.LF(data))
	}
	return joined.String()
}

// allow names one inline script or style in a Content-Security-Policy.
func allow(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
