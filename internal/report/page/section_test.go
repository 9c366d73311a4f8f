package page

import (
	"bytes"
	"fmt"
	"testing"
)

var smallSections = limits{details: 1 << 20, source: 1 << 20, students: 2}

func TestEverySectionOpens(t *testing.T) {
	c := newClass(2)
	for i := range 9 {
		c.add(fmt.Sprint("s", i), "AW").Results[0].Cases[1].Message = fmt.Sprint("mistake ", i)
	}
	var out bytes.Buffer
	must(0, write(&out, &c.Class, c.roll(), nil, smallSections))
	p := openFile(t, out.Bytes())
	for i := range c.students {
		p.eval(fmt.Sprintf(`showDetail(students[%d]).then(() => true)`, i))
		p.expect(fmt.Sprintf(`document.querySelector('dialog').textContent.includes('mistake %d')`, i), true)
	}
}

func TestOnlyChangedSectionsAreMadeAgain(t *testing.T) {
	c, kept, made := largeClass(40, 5), map[string][]byte{}, 0
	page := func() []byte {
		roll := c.roll()
		for _, s := range c.students {
			roll.Sums = append(roll.Sums, s.ID+s.Comment)
		}
		var fresh, remembered bytes.Buffer
		must(0, write(&fresh, &c.Class, roll, nil, smallSections))
		roll.Remember = func(key string, build func() ([]byte, error)) ([]byte, error) {
			if _, found := kept[key]; !found {
				kept[key] = must(build())
				made++
			}
			return kept[key], nil
		}
		must(0, write(&remembered, &c.Class, roll, nil, smallSections))
		if !bytes.Equal(fresh.Bytes(), remembered.Bytes()) {
			t.Error("the remembered sections give another page")
		}
		return fresh.Bytes()
	}
	before := page()
	made = 0
	c.students[7].Comment = "changed"
	if after := page(); made != 1 || bytes.Equal(before, after) {
		t.Errorf("%d sections were made again", made)
	}
}
