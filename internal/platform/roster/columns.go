package roster

import (
	"slices"
	"strings"
	"unicode"
)

// role is what a column tells of a student.
type role int

const (
	unknown role = iota
	id
	vagueID // an ID, though a column headed "student" may hold the name instead
	login
	email
	fullName
	givenName
	familyName
	group
)

func roleOf(heading string) role {
	switch squash(heading) {
	case "studentid", "studentnumber", "studentno", "studentnr", "sid", "sisid", "sisuserid", "idnumber", "userid", "uid", "integrationid",
		"orgdefinedid", "rosteridentifier", "matriculationnumber", "rollnumber", "rollno", "registrationnumber",
		"학번", "学号", "學號", "学籍番号", "matrikelnummer", "matrikelnr", "matrícula", "matricule", "numéroétudiant", "studentnummer":
		return id
	case "id", "identifier", "student":
		return vagueID
	case "login", "loginid", "sisloginid", "username", "user", "netid", "account", "github", "githubusername", "githublogin", "githubid", "아이디", "benutzername":
		return login
	case "email", "emailaddress", "mail", "studentemail", "이메일", "이메일주소", "emailadresse", "courriel", "correo":
		return email
	case "name", "fullname", "studentname", "displayname", "이름", "성명", "姓名", "氏名", "nombre", "nom", "naam", "nome":
		return fullName
	case "firstname", "givenname", "first", "forename", "vorname", "prénom":
		return givenName
	case "lastname", "familyname", "surname", "last", "nachname", "apellido", "apellidos":
		return familyName
	case "group", "groupname", "team", "teamname", "gruppe", "groupe", "grupo", "그룹", "모둠":
		return group
	}
	return unknown
}

func knownHeadings(cells []string) int {
	n := 0
	for _, cell := range cells {
		if role := roleOf(cell); role != unknown && role != group {
			n++
		}
	}
	return n
}

// squash keeps letters and digits, in lower case.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			return unicode.ToLower(r)
		}
		return -1
	}, tidy(s))
}

// columns says where a student's details are. A missing column is -1.
type columns struct {
	ids, logins                                []int // the first ID is the one shown
	email, name, given, family                 int
	group                                      int
	status, grade, maximum, editable, comments int // of a Moodle worksheet
}

// named returns the first column with this heading, or -1.
func (t *table) named(heading string) int {
	return slices.IndexFunc(t.header, func(h string) bool { return squash(h) == squash(heading) })
}

// all reports whether a column has values, and each passes the test.
func (t *table) all(column int, test func(string) bool) bool {
	seen := false
	for _, r := range t.rows {
		if cell := r.at(column); cell != "" {
			if !test(cell) {
				return false
			}
			seen = true
		}
	}
	return seen
}

func (t *table) recognise() (Kind, columns) {
	c := t.byHeading()
	switch canvasID := t.named("ID"); {
	case canvasID > 0 && t.named("Section") > canvasID && t.isGradebook(canvasID):
		c.ids = withFirst(c.ids, canvasID)
		return Canvas, c
	case t.findWorksheet(&c):
		c.comments = t.commentsColumn(c.grade)
		return Moodle, c
	case t.named("OrgDefinedId") >= 0, t.named("Username") >= 0 && t.named(endOfLine) >= 0:
		return Brightspace, c
	}
	return Plain, c
}

func withFirst(columns []int, first int) []int {
	return append([]int{first}, slices.DeleteFunc(columns, func(i int) bool { return i == first })...)
}

// isGradebook tells Canvas's export from a list that happens to have a student, an ID and a section.
func (t *table) isGradebook(id int) bool {
	before := squash(t.header[id-1])
	return (before == "student" || before == "firstname") &&
		(t.named("SIS Login ID") >= 0 || slices.ContainsFunc(t.rows, isPointsRow) || len(t.assignments()) > 0)
}

func (t *table) byHeading() columns {
	c := columns{email: -1, name: -1, given: -1, family: -1, group: -1, status: -1, grade: -1, maximum: -1, editable: -1, comments: -1}
	single := map[role]*int{email: &c.email, fullName: &c.name, givenName: &c.given, familyName: &c.family, group: &c.group}
	var vague []int
	for i, heading := range t.header {
		switch role := roleOf(heading); {
		case role == id:
			c.ids = append(c.ids, i)
		case role == vagueID:
			vague = append(vague, i)
		case role == login:
			c.logins = append(c.logins, i)
		case role != unknown && *single[role] < 0:
			*single[role] = i
		}
	}
	for _, i := range vague {
		if squash(t.header[i]) == "student" && c.name < 0 && c.family < 0 && (len(vague) > 1 || len(c.ids) > 0 || !t.all(i, looksLikeID)) {
			c.name = i
		} else {
			c.ids = append(c.ids, i)
		}
	}
	switch { // beside one part of a name, "Name" is the other
	case c.given >= 0 && c.family < 0:
		c.family, c.name = c.name, -1
	case c.family >= 0 && c.given < 0:
		c.given, c.name = c.name, -1
	}
	return c
}

// byContent finds the columns of a list that has no header.
func (t *table) byContent() (c columns, ok bool) {
	c = t.byHeading()
	for i := range t.rows[0].cells {
		if t.all(i, isAddress) {
			c.email = i
		}
	}
	for i := range t.rows[0].cells {
		switch {
		case t.all(i, isAddress):
		case len(c.ids) == 0 && t.all(i, looksLikeID):
			// Beside addresses, numbers that repeat are a term or a section, as in Autolab's roster.
			if c.email < 0 || t.distinct(i) >= t.distinct(c.email) {
				c.ids = []int{i}
			}
		case c.name < 0:
			c.name = i
		}
	}
	return c, len(c.ids) > 0 || c.email >= 0
}

func (t *table) distinct(column int) int {
	seen := map[string]bool{}
	for _, r := range t.rows {
		seen[r.at(column)] = true
	}
	return len(seen)
}

func isAddress(s string) bool { return strings.Contains(s, "@") }

func looksLikeID(s string) bool {
	return strings.ContainsAny(s, "0123456789") && !strings.Contains(s, " ")
}
