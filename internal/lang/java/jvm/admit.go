// Package jvm holds the two long-lived JVMs, one that compiles and one that runs a submission's
// cases, and the allow-list that decides which programs the second may run.
package jvm

import (
	_ "embed" // the allow-list
	"fmt"
	"slices"
	"strings"
	"sync"
)

// newestVersion is that of Java 25's class files. A later JDK may add methods to the classes that the list allows whole.
const newestVersion = 69

//go:embed allowed.txt
var allowedText string

// allowList maps a class to the words after it in allowed.txt.
type allowList map[string][]string

// allowLists returns the list for a student's classes, and the longer one for a driver.
var allowLists = sync.OnceValues(func() (student, driver allowList) {
	common, _, _ := strings.Cut(allowedText, "\n[driver]\n")
	return readAllowList(common), readAllowList(allowedText)
})

func readAllowList(text string) allowList {
	list := allowList{}
	for line := range strings.Lines(strings.ReplaceAll(text, "\n ", " ")) {
		switch words := strings.Fields(line); {
		case len(words) < 2 || words[0] == "#":
		case strings.HasSuffix(words[0], "/"):
			for _, name := range words[1:] {
				list[words[0]+name] = []string{"*"}
			}
		default:
			list[words[0]] = append(list[words[0]], words[1:]...)
		}
	}
	return list
}

// whole reports whether a class of the JDK is allowed with all its members, but for those that no class may use.
func (l allowList) whole(name string) bool {
	slash := strings.LastIndexByte(name, '/') + 1
	folder, base := name[:slash], name[slash:]
	thrown := strings.HasSuffix(base, "Exception") || strings.HasSuffix(base, "Error")
	return slices.Contains(l[name], "*") || slices.Contains(l[folder+"*"], "*") || thrown && slices.Contains(l[folder+"*Exception"], "*")
}

// lists reports whether a line names a member: by its name, or by its name and the start of its descriptor.
func (l allowList) lists(line string, m member) bool {
	return slices.ContainsFunc(l[line], func(word string) bool {
		name, start, exact := strings.Cut(word, "(")
		return name == m.name && (!exact || strings.HasPrefix(m.descriptor, "("+start))
	})
}

// program is the classes of one build.
type program struct {
	classes map[string]*class
	driver  string
}

// Admit returns nil if a build's class files may run in a JVM that has run them before, and otherwise the reason.
// The class named driver, if any, is the grader's or the problem's, and may call the others by reflection.
func Admit(classFiles [][]byte, driver string) error {
	p := program{classes: map[string]*class{}, driver: strings.ReplaceAll(driver, ".", "/")}
	var classes []*class
	for _, data := range classFiles {
		c, err := parseClass(data)
		if err != nil {
			return err
		}
		p.classes[c.name], classes = c, append(classes, c)
	}
	for _, c := range classes {
		if what := p.refusal(c); what != "" {
			return fmt.Errorf("%s uses %s", c.name, what)
		}
	}
	return nil
}

// takenNames start the classes that a new JVM would look for in the JDK, and those of the server.
var takenNames = []string{"java/", "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/",
	"org/ietf/", "org/jcp/", "netscape/", RunnerClass}

// refusal names the first thing in a class that is not allowed, or returns "".
func (p program) refusal(c *class) string {
	list, driverList := allowLists()
	if c.name == p.driver {
		list = driverList
	}
	switch {
	case c.version > newestVersion:
		return "a newer Java"
	case slices.ContainsFunc(takenNames, func(start string) bool { return strings.HasPrefix(c.name, start) }):
		return "a name that is taken"
	case c.native || c.declares[member{"finalize", "()V"}]:
		return "a native method or a finalizer"
	case c.isInterface && c.declares[member{"<clinit>", "()V"}] && len(c.code) > 1:
		// Linking a lambda would run the initializer, at a time when the server does not watch hash codes.
		return "an interface with both an initializer and a method's body"
	case c.name != p.driver && c.keepsLastingObject():
		return "a Class or a RoundingMode as a value"
	}
	for _, parent := range c.parents {
		if p.classes[parent] == nil && !list.whole(parent) {
			return parent
		}
	}
	for _, k := range c.pool {
		switch k.tag {
		case classTag:
			if c.at(k.first).text == p.driver && c.name != p.driver {
				return "the driver"
			}
		case stringTag: // the server renames classes, and a literal may share its text with a name
			if strings.Contains(c.at(k.first).text, "java/") {
				return "a class's name as a literal"
			}
		case fieldTag, methodTag, interfaceMethodTag:
			if owner, m := c.reference(k); !p.allows(list, owner, m) {
				return owner + "." + m.name + m.descriptor
			}
		}
	}
	return ""
}

func (p program) allows(list allowList, owner string, m member) bool {
	if p.declares(owner, m, 0) || list.lists(owner, m) || list.lists("always", m) {
		return true
	}
	// What an array or a class of the program inherits comes from a class that is allowed whole.
	if p.classes[owner] == nil && !strings.HasPrefix(owner, "[") && !list.whole(owner) {
		return false
	}
	if list.lists("never", m) || list.lists("never:"+owner, m) {
		return false
	}
	for _, name := range classesIn(m.descriptor) {
		if p.classes[name] == nil && !list.whole(name) {
			return false
		}
	}
	return true
}

// declares reports whether a member is the program's own. One that only an interface declares may be inherited from the JDK.
func (p program) declares(owner string, m member, depth int) bool {
	c := p.classes[owner]
	return c != nil && depth <= len(p.classes) && (c.declares[m] || p.declares(c.parents[0], m, depth+1))
}

func classesIn(descriptor string) (names []string) {
	for {
		_, rest, found := strings.Cut(descriptor, "L")
		if !found {
			return names
		}
		var name string
		name, descriptor, _ = strings.Cut(rest, ";")
		names = append(names, name)
	}
}
