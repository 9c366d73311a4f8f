package class_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
	"grader/reference"
)

// byHand is what staff would write instead: it only compiles, runs and compares one submission.
const byHand = `work=work/$(basename "$1"); mkdir -p "$work"
case $(echo "$1"/*) in
*.cpp) g++ -O2 -std=gnu++20 -o "$work/a.out" "$1"/*.cpp && run="$work/a.out" ;;
*.java) javac -d "$work" "$1"/*.java && run="java -cp $work Main" ;;
*.py) run="python3 $1/solution.py" ;;
esac
for input in problem/*.in; do
	$run < "$input" > "$work/output"
	diff -q "$work/output" "${input%.in}.ans" > /dev/null || echo "$1 fails $input"
done`

var mixed = []string{"solution.cpp", "Main.java", "solution.py"}

// twoCartClass is 100 different programs, made from these samples in turn. One in five is wrong when there is no way.
func twoCartClass(b *testing.B, samples []string) testkit.Files {
	files := testkit.Files{}
	for i := range 100 {
		name := samples[i%len(samples)]
		data, err := os.ReadFile(filepath.Join(testkit.Root(b), "problems/two-cart/_submissions/accepted", name))
		testkit.Must(b, err)
		source := strings.ReplaceAll(string(data), "NEVER", fmt.Sprint("NEVER_", i))
		if i%5 == 0 {
			source = strings.NewReplacer("? 0 : best", "? -1 : best", "print(0 if", "print(-1 if").Replace(source)
		}
		files[fmt.Sprintf("class/s%03d/%s", i, name)] = source
	}
	return files
}

func twoCartCase(b *testing.B, n int) testkit.Files {
	task, _ := reference.Lookup("two-cart")
	input, err := task.Generate(nil, int64(n))
	testkit.Must(b, err)
	answer, err := task.Solve(input)
	testkit.Must(b, err)
	return testkit.Files{fmt.Sprintf("problem/%d.in", n): string(input), fmt.Sprintf("problem/%d.ans", n): string(answer)}
}

// cost is what a command took. The peak is the most memory that any one process of it held.
type cost struct {
	testkit.Outcome
	seconds, cpuSeconds, peakMiB float64
}

// timed runs a line of sh with no deadline.
func timed(dir testkit.Dir, line string) cost {
	command := dir.Command("sh", "-c", line)
	command.Cancel, command.WaitDelay = nil, 0
	start := time.Now()
	c := cost{Outcome: dir.Run(command).Want(0)}
	state := command.ProcessState
	c.seconds, c.cpuSeconds = time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds()
	if c.peakMiB = float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024; runtime.GOOS == "darwin" { // which counts bytes
		c.peakMiB /= 1024
	}
	return c
}

// BenchmarkClass grades 100 submissions on 50 cases from a cold cache, beside xargs, and then again.
func BenchmarkClass(b *testing.B) {
	testkit.Need(b, "g++", "javac", "/usr/bin/python3", "xargs")
	b.Setenv("PATH", "/usr/bin:"+os.Getenv("PATH")) // a version manager's Python starts slowly, which would flatter the grader
	b.Run("mixed", func(b *testing.B) { benchmarkClass(b, mixed...) })
	b.Run("python", func(b *testing.B) { benchmarkClass(b, "solution.py") })
	b.Run("java", func(b *testing.B) { benchmarkClass(b, "Main.java") })
}

func benchmarkClass(b *testing.B, samples ...string) {
	const grade = "GRADER_CACHE=$PWD/cache grader grade problem class --out out"
	for b.Loop() {
		dir := testkit.Folder(b, twoCartClass(b, samples))
		dir.Write(testkit.Files{"by-hand.sh": testkit.Script(byHand)})
		for n := range 50 {
			dir.Write(twoCartCase(b, n))
		}
		cold := timed(dir, grade)
		script := timed(dir, "ls -d class/* | xargs -n 1 -P "+fmt.Sprint(runtime.NumCPU())+" ./by-hand.sh")
		failures := 0
		for _, s := range read(b, dir, "out").students {
			for _, c := range s.Results[0].Cases {
				if c.Verdict != "AC" {
					failures++
				}
			}
		}
		if want := strings.Count(script.Stdout, "fails"); failures != want || want == 0 {
			b.Fatalf("the grader found %d failures, and the script %d", failures, want)
		}
		unchanged := timed(dir, grade)
		unchanged.Want(0, "Ran 0 programs")
		dir.Write(twoCartCase(b, 50))
		oneCase := timed(dir, grade)
		oneCase.Want(0, "Ran 100 programs")

		b.ReportMetric(script.seconds, "xargs-s")
		b.ReportMetric(cold.seconds, "cold-s")
		b.ReportMetric(script.seconds/cold.seconds, "times-faster")
		b.ReportMetric(script.cpuSeconds/cold.cpuSeconds, "times-less-cpu")
		b.ReportMetric(100*oneCase.seconds/cold.seconds, "new-case-%-of-cold")
		b.ReportMetric(unchanged.seconds, "unchanged-s")
	}
}

// shellClass has 100 cases. One student in four fails them all, each with a wrong answer and two kilobytes of errors of its own.
func shellClass(students int) testkit.Files {
	files := testkit.Files{}
	for n := range 100 {
		files[fmt.Sprintf("problem/%d.in", n)], files[fmt.Sprintf("problem/%d.ans", n)] = fmt.Sprintln(n, 1), fmt.Sprintln(n+1)
	}
	for i := range students {
		body := fmt.Sprintf("read a b; echo $((a + b)) # %d", i)
		if i%4 == 0 {
			body = fmt.Sprintf(`read a b; echo $((a + %d)); printf "at step %%s of $a: the sum is not yet right\n" %s >&2`, i+2, strings.Repeat(fmt.Sprint(i, " "), 48))
		}
		files[fmt.Sprintf("class/s%04d.sh", i)] = testkit.Script(body)
	}
	return files
}

// BenchmarkScale shows how time and memory grow with a class.
func BenchmarkScale(b *testing.B) {
	for _, students := range []int{250, 1000, 4000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			files := shellClass(students)
			for b.Loop() {
				dir := testkit.Folder(b, files)
				const grade = "GRADER_CACHE=$PWD/cache grader grade problem class --out out"
				cold := timed(dir, grade)
				class, _, err := results.Read(dir.Join("out/results.json"))
				if testkit.Must(b, err); class.Counts.Graded != students {
					b.Fatalf("got %+v, want all graded", class.Counts)
				}
				unchanged := timed(dir, grade)
				dir.Write(testkit.Files{"problem/0.in": "500 1\n", "problem/0.ans": "501\n"})
				oneCase := timed(dir, grade)

				b.ReportMetric(1000*cold.seconds/float64(students), "ms/student")
				b.ReportMetric(max(cold.peakMiB, oneCase.peakMiB), "peak-MiB")
				b.ReportMetric(unchanged.seconds, "unchanged-s")
				b.ReportMetric(oneCase.seconds, "fixed-case-s")
			}
		})
	}
}
