// Package plain holds the languages that are only data: a YAML file each. They run whole programs, and have no calls, rules or advice.
package plain

import (
	"embed"

	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/lang"
	"grader/internal/lang/javascript"
)

//go:embed *.yaml
var files embed.FS

// The languages, which package builtin lists.
var (
	TypeScript = onNode(script("typescript", program.Installer{Check: "node --version && esbuild --version", Script: installTypeScript}))
	R          = script("r", debian("Rscript --version", "r-base-core"))
	SQL        = helper(script("sql", debian("sqlite3 --version", "sqlite3")))

	CSharp  = compiled("csharp", `\bMain\s*\(`, program.Installer{Check: "dotnet --list-sdks | grep .", Script: installCSharp})
	Kotlin  = compiled("kotlin", `\bfun\s+main\s*\(`, program.Installer{Check: "kotlinc -version", Script: installKotlin})
	Haskell = compiled("haskell", `(?m)^(> *)?main\b`, debian("ghc --version", "ghc"))
	OCaml   = compiled("ocaml", `(?m)^let\s*(\(\s*\)|_)\s*=`, debian("ocamlopt -version", "ocaml-nox"))
)

const installTypeScript = `node --version >/dev/null 2>&1 || install_javascript
apt_install esbuild`

const installCSharp = `sdk=$(newest '^dotnet-sdk-[0-9.]+$')
apt_install "$sdk"`

// Debian's and Ubuntu's Kotlin is 1.3, which refuses what students write today. Its makers publish it on npm.
const installKotlin = `apt_install default-jre-headless npm
as_root npm install --global --prefix /usr/local --ignore-scripts kotlin-compiler
as_root ln -sf ../lib/node_modules/kotlin-compiler/bin/kotlinc /usr/local/bin/kotlinc`

func debian(check, packages string) program.Installer {
	return program.Installer{Check: check, Script: "apt_install " + packages}
}

func script(id string, installer program.Installer) lang.Language {
	yaml, err := files.ReadFile(id + ".yaml")
	if err != nil {
		panic(err)
	}
	return lang.Language{ID: id, Build: &program.Builtin{YAML: string(yaml), Installer: installer, LastResort: true, Script: true}}
}

func onNode(l lang.Language) lang.Language {
	l.Build.Server = javascript.Server
	return l
}

func helper(l lang.Language) lang.Language {
	l.Build.OftenAHelper = true
	return l
}

// compiled is a language whose files make one program. A file that matches entry is built with all those that do not.
func compiled(id, entry string, installer program.Installer) lang.Language {
	l, pattern := script(id, installer), text.Pattern(entry)
	l.Build.Script = false
	l.Build.FindEntries = func(w *program.Workspace) {
		for _, u := range w.Units {
			u.Entry = pattern().Match(u.Data)
		}
	}
	return l
}
