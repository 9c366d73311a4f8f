package text

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
)

func saved(t *testing.T, as encoding.Encoding, s string) []byte {
	t.Helper()
	data, err := as.NewEncoder().Bytes([]byte(s))
	if err != nil {
		t.Fatalf("%s: %v", s, err)
	}
	return data
}

func TestGuessTellsWesternFromKorean(t *testing.T) {
	for _, c := range []struct {
		name  string
		as    encoding.Encoding
		texts []string
	}{
		{"", encoding.Nop, []string{"", "plain", "20°C 홍길동"}},
		{"Windows-1252", charmap.Windows1252, []string{`printf("%d°C")`, `"°C°F"`, "°C to °F", "5 µs", "±x", "£x", "// it’s", "¿Cuantos?",
			"¡Éxito!", "Änderung", "Größe", "opção", "OPÇÃO", "OPÇÕES", "maçã", `"áéíóúñ"`, `"ÅÄÖåäö"`, "café", "Müller", "Ångstrom", "wait……"}},
		{"CP949", korean.EUCKR, []string{`printf("%d원")`, `"%d일"`, `"%d년 %d월"`, `"%s님"`, `"합: %d\n"`, "예", "A와B", "N일", "// 홍길동",
			`"%d℃"`, `"★"`, "// ㅋㅋ", "똠방각하", "똠방", "이름\n金哲洙\n李英姬"}},
	} {
		for _, want := range c.texts {
			if got, assumed := Guess(saved(t, c.as, want)); string(got) != want || assumed != c.name {
				t.Errorf("%s in %s: got %s in %s", want, c.name, got, assumed)
			}
		}
	}
}

func TestGuessName(t *testing.T) {
	for want, as := range map[string]encoding.Encoding{"Müller.py": charmap.CodePage437, "Pérez/a.c": charmap.CodePage437,
		"홍길동.py": korean.EUCKR, "1번.c": korean.EUCKR, "é.c": encoding.Nop} {
		if got := GuessName(string(saved(t, as, want))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
