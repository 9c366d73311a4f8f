package syntax

import (
	"path"
	"slices"
	"strings"
	"sync"
)

const cKeywords = "auto bool break case char const continue default do double else enum extern false float for goto if inline int long " +
	"NULL register restrict return short signed sizeof static struct switch true typedef union unsigned void volatile while"

var keywordLists = [...][2]string{
	{"c", cKeywords},
	{"cpp", cKeywords + " and catch class constexpr decltype delete explicit friend mutable namespace new noexcept not nullptr operator or " +
		"override private protected public static_cast template this throw try typename using virtual"},
	{"go", "bool break byte case chan const continue default defer else error fallthrough false float32 float64 for func go goto if import " +
		"int int16 int32 int64 int8 interface map nil package range return rune select string struct switch true type uint uint16 uint32 " +
		"uint64 uint8 var"},
	{"java", "abstract assert boolean break byte case catch char class continue default do double else enum extends false final finally " +
		"float for if implements import instanceof int interface long native new null package private protected public return short " +
		"static super switch synchronized this throw throws transient true try var void volatile while"},
	{"python", "and as assert async await break class continue def del elif else except False finally for from global if import in is " +
		"lambda None nonlocal not or pass raise return True try while with yield"},
	{"javascript", "async await break case catch class const continue default delete do else export extends false finally for function if " +
		"import in instanceof let new null of return static super switch this throw true try typeof undefined var void while yield"},
	{"rust", "as async await bool break char const continue crate dyn else enum extern f32 f64 false fn for i128 i16 i32 i64 i8 if impl in " +
		"isize let loop match mod move mut pub ref return self Self static str struct super trait true type u128 u16 u32 u64 u8 unsafe " +
		"use usize where while"},
}

var keywords = sync.OnceValue(func() map[string]map[string]bool {
	all := map[string]map[string]bool{}
	for _, list := range keywordLists {
		all[list[0]] = map[string]bool{}
		for word := range strings.FieldsSeq(list[1]) {
			all[list[0]][word] = true
		}
	}
	return all
})

// ForReading is ByExtension for a file that is only read. It takes a header for C++, whose tokens include C's.
func ForReading(name string) *Language {
	if slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, strings.ToLower(path.Ext(name))) {
		return ByID("cpp")
	}
	return ByExtension(name)
}

// Keywords returns the words that the language reserves, and its basic types and constants. The map must not be changed.
func (l *Language) Keywords() map[string]bool { return keywords()[l.ID] }
