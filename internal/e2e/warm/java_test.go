//go:build linux && (amd64 || arm64) && !portable

package warm

import (
	"testing"

	"grader/internal/e2e/testkit"
)

// java makes a program of the body of main, and further members.
func java(body, members string) testkit.Files {
	return testkit.Files{"Main.java": "import java.io.*; import java.math.*; import java.util.*; import java.util.stream.*;\n" +
		"public class Main {\n" + members + "\npublic static void main(String[] args) throws Exception {\n" + body + "\n}\n}\n"}
}

const readN = "int n = System.in.read() - '0';\n"

func TestJavaSamples(t *testing.T) {
	testkit.Need(t, "javac")
	sameOnSamples(t, "accepted/Main.java", "function/Solution.java")
}

func TestJavaCaseStartsAsNew(t *testing.T) {
	testkit.Need(t, "javac")
	for _, p := range []program{
		{name: "statics, unread input, the locale and replaced streams", want: "WA 1 1 0.5\n, WA 1 2 0.5\n", files: java(`
			System.out.printf("%d %d %.1f%n", ++runs, in.nextInt(), 0.5);
			Locale.setDefault(Locale.GERMANY);
			System.setOut(System.err);
			System.setIn(new ByteArrayInputStream(new byte[1]));
			System.out.printf("é %.1f", 0.5);`, "static int runs; static Scanner in = new Scanner(System.in);")},
		{name: "closed streams and unflushed output", want: "WA 1\n, WA 2\n", files: java(`
			try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) { System.out.println(in.readLine()); }
			new PrintWriter(System.out).println("never flushed");
			System.out.close();
			System.out.println("too late");
			try { System.in.read(); } catch (IOException e) { System.err.println(e + " " + System.out.checkError()); }
			System.err.close();`, "")},
		{name: "exit", want: "WA 1, WA 2", files: java(readN+`
			try {
				System.out.print(n);
				if (n == 1) System.exit(0); else Runtime.getRuntime().halt(0);
			} catch (Throwable t) {
				System.out.println("caught");
			} finally {
				System.out.println("finally");
				Runtime.getRuntime().exit(3);
			}`, "")},
		{name: "lambdas, enums and big numbers", files: java(readN+`
			List<Node> nodes = IntStream.range(0, 5).mapToObj(i -> new Node()).collect(Collectors.toList());
			nodes.sort(Comparator.comparing(node -> node.side));
			Map<Side, Long> counts = new EnumMap<>(Side.class);
			nodes.forEach(node -> counts.merge(Side.valueOf("LEFT"), 1L, Long::sum));
			System.out.println(counts + " " + nodes.stream().toArray(Node[]::new).length + new HashSet<>(List.of("a", "b", n)));
			System.out.println(new BigDecimal(BigInteger.TEN.pow(30)).divide(BigDecimal.valueOf(7), n, RoundingMode.UP) + " " + new Random(n).nextInt());`,
			"enum Side { LEFT } static class Node { Side side = Side.LEFT; }")},
		{name: "all that has a stand-in", spec: "limits: {time: 5s}\ncases: [{input: abcdef, args: [a b, '', c], answer: x}, {input: uvwxyz, answer: x}]", files: java(`
			try (FileInputStream in = new FileInputStream(FileDescriptor.in); FileOutputStream out = new FileOutputStream(FileDescriptor.out)) {
				byte[] two = new byte[2];
				System.out.println(in.available() + " " + in.read() + " " + in.read(two) + " " + in.read(two, 1, 1) + Arrays.toString(args));
				System.arraycopy(two, 0, two, 1, 1);
				out.write(two);
				out.write(in.readAllBytes(), 0, 2);
				out.write(in.read() + 'b');
				out.flush();
			}
			System.gc();
			String facts = System.getProperty("ONLINE_JUDGE") + System.getProperty("LOCAL", "no") + System.lineSeparator();
			new FileOutputStream(FileDescriptor.err).write((facts + (System.nanoTime() != System.currentTimeMillis())).getBytes());`, "")},
		{name: "calls", want: "AC returns 1\n, AC returns 2\n, RE raises ArithmeticException RuntimeException Exception Throwable\n", spec: `limits: {time: 5s}
functions: ["f(n: int) -> int"]
cases:
  - {call: f(1), returns: 1}
  - {call: f(2), returns: 2}
  - {call: f(0), returns: 0}`, files: testkit.Files{"A.java": "class A { static int sum; int f(int n) { sum += n; return sum * n / n; } }"}},
	} {
		p.wantWarm = "w"
		same(t, p)
	}
}

