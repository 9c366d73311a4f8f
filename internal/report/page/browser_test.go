package page

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// patience is how long anything may take before a test gives up. It is no measure of speed.
const patience = 90 * time.Second

// browser is a headless Chromium, driven over the pipe of its DevTools protocol.
type browser struct {
	process  *exec.Cmd
	profile  string
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	lastID   int
	loads    int      // of pages, in any tab
	errors   []string // uncaught exceptions, and what the page's policy refused
}

var chromium *browser // started by the first test that needs it

func TestMain(m *testing.M) {
	m.Run()
	if chromium != nil {
		_ = syscall.Kill(-chromium.process.Process.Pid, syscall.SIGKILL)
		_ = chromium.process.Wait()
		_ = os.RemoveAll(chromium.profile)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startBrowser(t testing.TB) *browser {
	testkit.Slow(t)
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" && os.Getenv("CI") == "true" {
		t.Fatal("chromium is not on PATH")
	} else if path == "" {
		t.Skip("chromium is not on PATH")
	}
	b := &browser{profile: must(os.MkdirTemp("", "chromium"))}
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + b.profile, "about:blank"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	pipe := func() (*os.File, *os.File) {
		r, w, err := os.Pipe()
		return must(r, err), w
	}
	var in, out *os.File
	in, b.commands = pipe()
	b.replies, out = pipe()
	b.reader = bufio.NewReader(b.replies)
	b.process = exec.Command(path, args...)
	b.process.Env = append(os.Environ(), "TMPDIR="+b.profile)
	b.process.ExtraFiles = []*os.File{in, out}
	b.process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := b.process.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = in.Close(), out.Close()
	return b
}

type params = map[string]any

// tab is one open page.
type tab struct {
	testing.TB
	session string
	file    string
}

func (p tab) call(method string, arguments params, result any) {
	p.Helper()
	b := chromium
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": arguments}
	if p.session != "" {
		command["sessionId"] = p.session
	}
	must(b.commands.Write(append(must(json.Marshal(command)), 0)))
	_ = b.replies.SetReadDeadline(time.Now().Add(patience))
	for {
		var reply struct {
			ID                    int
			Method                string
			Params, Result, Error json.RawMessage
		}
		data, err := b.reader.ReadBytes(0)
		if err == nil {
			err = json.Unmarshal(bytes.TrimSuffix(data, []byte{0}), &reply)
		}
		switch {
		case err != nil || reply.Error != nil:
			p.Fatalf("%s: %v %s", method, err, reply.Error)
		case reply.Method == "Runtime.exceptionThrown", reply.Method == "Log.entryAdded" && bytes.Contains(reply.Params, []byte(`"level":"error"`)):
			b.errors = append(b.errors, string(reply.Params))
		case reply.Method == "Page.loadEventFired":
			b.loads++
		case reply.ID == b.lastID:
			if result != nil {
				must(0, json.Unmarshal(reply.Result, result))
			}
			return
		}
	}
}

// openFile opens a page as a teacher does, from a file. Any error of the page fails the test.
func openFile(t testing.TB, content []byte) tab {
	t.Helper()
	if chromium == nil {
		chromium = startBrowser(t)
	}
	file := filepath.Join(t.TempDir(), "report.html")
	must(0, os.WriteFile(file, content, 0o600))
	var target struct{ TargetID, SessionID string }
	top := tab{TB: t}
	top.call("Target.createTarget", params{"url": "about:blank"}, &target)
	top.call("Target.attachToTarget", params{"targetId": target.TargetID, "flatten": true}, &target)
	t.Cleanup(func() {
		top.call("Target.closeTarget", params{"targetId": target.TargetID}, nil)
		for _, message := range chromium.errors {
			t.Errorf("the page reported %s", message)
		}
		chromium.errors = nil
	})
	p := tab{t, target.SessionID, file}
	p.call("Runtime.enable", params{}, nil)
	p.call("Page.enable", params{}, nil)
	p.call("Performance.enable", params{}, nil)
	p.call("Log.enable", params{}, nil)
	p.call("Emulation.setFocusEmulationEnabled", params{"enabled": true}, nil)
	p.resize(1280, 900)
	p.call("Page.navigate", params{"url": "file://" + file}, nil)
	p.expect(`location.protocol + document.readyState`, "file:complete")
	return p
}

func (p tab) reload() {
	p.Helper()
	before := chromium.loads
	p.call("Page.reload", params{}, nil)
	for deadline := time.Now().Add(patience); chromium.loads == before; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatal("the page did not load again")
		}
		tab{TB: p.TB}.call("Browser.getVersion", params{}, nil) // reads the events; the page cannot be asked while it is replaced
	}
}

