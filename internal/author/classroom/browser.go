package classroom

import (
	"fmt"
	"slices"

	"grader/internal/base/text"
	"grader/internal/judge/unittest"
)

// browserDriver matches the packages and commands that fetch a browser of their own, and open pages in it.
var browserDriver = text.Pattern(`^(@?playwright|puppeteer|cypress|selenium|org\.openqa\.selenium)\b`)

// checkBrowser refuses a test that drives a browser, by its command or by the files that it runs. Everyone would fail it.
func (c *converter) checkBrowser(t *test, chosen []selection) error {
	var names []string
	all, _ := calls(t.run) // its conversion reports it
	for _, s := range all {
		words := texts(s.command())
		if script, _ := calls(c.repository.npmScript(".", words)); len(script) > 0 {
			words = texts(script[len(script)-1].command())
		}
		if words[0] == "npx" && len(words) > 1 {
			words = words[1:]
		}
		names = append(names, words[0])
	}
	for _, s := range chosen {
		names = append(names, unittest.ImportsOf(unittest.LanguageOf(s.file), c.repository.text(s.file))...)
	}
	if i := slices.IndexFunc(names, browserDriver().MatchString); i >= 0 {
		return fmt.Errorf("it drives a browser with %s, and the sandbox has none", names[i])
	}
	return nil
}
