package googletest

import (
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

func findGoogleTest(src string) (tests []unittest.Test) {
	code := unittest.Tokenize("cpp", src)
	for i := range code {
		suite, name := code.Get(i+2).Text, code.Get(i+4).Text
		if isGoogleTest(code, i) && !strings.HasPrefix(suite, "DISABLED_") && !strings.HasPrefix(name, "DISABLED_") {
			tests = append(tests, unittest.NewTest(suite+".", name))
		}
	}
	return tests
}

func isGoogleTest(code syntax.Tokens, i int) bool {
	return code.Get(i).Is("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "GTEST_TEST") &&
		code.Are(i+1, "(") && code.Are(i+3, ",") && code.Are(i+5, ")")
}

// macroNames names what one of the framework's macros declares. Its name is at i.
func macroNames(code syntax.Tokens, i int) []string {
	switch {
	case isGoogleTest(code, i):
		return []string{code[i+2].Text + "." + code[i+4].Text}
	case strings.HasPrefix(code.Get(i).Text, "INSTANTIATE_") && code.Are(i+3, ","): // its values go with its suite
		return []string{code.Get(i + 4).Text}
	}
	return nil
}
