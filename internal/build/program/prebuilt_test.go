package program

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyHeadersThatAllFilesStartWithArePrecompiled(t *testing.T) {
	need(t, "cpp")
	const main = "int main() {}\n"
	includes := func(headers string) string {
		return "#include <" + strings.ReplaceAll(headers, " ", ">\n#include <") + ">\n"
	}
	for want, files := range map[string]tree{
		"iostream algorithm vector": {"a.cpp": includes("vector string iostream algorithm") + main},
		"bits/stdc++.h":             {"a.cpp": includes("vector bits/stdc++.h") + main},
		"map":                       {"a.cpp": includes("map") + "#define int long\n" + includes("set") + main},
		"cmath":                     {"a.cpp": includes("cmath set") + main, "b.cpp": includes("map cmath") + "int f() { return 1; }\n"},
		"set":                       {"a.cpp": includes("set mine.h vector") + main, "mine.h": "#define _GLIBCXX_DEBUG\n"},
		"":                          {"a.cpp": includes("cstdio") + main},
	} {
		plans, err := shared.Plan(t.Context(), files.source(t), Settings{})
		if must(t, err); plans[0].Header != want {
			t.Errorf("got %q, want %q", plans[0].Header, want)
		}
	}
}

func TestASetOfHeadersIsPrecompiledOnceItPays(t *testing.T) {
	need(t, "cpp")
	if testing.Short() {
		t.Skip("slow")
	}
	h := openHost(t, t.TempDir(), "cpp: {flags: [-H, -std=gnu++98]}") // -H lists the headers that are read
	if tool, err := h.toolchain(t.Context(), h.languages.byID("cpp")); err != nil || strings.Contains(tool.Banner, "clang") {
		t.Skip("the listing is GCC's")
	}
	for i := range 8 {
		// The name map is free only as long as that header is not added.
		p := build(t, h, tree{"a.cpp": fmt.Sprintf("#include <vector>\n#include <iostream>\nusing namespace std;\nint map = %d;\nint main() { cout << map; }", i)})
		wantOutput(t, p, "", fmt.Sprint(i))
		if some, all := strings.Contains(p.Log, "! precompiled.h.gch"), !strings.Contains(p.Log, "stl_vector.h"); some != (i >= 1) || all != (i >= 7) {
			t.Errorf("build %d has some headers precompiled: %v; all: %v", i, some, all)
		}
	}
}
