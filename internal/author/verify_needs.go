package author

import (
	"context"
	"strings"

	"grader/internal/base/text"
	"grader/internal/build/dpkg"
)

// needs names the packages that the problem asks for, and reports whether they are here.
func (v *verifier) needs(ctx context.Context) (met bool) {
	var names []string
	if apt := v.Problem.Needs.Apt; len(apt) > 0 {
		names = append(names, "apt: "+strings.Join(apt, ", "))
		if !dpkg.Here() {
			names[0] += " (not checked, as this system has no apt)"
		}
	}
	for _, n := range v.Problem.Needs.Setup {
		what := strings.Join(n.Packages, ", ")
		if len(n.Files) > 0 {
			what = n.Files[0].File
		}
		names = append(names, n.Tool+": "+text.Visible(what))
	}
	if len(names) == 0 {
		return true
	}
	var missing *Finding
	if _, err := v.Host.Needs(ctx); err != nil {
		missing = &Finding{Status: Broken, Message: text.Visible(err.Error())}
	}
	summary := strings.Join(names, "; ")
	v.report.add("needs", summary, summary, missing)
	return missing == nil
}
