package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Each sample adds up a list of numbers, the way that students do. The plain commands use the same flags as ours.
var samples = []struct{ language, name, code, compile, run string }{
	{"cpp", "main.cpp", `#include <bits/stdc++.h>
using namespace std;
int main() {
	int n; cin >> n;
	vector<int> v(n);
	for (int& x : v) cin >> x;
	sort(v.begin(), v.end());
	cout << accumulate(v.begin(), v.end(), 0LL) << "\n";
}
// `, "g++ -O2 -std=gnu++20 main.cpp -o main", "./main"},
	{"java", "Main.java", `import java.util.*;
public class Main {
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		List<Integer> v = new ArrayList<>();
		for (int n = in.nextInt(); n > 0; n--) v.add(in.nextInt());
		Collections.sort(v);
		long sum = 0;
		for (int x : v) sum += x;
		System.out.println("" + sum);
	}
}
// `, "javac Main.java", "java Main"},
	{"python", "main.py", "input()\nprint(sum(sorted(map(int, input().split()))))\n# ", "", "python3 main.py"},
	{"go", "main.go", `package main
import "fmt"
func main() {
	var n, x, sum int
	for fmt.Scan(&n); n > 0; n-- { fmt.Scan(&x); sum += x }
	fmt.Println(sum)
}
// `, "go build -o main main.go", "./main"},
	{"cpp", "usual.cpp", `#include <algorithm>
#include <cmath>
#include <iostream>
#include <vector>
using namespace std;
int main() {
	int n, sum = 0; cin >> n;
	vector<int> v(n);
	for (int& x : v) cin >> x;
	sort(v.begin(), v.end());
	for (int x : v) sum += abs(x);
	cout << sum << "\n";
}
// `, "g++ -O2 -std=gnu++20 usual.cpp -o main", "./main"},
}

const sampleInput, sampleAnswer = "3\n1 2 3\n", "6"

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

func plainly(b *testing.B, dir, command string) {
	words := strings.Fields(command)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(sampleInput)
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, out)
	}
}

func reportAgainst(b *testing.B, plain, ours time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "ms/op")
	b.ReportMetric(plain.Seconds()*1000/float64(b.N), "plain-ms/op")
	b.ReportMetric(float64(plain)/float64(ours), "times-faster")
}

// unique returns code that no cache has seen.
func unique(code string) string { return fmt.Sprintln(code, time.Now().UnixNano()) }

// BenchmarkBuild builds new submissions in turn with us and with the plain command, once the prebuilts exist.
func BenchmarkBuild(b *testing.B) {
	for _, s := range samples {
		if s.compile == "" {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			need(b, s.language)
			for range 8 {
				build(b, shared, tree{s.name: unique(s.code)})
			}
			dir := b.TempDir()
			var plain, ours time.Duration
			for b.Loop() {
				code := unique(s.code)
				must(b, os.WriteFile(filepath.Join(dir, s.name), []byte(code), 0o600))
				plain += timed(func() { plainly(b, dir, s.compile) })
				ours += timed(func() { build(b, shared, tree{s.name: code}) })
			}
			reportAgainst(b, plain, ours)
		})
	}
}

// BenchmarkStart runs one small case in turn in the sandbox and with the plain command.
func BenchmarkStart(b *testing.B) {
	for _, s := range samples[1:3] {
		b.Run(s.language, func(b *testing.B) {
			need(b, s.language)
			build(b, shared, tree{s.name: unique(s.code)})
			p, dir := build(b, shared, tree{s.name: unique(s.code)}), b.TempDir()
			must(b, os.WriteFile(filepath.Join(dir, s.name), []byte(s.code), 0o600))
			if s.compile != "" {
				plainly(b, dir, s.compile)
			}
			var plain, ours time.Duration
			for b.Loop() {
				plain += timed(func() { plainly(b, dir, s.run) })
				ours += timed(func() { wantOutput(b, p, sampleInput, sampleAnswer) })
			}
			reportAgainst(b, plain, ours)
		})
	}
}

// BenchmarkUnchanged plans a submission and finds its build in the cache.
func BenchmarkUnchanged(b *testing.B) {
	for _, s := range samples {
		b.Run(s.language, func(b *testing.B) {
			need(b, s.language)
			build(b, shared, tree{s.name: s.code})
			for b.Loop() {
				build(b, shared, tree{s.name: s.code}).Command(testLimits())
			}
		})
	}
}

func BenchmarkLanguageTable(b *testing.B) {
	for b.Loop() {
		readBuiltins()
	}
}
