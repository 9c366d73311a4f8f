package pyfork

import (
	"slices"
	"strings"
	"testing"
)

func TestAdmit(t *testing.T) {
	const refused, unsure = "refused", "unsure"
	for code, want := range map[string]string{
		"print(input())": "",
		"import sys, math\nfrom collections import (deque,\nCounter)\nsys.exit()": "collections math sys",
		"import os.path; from sys import stdin\nos.read(0, 9)":                    "os sys",
		"def f():\n    import re\ntry: import json\nexcept: pass":                 "",
		"import helper\nfrom . import helper\nfrom package.part import x":         "",
		"# import socket\nid = 'os.fork id(x)'\nprint(row.id, id)":                "",
		"class A: pass\nd = {A(): lambda: 1}\ne = {}":                             "",
		"def f(): pass\nsteps = [f, lambda: 1]":                                   "",
		"import os\nos.environ['A'] = 'b'\nimport pandas":                         "",
		"import logging, numpy.linalg as l, pandas\nq.empty() or table.empty":     "logging +numpy.linalg +pandas",

		"import scipy": "+scipy unsure", "def f():\n    import socket": unsure, "os.getpid()": unsure, "len(sys.modules)": unsure,
		"time.process_time()": unsure, "collections.abc.Set": unsure, "seen = {(1, 2)} | set()": unsure,
		"def f(x): pass\ng = lambda: f(1)\nsorted(set(map(f, g())), key=lambda x: x)": unsure,
		"@cache\ndef f(): return {1}":                      unsure,
		"@dataclass(frozen=True)\nclass A: n: int\n{A(1)}": unsure, "class A(NamedTuple): n: int\n{A(1)}": unsure,
		"class A:\n    def __eq__(self, other): pass\nset()": unsure,

		"def f(): pass\nset().add(f)": refused, "def f():\n    def g(): pass\n    return g\n{f()}": refused,
		"def keep(f): s.add(f)\ns = set()\n@keep\ndef g(): pass": refused, "set([lambda: 1])": refused, "f = lambda: 1\n{f, 1}": refused,
		"{float('NaN'), 1}": refused, "A = type('A', (), {})\n{A()}": refused, "class A: pass\nb & x.a.keys()": refused,
		"object().__hash__()": refused, "np.empty(3)": refused,
		"@dataclass(eq=False)\nclass A: n: int\n{A(1)}": refused, "@dataclass\nclass A: pass\nclass B: pass\n{B()}": refused,
		"class A:\n    def __eq__(self, other): pass\n    __hash__ = object.__hash__\nset()": refused,
		"print(id([]))": refused, "sorted(x, key=id)": refused, `print(f"it's {id(x)}")`: refused,
		"class A:\n    def __del__(self): pass": refused,
		"class A: pass\nset([A()])":             refused, "x = {object() for _ in y}": refused, "class A: pass\na.keys() & b": refused,
		"def f(): pass\nfor g in {f, print}: g()": refused,
	} {
		files := map[string][]byte{"main.py": []byte(code), "helper.py": nil, "package/part.py": nil}
		needs, err := Admit(files, func(string) bool { return false })
		words := slices.Clone(needs.Light)
		for _, module := range needs.Heavy {
			words = append(words, "+"+module)
		}
		if needs.Unsure {
			words = append(words, unsure)
		}
		if err != nil {
			words = []string{refused}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q: got %q (%v), want %q", code, got, err, want)
		}
	}
}