// cpuMillis is the CPU time of the tab's process so far.
func (p tab) cpuMillis() float64 {
	var reply struct {
		Metrics []struct {
			Name  string
			Value float64
		}
	}
	p.call("Performance.getMetrics", params{}, &reply)
	for _, m := range reply.Metrics {
		if m.Name == "ProcessTime" {
			return m.Value * 1000
		}
	}
	p.Fatal("Chromium gave no ProcessTime")
	return 0
}

// replace reloads the page after a regrade has written it again.
func (p tab) replace(content []byte) {
	p.Helper()
	must(0, os.WriteFile(p.file, content, 0o600))
	p.reload()
}

// inSight waits until the start of an element is on the screen and uncovered, or until it is not.
func (p tab) inSight(selector string, want bool) {
	p.Helper()
	p.expect(fmt.Sprintf(`{
		const e = document.querySelector(%q), box = e?.getBoundingClientRect();
		e && e.contains(document.elementFromPoint(box.x + 5, box.y + box.height / 2));
	}`, selector), want)
}

// write enters text as an input method does.
func (p tab) write(text string) { p.call("Input.insertText", params{"text": text}, nil) }

func (p tab) resize(width, height int) {
	p.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (p tab) eval(expression string) any {
	p.Helper()
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	p.call("Runtime.evaluate", params{"expression": expression, "returnByValue": true, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		p.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// expect waits until an expression has a value.
func (p tab) expect(expression string, value any) {
	p.Helper()
	var want any
	must(0, json.Unmarshal(must(json.Marshal(value)), &want))
	for deadline := time.Now().Add(patience / 3); ; time.Sleep(10 * time.Millisecond) {
		if got := p.eval(expression); reflect.DeepEqual(got, want) {
			return
		} else if time.Now().After(deadline) {
			p.Fatalf("%s\n got %#v\nwant %#v", expression, got, want)
		}
	}
}

// shows waits until the elements that a selector picks have these texts.
func (p tab) shows(selector string, texts ...string) {
	p.Helper()
	p.expect(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)`, selector), append([]string{}, texts...))
}

// click uses the mouse, so it misses an element that another covers.
func (p tab) click(selector string) {
	p.Helper()
	p.expect(fmt.Sprintf(`!!document.querySelector(%q)?.checkVisibility()`, selector), true)
	at := p.eval(fmt.Sprintf(`{
		const e = document.querySelector(%q);
		e.scrollIntoView({block: 'nearest', inline: 'nearest'});
		const box = e.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)).([]any)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		p.call("Input.dispatchMouseEvent", params{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}, nil)
	}
}

// press presses keys, each a character or a name such as "Enter" or "Control+End".
func (p tab) press(keys ...string) {
	p.Helper()
	codes := map[string]int{"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35}
	for _, key := range keys {
		key, control := strings.CutPrefix(key, "Control+")
		event := params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": codes[key]}
		switch {
		case control:
			event["modifiers"] = 2
		case key == "Enter":
			event["text"] = "\r"
		case len([]rune(key)) == 1:
			event["text"] = key
		}
		p.call("Input.dispatchKeyEvent", event, nil)
		p.call("Input.dispatchKeyEvent", params{"type": "keyUp", "key": key}, nil)
	}
}

func (p tab) search(query string) {
	p.Helper()
	p.eval(`document.activeElement.blur()`)
	p.press("/", "Backspace")
	p.press(strings.Split(query, "")...)
}
