package syntax

import (
	"slices"
	"strings"
	"testing"
)

// draw writes heads without their blanks, bodies between « and », + before what continues a statement, and what each defines after @.
func draw(tree *Tree, list []*Statement) string {
	var parts []string
	for _, s := range list {
		part := ""
		if s.Continues {
			part = "+"
		}
		for _, t := range tree.Head(s) {
			part += t.Text
		}
		if s.Function != nil {
			part += "@" + strings.TrimPrefix(s.Function.Owner+"."+s.Function.Name, ".")
		} else if s.Class != "" {
			part += "@" + s.Class
		}
		if s.HasBody {
			part += "«" + draw(tree, s.Body) + "»"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

var shapes = []struct{ language, src, want string }{
	{"c", "#pragma\nint a[] = {1, 2};\nint f() { if (a) b(); else { c; } do d; while (e); }",
		"#pragma inta[]={1,2} intf()@f«if(a)«b()» +else«c» do«d» +while(e)»"},
	{"c", "} int f() { for (;;) { g(", "} intf()@f«for(;;)«g(»»"},
	{"cpp", "again: for (int d : {-1, 1}) { a; }", "again: for(intd:{-1,1})«a»"},
	{"cpp", "struct T { public: T() : a{1}, b{2} { c; } };", "structT@T«public: T():a{1},b{2}@T.T«c»» +"},
	{"java", "class A { void f() { g(() -> { h(); }, 1); i(); } }", "classA@A«voidf()@A.f«g(()->«h()» +,1) i()»»"},
	{"go", "func (t T) f(x interface{}) {\n\tfor i := 0; i < n; i++ {\n\t\ta++\n\t\tb = c +\n\t\t\td\n\t}\n}",
		"func(tT)f(xinterface{})@T.f«fori:=0;i<n;i++«a++ b=c+d»»"},
	{"rust", "impl Tr for A { fn f() { let a = [0; 2]; match a[0] { _ => 1 } } }",
		"implTrforA@A«fnf()@A.f«leta=[0;2] matcha[0]«_=>1»»»"},
	{"javascript", "const {a} = b\n  .c()\ntry\n{ d++\ne } catch { }\nconst f = () => { g }\n",
		"const{a}=b.c() try«d++ e» +catch«» constf=()=>@f«g»"},
	{"javascript", "function f() {}\n(function () { a })()", "functionf()@f«» (function()«a» +)()"},
	{"python", "class A:\n  def f(s,\nt):\n    a; b\n    c\n  x: int\nif a: b; c\nelse:\n  d",
		"classA@A«deff(s,t)@A.f«a b c» x:int» ifa«b c» +else«d»"},
	{"python", "match a:\n  case 1:\n    b\nwhile c := d:\n  e", "matcha«case1«b»» whilec:=d«e»"},
	{"python", "def f(a)\n  g(\ndef h():\n  pass", "deff(a)@f«g(» defh()@h«pass»"},
}

func TestStatements(t *testing.T) {
	for _, row := range shapes {
		tree := ByID(row.language).Parse(row.src)
		if got := draw(tree, tree.Statements); got != row.want {
			t.Errorf("%s\n got %s\nwant %s", row.src, got, row.want)
		}
	}
}

func TestWholeJoinsWhatContinuesAStatement(t *testing.T) {
	tree := ByID("javascript").Parse("if (a) b\nelse c\nd(() => { e }, 1)\nf")
	var got []string
	for s, end := range Whole(tree.Statements) {
		got = append(got, tree.Tokens[s.First].Text+tree.Tokens[end-1].Text)
	}
	if want := []string{"ifc", "d)", "ff"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// checkTree checks that the statements cover the tokens in order, each within its parent.
func checkTree(t *testing.T, tree *Tree) {
	check := func(ok bool, what any) {
		if !ok {
			t.Fatalf("%s %q: misplaced %+v", tree.Language.ID, tree.Source, what)
		}
	}
	follow := func(list []*Statement, parent *Statement, at int) int {
		for _, s := range list {
			check(s.First == at && s.Parent == parent && s.First <= s.HeadEnd && s.HeadEnd <= s.End, s)
			check(s.First < s.End && tree.At(s.First) == s, s)
			at = s.End
		}
		return at
	}
	check(follow(tree.Statements, nil, 0) == len(tree.Tokens), "end")
	for s := range tree.All() {
		if len(s.Body) > 0 {
			check(s.Body[0].First >= s.HeadEnd && follow(s.Body, s, s.Body[0].First) <= s.End, s)
		}
	}
	for _, f := range tree.Functions {
		check(f.At < f.Last && f.Last < len(tree.Tokens), f)
	}
}