// Each of these is run warm on the input 0, which shows that the program is admitted, and must then be given a new JVM.
func TestJavaCaseThatCouldDifferTakesANewJVM(t *testing.T) {
	testkit.Need(t, "javac")
	tricks := [][2]string{
		{"order of objects", `System.out.println(Stream.of(1, 2, 3, 4).map(i -> new int[] {i}).collect(Collectors.toSet()).iterator().next()[0]);`},
		{"order of an enum", `System.out.println(new HashSet<>(Arrays.asList(Side.values())));`},
		{"hash before a lambda", `int hash = new Object().hashCode(); Runnable r = () -> System.out.println(hash); r.run();`},
		{"hash before a class is loaded", `int hash = new Object().hashCode(); System.out.println(hash + "" + Side.A);`},
		{"hash before an exit", `System.out.println(new Main()); System.exit(0);`},
		{"exit with a status", `System.exit(3);`},
		{"exception", `throw new IllegalStateException("no");`},
		{"printed trace", `new Exception().printStackTrace();`},
		{"message that names the loader", `try { Object o = new Main(); o = (String) o; } catch (ClassCastException e) { System.out.println(e); }`},
		{"byte left in the buffer", `System.out.write('x');`},
		{"write after a close", `System.out.close(); try { new FileOutputStream(FileDescriptor.out).write(1); } catch (IOException e) { System.err.println(e); }`},
		{"file", `new FileOutputStream("out").close();`},
		{"property", `System.out.println(System.getProperty("sun.java.command"));`},
		{"free memory", `System.out.println(Runtime.getRuntime().freeMemory() + Runtime.getRuntime().totalMemory() > 0);`},
		{"much memory", `System.out.println(new byte[130 << 20].length);`},
		{"caught lack of memory", `try { System.out.println(new long[1 << 30].length); } catch (OutOfMemoryError e) { System.out.println("caught"); }`},
	}
	code := "switch (new BufferedReader(new InputStreamReader(System.in)).readLine()) {\n"
	for _, trick := range tricks {
		code += "case \"" + trick[0] + "\": if (true) { " + trick[1] + " } break;\n"
	}
	files := java(code+"}", "enum Side { A, B, C, D, E }")
	for _, trick := range tricks {
		same(t, program{name: trick[0], files: files, inputs: []string{"0", trick[0]}, wantWarm: "wn"})
	}
}

func TestJavaNearALimitOrOffTheList(t *testing.T) {
	testkit.Need(t, "javac")
	for _, p := range []program{
		{name: "deep recursion", wantWarm: "wn", inputs: []string{"1", "0"},
			files: java(readN+`try { System.out.println(down(n == 0 ? -1 : 50000)); } catch (StackOverflowError e) { System.out.println("caught"); }`,
				"static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }")},
		{name: "statics that would fill the heap", wantWarm: "w", inputs: []string{"1", "2", "3", "4", "5", "6", "7"},
			files: java(readN+"System.out.println(++big[n]); System.exit(0);", "static int[] big = new int[6 << 20];")},
		{name: "loop that catches its exit", wantWarm: "n", inputs: []string{"1"}, want: "WA ",
			files: java("while (true) try { System.exit(0); } catch (Throwable t) {}", "")},
		{name: "thread", wantWarm: "n", want: "WA late\n, WA late\n", files: java(`new Thread(() -> System.out.println("late")).start();`, "")},
		{name: "limit near the start of a JVM", wantWarm: "n", spec: "limits: {time: 900ms}\ncases: [{input: a, answer: x}]", files: java("", "")},
	} {
		same(t, p)
	}
}
