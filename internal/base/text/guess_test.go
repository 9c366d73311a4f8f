package text

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func saved(t *testing.T, as encoding.Encoding, s string) []byte {
	t.Helper()
	data, err := as.NewEncoder().Bytes([]byte(s))
	if err != nil {
		t.Fatalf("%s: %v", s, err)
	}
	return data
}

func TestGuess(t *testing.T) {
	for _, c := range []struct {
		name  string
		as    encoding.Encoding
		texts []string
	}{
		{"", encoding.Nop, []string{"", "plain", "20°C 홍길동"}},
		{"Windows-1252", charmap.Windows1252, []string{`printf("%d°C")`, `"°C°F"`, "°C to °F", "5 µs", "±x", "£x", "// it’s", "¿Cuantos?",
			"¡Éxito!", "Änderung", "Größe", "opção", "OPÇÃO", "OPÇÕES", "maçã", `"áéíóúñ"`, `"ÅÄÖåäö"`, "café", "Müller", "Ångstrom", "wait……",
			"±µm", "Päivää hyvää", "não é válido", "função", "Die Größe", "créée",
			"José Gonçalves Conceição", "Jääskeläinen", "Grüße", "ações", "informações", "coração", "Número"}},
		{"GBK", simplifiedchinese.GBK, []string{"请输入一个整数", "结果是", "学号,姓名 张伟"}},
		{"Shift_JIS", japanese.ShiftJIS, []string{"こんにちは", "整数を入力してください"}},
		{"Windows-1251", charmap.Windows1251, []string{"Привет", "Ошибка: деление на ноль", "Иванов Иван,Петрова Анна"}},
		{"CP949", korean.EUCKR, []string{`printf("%d원")`, `"%d일"`, "// 홍길동", "결과", "짝수 홀수", "정수를 입력하세요", "합계는 %d입니다",
			"학번,이름\n1,김민수", "김민수,이영희,박철수", "똠방각하 입니다 정말로"}},
	} {
		for _, want := range c.texts {
			if got, assumed := Guess(saved(t, c.as, want)); string(got) != want || assumed.Name != c.name {
				t.Errorf("%s in %s: got %s in %s", want, c.name, got, assumed.Name)
			}
		}
	}
}

func TestGuessName(t *testing.T) {
	for want, as := range map[string]encoding.Encoding{"Müller.py": charmap.CodePage437, "Pérez/a.c": charmap.CodePage437,
		"홍길동.py": korean.EUCKR, "1번.c": korean.EUCKR, "박철호/윤년.c": korean.EUCKR, "é.c": encoding.Nop} {
		if got := GuessName(string(saved(t, as, want))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnlyALongTextIsSure(t *testing.T) {
	const long = "두 정수를 입력 받아서 그 합을 구하고 화면에 출력하는 프로그램이다. 입력이 없으면 아무 것도 하지 않는다."
	for text, want := range map[string]bool{"결과": false, long: true} {
		if _, assumed := Guess(saved(t, korean.EUCKR, text)); assumed.Sure != want {
			t.Errorf("%s: got %+v", text, assumed)
		}
	}
}

func TestAStatedEncodingIsForWhatIsNotUnicode(t *testing.T) {
	t.Cleanup(func() { _ = SetEncoding("") })
	for _, c := range []struct{ name, data, want string }{
		{"CP949", "\xc0\xb1\xb3\xe2", "윤년"}, {"cp949", "윤년", "윤년"}, {"cp949", "\xff\xfeA\x00", "A"}, {"cp949", "\xc0\x00", "\xc0\x00"},
		{"windows-1250", "\xf8", "ř"}, {"latin1", "\xb1\xb5m", "±µm"}, {"utf-16le", "A\x00", "A"}, {"utf-16le", "AB", "AB"},
	} {
		if err := SetEncoding(c.name); err != nil {
			t.Fatal(err)
		}
		if got, _ := Decode([]byte(c.data)); string(got) != c.want {
			t.Errorf("%q in %s: got %q", c.data, c.name, got)
		}
	}
	if SetEncoding("klingon") == nil {
		t.Error("an unknown encoding is accepted")
	}
}
