package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// folder holds the files, and each of testdata's programs built under its own name.
func folder(b *testing.B, files testkit.Files, programs ...string) testkit.Dir {
	testkit.Need(b, "gcc")
	dir := testkit.Folder(b, files)
	for _, name := range programs {
		source, err := filepath.Abs("testdata/" + name + ".c")
		testkit.Must(b, err)
		dir.Run(dir.Command("gcc", "-O2", "-o", name, source)).Want(0)
	}
	return dir
}

func sums(count int) string {
	var spec strings.Builder
	spec.WriteString("cases:\n")
	for i := range count {
		fmt.Fprintf(&spec, "  - {input: \"%d 1\\n\", answer: \"%d\\n\"}\n", i, i+1)
	}
	return spec.String()
}

// race times the commands in turn, round after round, so that all meet the same machine. It returns their medians in seconds.
func race(b *testing.B, dir testkit.Dir, commands ...[]string) []float64 {
	times := make([][]float64, len(commands))
	round := func() {
		for i, words := range commands {
			command := dir.Command(words[0], words[1:]...)
			start := time.Now()
			outcome := dir.Run(command)
			times[i] = append(times[i], time.Since(start).Seconds())
			outcome.Want(0)
		}
	}
	round() // warms the caches
	clear(times)
	for b.Loop() {
		round()
	}
	medians := make([]float64, len(commands))
	for i := range times {
		slices.Sort(times[i])
		medians[i] = times[i][len(times[i])/2]
	}
	b.ReportMetric(0, "ns/op")
	return medians
}

func run(b *testing.B, args ...string) []string {
	return append([]string{testkit.Binary(b), "run"}, args...)
}

// peakMiB polls the grader's own peak, since its rusage would hold this test's.
func peakMiB(b *testing.B, dir testkit.Dir, words []string) (peak float64) {
	command := dir.Command(words[0], words[1:]...)
	testkit.Must(b, command.Start())
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			testkit.Must(b, err)
			return peak
		case <-time.After(time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
				kib, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
				peak = kib / 1024
			}
		}
	}
}

func BenchmarkTinyCases(b *testing.B) {
	const count = 2000
	dir := folder(b, testkit.Files{"p/problem.yaml": sums(count), "input": "1 2\n"}, "floor", "sum")
	one := run(b, "p", "sum", "--jobs", "1", "--isolation", "namespaces")
	t := race(b, dir, []string{"./floor", strconv.Itoa(count), "input", "./sum"}, one,
		run(b, "p", "sum", "--jobs", "2", "--isolation", "namespaces"), run(b, "p", "sum", "--jobs", "1", "--isolation", "landlock"))
	b.ReportMetric(t[0]*1000/count, "floor-ms/case")
	b.ReportMetric(t[1]/t[0], "x-floor")
	b.ReportMetric(t[1]/t[2], "x-faster-on-2-jobs")
	b.ReportMetric(t[3]/t[0], "x-floor-landlock")
	b.ReportMetric(peakMiB(b, dir, one), "peak-MiB")
}

// BenchmarkOtherSandbox times the floor's loop with a sandbox around each run: bubblewrap,
// or the words of BENCH_SANDBOX, in which {dir} is the folder that holds the program sum.
func BenchmarkOtherSandbox(b *testing.B) {
	const count = 500
	dir := folder(b, testkit.Files{"input": "1 2\n"}, "floor", "sum")
	words := os.Getenv("BENCH_SANDBOX")
	if words == "" {
		bwrap, err := exec.LookPath("bwrap")
		if err != nil {
			b.Skip(err)
		}
		words = bwrap + " --unshare-all --ro-bind /usr /usr --symlink usr/lib /lib --symlink usr/lib64 /lib64" +
			" --proc /proc --dev /dev --tmpfs /tmp --ro-bind {dir} /box /box/sum"
	}
	loop := []string{"./floor", strconv.Itoa(count), "input"}
	t := race(b, dir, append(loop, "./sum"), slices.Concat(loop, strings.Fields(strings.ReplaceAll(words, "{dir}", dir.Path))))
	b.ReportMetric(t[1]/t[0], "x-floor")
}

func BenchmarkOneCase(b *testing.B) {
	source, err := os.ReadFile("testdata/sum.c")
	testkit.Must(b, err)
	dir := folder(b, testkit.Files{"p/problem.yaml": sums(1), "sum.c": string(source)}, "sum")
	t := race(b, dir, run(b, "p", "sum"), run(b, "p", "sum.c"))
	b.ReportMetric(t[0]*1000, "executable-ms")
	b.ReportMetric(t[1]*1000, "cached-source-ms")
}

func BenchmarkGrowth(b *testing.B) {
	dir := folder(b, testkit.Files{"few/problem.yaml": sums(2000), "many/problem.yaml": sums(20000)}, "sum")
	few, many := run(b, "few", "sum"), run(b, "many", "sum")
	t := race(b, dir, few, many)
	b.ReportMetric(t[1]/t[0], "x-time-for-10x-cases")
	b.ReportMetric(peakMiB(b, dir, few), "peak-MiB-2000")
	b.ReportMetric(peakMiB(b, dir, many), "peak-MiB-20000")
}

func BenchmarkChecker(b *testing.B) {
	const count = 1000
	dir := folder(b, testkit.Files{"plain.yaml": sums(count), "checked.yaml": "compare: {checker: check, protocol: kattis}\n" + sums(count)}, "sum", "check")
	t := race(b, dir, run(b, "plain.yaml", "sum", "--jobs", "1"), run(b, "checked.yaml", "sum", "--jobs", "1"))
	b.ReportMetric(t[1]/t[0], "x-plain")
}

func BenchmarkInteraction(b *testing.B) {
	const rounds = "50000"
	dir := folder(b, testkit.Files{"rounds": rounds,
		"p.yaml": "limits: {time: 10s}\ninteractor: {path: ask, protocol: kattis}\ncases: [{input: " + rounds + "}]"}, "ask", "echo")
	dir.Shell("mkfifo back").Want(0)
	t := race(b, dir, []string{"sh", "-c", "./echo <back | ./ask rounds >back; test $? = 42"}, run(b, "p.yaml", "echo"))
	b.ReportMetric(t[1]/t[0], "x-bare-pipes")
}

func BenchmarkLargeInput(b *testing.B) {
	dir := folder(b, testkit.Files{"big.in": strings.Repeat("123456789\n", 10_000_000), "count": testkit.Script("exec wc -c"),
		"p.yaml": "cases:\n" + strings.Repeat("  - {input_file: big.in, answer: 100000000}\n", 4)})
	words := run(b, "p.yaml", "count", "--jobs", "4")
	b.ReportMetric(race(b, dir, words)[0]/4, "s/case")
	b.ReportMetric(peakMiB(b, dir, words), "peak-MiB")
}
