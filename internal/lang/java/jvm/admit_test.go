package jvm

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// uses pairs the body of a class with the end of its refusal, which is empty if it is admitted.
var uses = [][2]string{
	{`void f() { System.out.printf("%d%n", new Scanner(System.in).nextInt()); System.exit(0); }`, ""},
	{`Object f(List<String> l) { return l.stream().map(String::length).sorted().collect(java.util.stream.Collectors.toList()); }`, ""},
	{`double f() throws IOException { return new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in))).nval; }`, ""},
	{`Object f(BigDecimal d) { return d.setScale(2, RoundingMode.HALF_UP).toBigInteger(); }`, ""},
	{`enum E { A } Object f() { assert E.valueOf("A") == E.A; return new EnumMap<E, Long>(E.class); }`, ""},
	{`public boolean equals(Object o) { return getClass() == o.getClass() && getClass().equals(o.getClass()); }`, ""},
	{`String f(Exception e) { e.printStackTrace(); return e.getClass().getSimpleName(); }`, ""},
	{`void parallel() {} void intern() { parallel(); int[] a = new int[1].clone(); }`, ""},
	{`long f(int n) { n += 1000; switch (n) { case 1: case 2: case 3: n++; } switch (n) { case 9: case 900: n--; } return 1L << 40; }`, ""},

	{`int f(int n) { n += 1000; switch (n) { case 1: case 2: case 3: n++; } switch (n) { case 9: case 900: n--; } return getClass().hashCode(); }`, "as a value"},
	{`Object f() { return List.of(String.class, Long.class); }`, "as a value"},
	{`Object f() { return List.of(RoundingMode.UP, RoundingMode.DOWN); }`, "as a value"},
	{`java.util.function.Function<Object, Object> f = Object::getClass;`, "as a value"},
	{`Object f() { return Set.of(1, 2); }`, "Set.of"},
	{`Object f(Map<String, Long> m) { return Map.copyOf(m); }`, "Map.copyOf"},
	{`Object f() { return java.util.stream.Collectors.toUnmodifiableSet(); }`, "toUnmodifiableSet"},
	{`void f() { new Thread().start(); }`, "java/lang/Thread.<init>"},
	{`class T extends Thread {}`, "java/lang/Thread"},
	{`void f() { System.setProperty("a", "b"); }`, "setProperty"},
	{`int f() { return System.identityHashCode("a"); }`, "identityHashCode"},
	{`void f() { Runtime.getRuntime().addShutdownHook(null); }`, "addShutdownHook"},
	{`String f(String s) { return s.intern(); }`, "intern"},
	{`Object f(List<String> l) { return l.parallelStream(); }`, "parallelStream"},
	{`class L extends ArrayList<String> { Object f() { return parallelStream(); } }`, "parallelStream"},
	{`class X extends Exception { Object f() { return getStackTrace(); } }`, "getStackTrace"},
	{`void f(Exception e) { e.printStackTrace(System.out); }`, "printStackTrace"},
	{`Object f() throws IOException { return new PrintWriter("out.txt"); }`, "PrintWriter.<init>"},
	{`Object f(File file) throws IOException { return new Scanner(file); }`, "Scanner.<init>"},
	{`Object f() throws Exception { return Class.forName("Driver"); }`, "forName"},
	{`void f() throws Exception { Driver.load(); }`, "the driver"},
	{`protected void finalize() {}`, "finalizer"},
	{`interface I { int N = new Object().hashCode(); default void f() {} }`, "initializer"},
	{`native void f();`, "native"},
	{`String s = "java/lang/System";`, "literal"},
}

func TestAllowList(t *testing.T) {
	testkit.Need(t, "javac")
	code := "import java.io.*; import java.math.*; import java.util.*;\n" +
		`class Driver { static void load() throws Exception { Class.forName("Use0").getDeclaredMethods(); } }`
	for i, use := range uses {
		code += fmt.Sprintf("\nclass Use%dX { %s }", i, use[0])
	}
	calls, err := os.ReadFile("../calls_driver/GraderCalls.java")
	testkit.Must(t, err)
	dir := testkit.Folder(t, testkit.Files{"All.java": code, "GraderCalls.java": string(calls)})
	javac := exec.CommandContext(t.Context(), "javac", "-J-XX:TieredStopAtLevel=1", dir.Join("All.java"), dir.Join("GraderCalls.java"))
	if log, err := javac.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, log)
	}
	read := func(pattern string) (files [][]byte) {
		names, _ := filepath.Glob(dir.Join(pattern))
		for _, name := range names {
			data, err := os.ReadFile(name)
			testkit.Must(t, err)
			files = append(files, data)
		}
		return files
	}
	driver := read("Driver.class")
	for i, use := range uses {
		err := Admit(append(read(fmt.Sprintf("Use%dX*.class", i)), driver...), "Driver")
		if (err == nil) != (use[1] == "") || err != nil && !strings.Contains(err.Error(), use[1]) {
			t.Errorf("%s: got %v, want %q", use[0], err, use[1])
		}
	}
	if err := Admit(read("GraderCalls*.class"), "GraderCalls"); err != nil {
		t.Errorf("no call can run warm until allowed.txt has this: %v", err)
	}
	if Admit(driver, "") == nil {
		t.Error("a student's class may use reflection")
	}

	whole := read("Use1X.class")[0]
	if Admit([][]byte{whole[:len(whole)/2]}, "") == nil {
		t.Error("half a class file is admitted")
	}
	for i := range whole { // none of these may panic
		damaged := append([]byte(nil), whole...)
		damaged[i] ^= 0xAA
		_, _ = Admit([][]byte{whole[:i]}, ""), Admit([][]byte{damaged}, "")
	}
	whole[7] = newestVersion + 1
	if Admit([][]byte{whole}, "") == nil {
		t.Error("a class of a newer Java is admitted")
	}
}
