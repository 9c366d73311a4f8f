package results

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// junitCase is a testcase element. GoogleTest and CTest mark one that did not run by its status.
type junitCase struct {
	Name      string      `xml:"name,attr"`
	Class     string      `xml:"classname,attr"`
	Status    string      `xml:"status,attr"`
	Failures  []junitNote `xml:"failure"`
	Errors    []junitNote `xml:"error"`
	Skipped   []junitNote `xml:"skipped"`
	SystemOut string      `xml:"system-out"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// shallow refuses elements that lie too deep.
type shallow struct {
	*xml.Decoder
	depth int
}

func (s *shallow) Token() (xml.Token, error) {
	token, err := s.Decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > deepest {
			return nil, errTooDeep
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}

// readJUnit takes every testcase element. Several documents may follow each other.
func readJUnit(data []byte) (r report, _ error) {
	plain := xml.NewDecoder(bytes.NewReader(bytes.Map(allowedInXML, data)))
	plain.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder, hasSuite := xml.NewTokenDecoder(&shallow{Decoder: plain}), false
	for len(r.tests) <= mostTests {
		token, err := decoder.Token()
		element, _ := token.(xml.StartElement)
		hasSuite = hasSuite || strings.HasPrefix(element.Name.Local, "testsuite")
		if element.Name.Local == "testcase" {
			var c junitCase
			err = decoder.DecodeElement(&c, &element)
			r.tests = append(r.tests, c.reported())
		}
		fault, malformed := errors.AsType[*xml.SyntaxError](err)
		switch {
		case errors.Is(err, io.EOF) && hasSuite:
			return r, nil
		case errors.Is(err, io.EOF):
			return report{}, errors.New("is not JUnit XML: it has no testsuite")
		case errors.Is(err, errTooDeep):
			return report{}, err
		case malformed && strings.HasPrefix(fault.Msg, "unexpected EOF"):
			return report{}, errCutShort
		case err != nil:
			return report{}, fmt.Errorf("is not JUnit XML: %w", err)
		}
	}
	return report{}, errTooMany
}

// allowedInXML drops the control characters that frameworks copy from a program's output.
func allowedInXML(r rune) rune {
	if r < ' ' && r != '\t' && r != '\n' || r == 0xFFFE || r == 0xFFFF {
		return -1
	}
	return r
}

func (c junitCase) reported() reported {
	t := reported{name: c.Name, status: passed}
	if c.Class != "" && c.Class != c.Name {
		t.name = c.Class + "." + c.Name
	}
	switch {
	case len(c.Failures) > 0:
		t.status = failed
	case len(c.Errors) > 0:
		t.status = crashed
	case len(c.Skipped) > 0, c.Status == "notrun", c.Status == "disabled":
		t.status = skipped
	}
	var said []string
	for _, note := range slices.Concat(c.Failures, c.Errors, c.Skipped) {
		if !strings.HasPrefix(strings.TrimSpace(note.Text), note.Message) {
			said = append(said, note.Message)
		}
		said = append(said, note.Text)
	}
	t.output = strings.Join(append(said, c.SystemOut), "\n")
	return t
}
