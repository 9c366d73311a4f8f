package pyfork

import (
	"strings"
	"testing"
)

func TestAdmit(t *testing.T) {
	const refused = "refused"
	for code, want := range map[string]string{
		"print(input())": "",
		"import sys, math\nfrom collections import (deque,\nCounter)\nsys.exit()":     "sys math collections",
		"import os.path; from sys import stdin\nos.read(0, 9)":                        "os sys",
		"def f():\n    import re\ntry: import json\nexcept: pass":                     "",
		"import helper\nfrom . import helper\nfrom package.part import x":             "",
		"# import socket\nid = 'os.fork id(x)'\nprint(row.id, id)":                    "",
		"seen = {(1, 2)} | set()":                                                     "",
		"class A: pass\nd = {A(): lambda: 1}\ne = {}":                                 "",
		"def f(x): pass\ng = lambda: f(1)\nsorted(set(map(f, g())), key=lambda x: x)": "",
		"from functools import cache\n@cache\ndef f(): return {1}":                    "functools",
		"def f(): pass\nsteps = [f, lambda: 1]":                                       "",

		"def f(): pass\nset().add(f)": refused, "def f():\n    def g(): pass\n    return g\n{f()}": refused,
		"def keep(f): s.add(f)\ns = set()\n@keep\ndef g(): pass": refused, "set([lambda: 1])": refused, "f = lambda: 1\n{f, 1}": refused,
		"{float('NaN'), 1}": refused, "A = type('A', (), {})\n{A()}": refused, "class A: pass\nb & x.a.keys()": refused,
		"object().__hash__()": refused,
		"import numpy":        refused, "def f():\n    import socket": refused, "import main": refused,
		"import os\nos.getpid()": refused, "from os import fork": refused, "from sys import *": refused,
		"import os as o": refused, "import sys\ns = sys": refused, "import sys\nprint(len(sys.modules))": refused,
		"print(id([]))": refused, "sorted(x, key=id)": refused, `print(f"it's {id(x)}")`: refused,
		"class A:\n    def __del__(self): pass": refused, "import time\ntime.process_time()": refused,
		"class A: pass\nset([A()])": refused, "x = {object() for _ in y}": refused, "class A: pass\na.keys() & b": refused,
		"def f(): pass\nfor g in {f, print}: g()": refused, "import collections\ncollections.abc.Set": refused,
	} {
		preload, _, err := Admit(map[string][]byte{"main.py": []byte(code), "helper.py": nil, "package/part.py": nil})
		got := strings.Join(preload, " ")
		if err != nil {
			got = refused
		}
		if got != want {
			t.Errorf("%q: got %q (%v), want %q", code, got, err, want)
		}
	}
}
