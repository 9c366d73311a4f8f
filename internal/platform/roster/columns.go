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
	switch Squash(heading) {
	case "studentid", "studentnumber", "studentno", "studentnr", "sid", "sisid", "sisuserid", "idnumber", "userid", "uid", "integrationid",
		"orgdefinedid", "rosteridentifier", "matriculationnumber", "rollnumber", "rollno", "registrationnumber",
		"학번", "学号", "學號", "学籍番号", "matrikelnummer", "matrikelnr",
		"matrícula", "matricule", "numéroétudiant", "studentnummer":
		return id
	case "id", "identifier", "student":
		return vagueID
	case "login", "loginid", "sisloginid", "username", "user", "netid", "account", "github", "githubusername", "githublogin", "githubid",
		"아이디", "benutzername":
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

// Squash keeps letters and digits, in lower case.
func Squash(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			return unicode.ToLower(r)
		}
		return -1
	}, Tidy(s))
}

// Columns says where a student's details are. A missing column is -1.
type Columns struct {
	IDs, Logins                                []int // the first ID is the one shown
	Email, Name, Given, Family, Group          int
	Status, Grade, Maximum, Editable, Comments int // of a gradebook that is for one assignment
}

// ShowID puts a column first among the IDs.
func (c *Columns) ShowID(column int) {
	c.IDs = append([]int{column}, slices.DeleteFunc(c.IDs, func(i int) bool { return i == column })...)
}

// Named returns the first column with this heading, or -1.
func (t *Table) Named(heading string) int {
	return slices.IndexFunc(t.Header, func(h string) bool { return Squash(h) == Squash(heading) })
}

// All reports whether a column has values, and each passes the test.
func (t *Table) All(column int, test func(string) bool) bool {
	seen := false
	for _, r := range t.Rows {
		if cell := r.At(column); cell != "" {
			if !test(cell) {
				return false
			}
			seen = true
		}
	}
	return seen
}

func (t *Table) byHeading() Columns {
	c := Columns{Email: -1, Name: -1, Given: -1, Family: -1, Group: -1, Status: -1, Grade: -1, Maximum: -1, Editable: -1, Comments: -1}
	single := map[role]*int{email: &c.Email, fullName: &c.Name, givenName: &c.Given, familyName: &c.Family, group: &c.Group}
	var vague []int
	for i, heading := range t.Header {
		switch role := roleOf(heading); {
		case role == id:
			c.IDs = append(c.IDs, i)
		case role == vagueID:
			vague = append(vague, i)
		case role == login:
			c.Logins = append(c.Logins, i)
		case role != unknown && *single[role] < 0:
			*single[role] = i
		}
	}
	for _, i := range vague {
		mayBeName := Squash(t.Header[i]) == "student" && c.Name < 0 && c.Family < 0
		if mayBeName && (len(vague) > 1 || len(c.IDs) > 0 || !t.All(i, looksLikeID)) {
			c.Name = i
		} else {
			c.IDs = append(c.IDs, i)
		}
	}
	switch { // beside one part of a name, "Name" is the other
	case c.Given >= 0 && c.Family < 0:
		c.Family, c.Name = c.Name, -1
	case c.Family >= 0 && c.Given < 0:
		c.Given, c.Name = c.Name, -1
	}
	return c
}

// byContent finds the columns of a list that has no header.
func (t *Table) byContent() (c Columns, ok bool) {
	c = t.byHeading()
	for i := range t.Rows[0].Cells {
		if t.All(i, IsAddress) {
			c.Email = i
		}
	}
	for i := range t.Rows[0].Cells {
		switch {
		case t.All(i, IsAddress):
		case len(c.IDs) == 0 && t.All(i, looksLikeID):
			// Beside addresses, numbers that repeat are a term or a section.
			if c.Email < 0 || t.distinct(i) >= t.distinct(c.Email) {
				c.IDs = []int{i}
			}
		case c.Name < 0:
			c.Name = i
		}
	}
	return c, len(c.IDs) > 0 || c.Email >= 0
}

func (t *Table) distinct(column int) int {
	seen := map[string]bool{}
	for _, r := range t.Rows {
		seen[r.At(column)] = true
	}
	return len(seen)
}

// IsAddress reports whether a cell looks like an email address.
func IsAddress(s string) bool { return strings.Contains(s, "@") }

func looksLikeID(s string) bool {
	return strings.ContainsAny(s, "0123456789") && !strings.Contains(s, " ")
}
