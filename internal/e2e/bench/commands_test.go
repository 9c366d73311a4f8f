package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkTenTimes gives each command a usual amount of work and ten times that, with an empty cache.
func BenchmarkTenTimes(b *testing.B) {
	const shards = "for i in 1 2; do grader grade few.yaml class --shard $i/2 --no-explain --out part-$i; done"
	for _, c := range []struct {
		name, before, line string
		size               int
	}{
		{"verify", "true", "grader verify p", 200},
		{"stress", "true", "grader stress p rare.sh --seed 1; test $? = 1", 200},
		{"case-add", "true", "grader case add p inputs/*", 200},
		{"export", "true", "grader export student p --out handout", 200},
		{"one-case", "true", "grader run p sum --case 1", 1000},
		{"similar", "true", "grader similar class", 200},
		{"merge", shards, "grader merge part-1 part-2 --out all", 100},
		{"collect", "git init -q host; git -C host -c user.name=s -c user.email=s@example.edu commit -q --allow-empty -m work;" +
			"for s in $(ls class); do ln -s host host-$s; done", `grader collect roster.csv --url "file://$PWD/host-{login}" --out clones`, 30},
	} {
		b.Run(c.name, func(b *testing.B) {
			var costs [2]cost
			for b.Loop() {
				for i, size := range []int{c.size, 10 * c.size} {
					dir := course(b, size)
					timed(dir, c.before)
					costs[i].add(timed(dir.Env("GRADER_CACHE="+b.TempDir()), c.line))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(costs[0].seconds/float64(b.N), "usual-s")
			b.ReportMetric(costs[1].seconds/costs[0].seconds, "x-time")
			b.ReportMetric(costs[1].cpuSeconds/costs[0].cpuSeconds, "x-cpu")
		})
	}
}

// course has as many cases, new inputs and students as its size.
func course(b *testing.B, size int) testkit.Dir {
	files := testkit.Files{"p/problem.yaml": "reference: sum\n" + sums(size), "few.yaml": sums(3), "roster.csv": "login\n",
		"rare.sh": testkit.Script("read a b; echo $((a + 1))")}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range size {
		code := "a, b = map(int, input().split())\nprint(a + b)\n"
		for range 30 {
			code += fmt.Sprintf([]string{"a = a + %d\n", "if a < %d: b = min(a, b)\n", "for c in range(%d): b += c\n", "a, b = b %% (%d + 1), a\n"}[random.IntN(4)], random.IntN(99))
		}
		files[fmt.Sprintf("inputs/new%d.in", i)], files[fmt.Sprintf("class/s%d/sum.py", i)] = fmt.Sprintln(i, 2), code
		files["roster.csv"] += fmt.Sprintf("s%d\n", i)
	}
	dir := folder(b, files, "sum")
	dir.Shell("cp sum p").Want(0)
	return dir
}

// BenchmarkLargeCall sets a call with a million numbers against the same numbers on standard input.
func BenchmarkLargeCall(b *testing.B) {
	const count = 1_000_000
	numbers := strings.Repeat("123456, ", count-1) + "123456"
	const limits = "limits: {time: 10s}\n"
	for file, code := range map[string]string{
		"total.py": "def total(xs):\n    return len(xs)\nif __name__ == '__main__':\n    print(total(list(map(int, input().split()))))\n",
		"total.js": "function total(xs) { return xs.length; }\n" +
			"console.log(total(require('fs').readFileSync(0, 'utf8').split(' ').map(Number)));",
		"total.cpp": "#include <iostream>\n#include <vector>\nint total(std::vector<int> xs) { return xs.size(); }\n" +
			"int main() { std::vector<int> xs; for (int x; std::cin >> x;) xs.push_back(x); std::cout << total(xs); }",
	} {
		b.Run(file, func(b *testing.B) {
			dir := folder(b, testkit.Files{file: code,
				"plain.yaml": fmt.Sprintf("%scases: [{input: '%s', answer: '%d'}]", limits, strings.ReplaceAll(numbers, ",", ""), count),
				"calls.yaml": fmt.Sprintf("%sfunctions: 'total(xs: int[]) -> int'\ncases: [{call: 'total([%s])', returns: %d}]", limits, numbers, count)})
			t := race(b, dir, run(b, "plain.yaml", file), run(b, "calls.yaml", file))
			b.ReportMetric(t[0]*1000, "plain-ms")
			b.ReportMetric(t[1]/t[0], "x-plain")
		})
	}
}
