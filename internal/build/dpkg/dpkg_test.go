package dpkg

import (
	"crypto/md5"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func system(t *testing.T) (root string) {
	t.Helper()
	root = t.TempDir()
	sum := fmt.Sprintf("%x", md5.Sum([]byte("shipped")))
	files := map[string]string{"/var/lib/ucf/hashfile": sum + "  /etc/lang/made.ini\n"}
	for _, p := range []struct{ name, section, depends, settings, others string }{
		{"lang", "lang", "base (>= 1), absent | runtime:any", "/etc/lang/a /etc/lang/mirror /etc/lang/closed",
			"/etc/lang /etc/lang/on /usr/bin/lang /usr/lib/db /usr/lib/keys /var/lib/db /var/lib/keys /var/lib/state"},
		{"runtime", "libs", "lang", "/etc/runtime/a /etc/runtime/b", "/etc/runtime"},
		{"lang-plot", "universe/lang", "lang", "/etc/plotrc", ""},
		{"mail", "mail", "lang", "/etc/mailrc", ""},
	} {
		files[statusFile] += fmt.Sprintf("Package: %s\nSection: %s\nArchitecture: all\nDepends: %s\nConffiles:\n",
			p.name, p.section, p.depends)
		for name := range strings.FieldsSeq(p.settings) {
			files[name] = "shipped"
			files[statusFile] += " " + name + " " + sum + "\n"
		}
		files[statusFile] += "Description: words\n Package: more words\n\n"
		files["/var/lib/dpkg/info/"+p.name+".list"] = strings.Join(strings.Fields(p.settings+" "+p.others), "\n") + "\n"
	}
	files["/etc/lang/made.ini"] = "shipped"
	for _, name := range []string{"/etc/lang/mirror", "/etc/lang/added", "/var/lib/db/index", "/var/lib/keys/key", "/var/lib/state/log"} {
		files[name] = "local"
	}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range files {
		check(os.MkdirAll(filepath.Dir(root+name), 0o755))
		check(os.WriteFile(root+name, []byte(text), 0o644))
	}
	for name, target := range map[string]string{"/usr/lib/db": "/var/lib/db", "/usr/lib/keys": "../../var/lib/keys",
		"/etc/lang/on/made.ini": "../made.ini", "/etc/lang/link": "mirror"} {
		check(os.MkdirAll(filepath.Dir(root+name), 0o755))
		check(os.Symlink(target, root+name))
	}
	check(os.Chmod(root+"/etc/lang/closed", 0o600))
	check(os.Chmod(root+"/var/lib/keys/key", 0o600))
	return root
}

func TestOnlyWhatWasShippedIsPublic(t *testing.T) {
	root := system(t)
	for _, c := range []struct {
		program   string
		libraries bool
		want      string
	}{
		{"/usr/bin/lang", false, "/etc/lang/a /etc/lang/made.ini /etc/lang/on /etc/runtime /var/lib/db"},
		{"/usr/bin/lang", true, "/etc/lang/a /etc/lang/made.ini /etc/lang/on /etc/plotrc /etc/runtime /var/lib/db"},
		{"/usr/bin/lan", true, ""},
	} {
		found := FilesOf(root, c.program, c.libraries)
		if got := strings.ReplaceAll(strings.Join(found.Public, " "), root, ""); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
		for _, name := range found.Public {
			if !slices.Contains(found.Examined, name) {
				t.Errorf("a change to %s would go unnoticed", name)
			}
		}
	}
}

func FuzzStatus(f *testing.F) {
	f.Add("Package: a\nArchitecture: all\nDepends: ,| \nConffiles:\n /etc/a\n\n more")
	f.Fuzz(func(t *testing.T, status string) {
		root := system(t)
		if err := os.WriteFile(root+statusFile, []byte(status), 0o644); err != nil {
			t.Fatal(err)
		}
		if public := FilesOf(root, "/usr/bin/lang", true).Public; slices.Contains(public, root+"/etc/lang/added") {
			t.Errorf("a file of no package is among %q", public)
		}
	})
}
