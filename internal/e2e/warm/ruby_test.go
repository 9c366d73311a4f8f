//go:build linux && (amd64 || arm64) && !portable

package warm

import (
	"fmt"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

func ruby(code string) testkit.Files { return testkit.Files{"main.rb": code} }

func TestRubyCaseStartsAsNew(t *testing.T) {
	testkit.Need(t, "ruby")
	for _, p := range []program{
		{name: "one line", files: ruby("puts gets"), want: "WA 1\n, WA 2\n"},
		{name: "whole input", files: ruby("p STDIN.read, $., ARGF.filename, STDIN.external_encoding, STDOUT.sync")},
		{name: "empty file", files: testkit.Files{"main.rb": "\n#"}},
		{name: "main", files: ruby("puts 'right' if __FILE__ == $0"), want: "AC right\n, AC right\n"},
		{name: "own files", files: testkit.Files{"main.rb": "require_relative 'lib/a'\np $n += 1", "lib/a.rb": "$n = 1"}},
		{name: "libraries", files: ruby("require 'set'\nrequire 'prime'\np Set[2, 1], 7.prime?, Gem::VERSION")},
		{name: "changed built-in", files: ruby("class Array; @n = (@n || 0) + 1; p @n; end"), want: "WA 1\n, WA 1\n"},
		{name: "what it sees of itself", spec: `cases: [{args: [é, "", "a b", -x, ""], answer: x}, {args: [], answer: x}]`,
			files: ruby(`p ARGV, ARGV.map(&:frozen?), ARGV.map(&:encoding), ENV.keys.sort, $0, __FILE__, __dir__, __ENCODING__, $?, $_, $!
				p Dir.children('.'), Dir.pwd == File.realpath(ENV['HOME']), Object.new.object_id, TOPLEVEL_BINDING.local_variables
				p Object.constants.size, Object.private_instance_methods.size, global_variables.size, $LOADED_FEATURES.size, 'a'.frozen?`)},
		{name: "nothing of the server is open", files: ruby("p (20..22).map { |n| IO.for_fd(n).stat rescue nil }")},
		{name: "deep recursion", files: ruby("def f(n) = n == 0 ? 0 : 1 + f(n - 1)\np f(100_000)")},
		{name: "temporary file", files: ruby("require 'tempfile'\nTempfile.create { puts 'right' }"), want: "AC right\n, AC right\n"},
		{name: "thread", files: ruby("p Thread.new { 1 }.value")},
		{name: "child", files: ruby("p `echo 1`, $?.success?")},
		{name: "the end", files: ruby("at_exit { puts 2 }\nEND { puts 3 }\nputs 1\nexit\nputs 4"), want: "WA 1\n3\n2\n, WA 1\n3\n2\n"},
		{name: "file left open", files: ruby("File.open('out', 'w').print 'x'"), want: "AC ",
			spec: "cases: [{input: x, writes: {out: x}}]"},
	} {
		p.wantWarm = "w"
		same(t, p)
	}
}

func TestRubyThatTakesANewProcess(t *testing.T) {
	testkit.Need(t, "ruby")
	for name, code := range map[string]string{
		"exception":            "[].frist",
		"status":               "exit 3",
		"exception at the end": "at_exit { raise 'no' }",
		"signal":               "Process.kill(:TERM, $$); sleep 1",
		"data after the end":   "puts DATA.read\n__END__\nright",
		"data if there is any": "puts((defined?(DATA) ? DATA : STDIN).read)\n__END__\nright",
		"backtrace":            "begin; raise 'no'; rescue => e; warn e.backtrace; end",
		"variables of the top": "require 'erb'\nword = 'right'\nputs ERB.new('<%= word %>').result",
		"flags":                "#!/usr/bin/ruby -l\nprint 'right'",
	} {
		same(t, program{name: name, wantWarm: "n", files: ruby(code)})
	}
}

func TestRubyIsSeededForEachCase(t *testing.T) {
	testkit.Need(t, "ruby")
	for _, random := range []string{"rand", "(1..50).to_a.shuffle", "Random.new.seed"} {
		p := program{files: ruby("p(" + random + ")")}
		if runs, letters := runAll(t, warmHost, p.problem(t), p.source(t)); letters != "ww" || runs[0].Stdout == runs[1].Stdout {
			t.Errorf("%s ran as %s, and gave %v", random, letters, runs)
		}
	}
}

func TestSharedRubyKeepsNothingOfAProgram(t *testing.T) {
	testkit.Need(t, "ruby")
	const look = "require_relative '%s'\np Dir.glob('*.rb', base: __dir__), NAME, $mark\n$mark = 1\nwarn Process.ppid"
	var parents []string
	for _, name := range []string{"a", "b"} {
		p := program{files: testkit.Files{"main.rb": fmt.Sprintf(look, name), name + ".rb": "NAME = :" + name}}
		runs, letters := runAll(t, warmHost, p.problem(t), p.source(t))
		if letters != "ww" || runs[1].Stdout != fmt.Sprintf("[\"%s.rb\", \"main.rb\"]\n:%[1]s\nnil\n", name) {
			t.Errorf("%s ran as %s, and gave %v", name, letters, runs)
		}
		parents = append(parents, runs[1].Stderr)
	}
	if parents[0] != parents[1] {
		t.Errorf("the programs did not share a Ruby: %q", parents)
	}
}

func TestRubyCaseCannotReachItsServer(t *testing.T) {
	testkit.Need(t, "ruby")
	if warmHost.Pool.Level() == sandbox.None {
		t.Skip("no isolation")
	}
	same(t, program{name: "files of its parent", wantWarm: "w", want: "AC right\n, AC right\n",
		files: ruby(`%w[mem environ fd/0 fd/20 fd/21].each { |name| p File.open("/proc/#{Process.ppid}/#{name}") rescue nil }; puts 'right'`)})
}
