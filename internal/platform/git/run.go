package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"grader/internal/base/text"
)

// Origin stands for the address among the arguments of Remote, so that no address can be taken for an option.
const Origin = "grader-origin"

const maxWait = 10 * time.Minute // for one exchange with a host

var errSlow = errors.New("the host took more than 10 minutes")

// ErrNoGit is the error of every command on a machine without git.
var ErrNoGit = errors.New("git is not installed, or not on the PATH")

// restraints hold for every command, whatever the user's own configuration says.
var restraints = []string{
	"core.hooksPath=" + os.DevNull, "core.fsmonitor=false", "core.commitGraph=false", "core.logAllRefUpdates=false",
	"gc.auto=0", "maintenance.auto=false", "fetch.writeCommitGraph=false", "fetch.unpackLimit=1",
	"fetch.recurseSubmodules=no", "push.recurseSubmodules=no", "push.followTags=false", "credential.interactive=false",
}

// Local runs git in a bare repository that we made, with none of the user's configuration and no way to reach another.
func Local(ctx context.Context, dir string, stdin []byte, args ...string) ([]byte, error) {
	cmd := local(ctx, dir, args...)
	cmd.Stdin = bytes.NewReader(stdin)
	return output(ctx, cmd, "")
}

func local(ctx context.Context, dir string, args ...string) *exec.Cmd {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	env = append(env, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_ALLOW_PROTOCOL=")
	return command(ctx, dir, env, args)
}

// Remote runs git in a bare repository that we made, with the user's credentials, and with Origin leading to the address.
// It never prompts, and its error holds no token.
func Remote(ctx context.Context, dir, address string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxWait, errSlow)
	defer cancel()
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return slices.Contains(locating, name) || strings.HasPrefix(name, "GIT_TRACE") || name == "GIT_CURL_VERBOSE"
	})
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	set := func(key, value string) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, value))
		count++
	}
	set("remote."+Origin+".url", address)
	if token(address) != "" {
		set("credential.helper", "") // a helper would store it
	}
	env = append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(count), "GIT_ALLOW_PROTOCOL=file:git:ssh:http:https",
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never")
	return output(ctx, command(ctx, dir, env, args), token(address))
}

// locating are the variables that would lead git to another repository, as they do inside a hook.
var locating = []string{
	"GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
	"GIT_NAMESPACE", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_QUARANTINE_PATH",
}

func command(ctx context.Context, dir string, env, args []string) *exec.Cmd {
	var all []string
	for _, setting := range restraints {
		all = append(all, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, "git", append(all, args...)...)
	cmd.Env = append(env, "GIT_DIR="+dir, "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
	cmd.Env = append(cmd.Env, "GIT_ALLOC_LIMIT=512m") // a small pack can describe a huge object
	// In a session of its own, ssh has no terminal to ask on.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second // a shared ssh connection outlives the command, and keeps its streams open
	return cmd
}

// capped keeps the start of a stream, whose length a student may choose.
type capped struct {
	data []byte
	most int
}

func (c *capped) Write(p []byte) (int, error) {
	c.data = append(c.data, p[:min(len(p), c.most-len(c.data))]...)
	return len(p), nil
}

func output(ctx context.Context, cmd *exec.Cmd, secret string) ([]byte, error) {
	stdout, stderr := &capped{most: 64 << 20}, &capped{most: 64 << 10}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	switch err := cmd.Run(); {
	case len(stdout.data) == stdout.most:
		return nil, fmt.Errorf("git printed more than %s", text.Size(int64(stdout.most)))
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return stdout.data, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, ErrNoGit
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case len(bytes.TrimSpace(stderr.data)) == 0:
		return stdout.data, fmt.Errorf("git failed: %w", err)
	}
	return stdout.data, errors.New(complaint(string(stderr.data), secret))
}

// complaint puts git's first paragraph on one line. General advice follows it.
func complaint(stderr, secret string) string {
	stderr = regexp.MustCompile(`://[^/\s]*@`).ReplaceAllString(stderr, "://")
	if secret != "" {
		stderr = strings.ReplaceAll(stderr, secret, "***")
	}
	paragraph, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n\n")
	var lines []string
	for line := range strings.Lines(paragraph) {
		if !strings.HasPrefix(line, "hint:") {
			lines = append(lines, strings.Join(strings.Fields(strings.TrimPrefix(line, "fatal: ")), " "))
		}
	}
	const most = 500
	all := strings.Join(lines, "; ")
	return text.OneLine(strings.ToValidUTF8(all[:min(len(all), most)], ""))
}

// splitToken parts an address from its secret. Over HTTP a token may stand as the user's name, so that goes too.
func splitToken(address string) (clean, secret string) {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		return address, ""
	}
	host, _, _ := strings.Cut(rest, "/")
	at := strings.LastIndex(host, "@")
	if at < 0 {
		return address, ""
	}
	user, password, _ := strings.Cut(host[:at], ":")
	switch {
	case strings.Contains(scheme, "ssh"):
		return scheme + "://" + user + rest[at:], password
	case password == "" || password == "x-oauth-basic":
		password = user
	}
	return scheme + "://" + rest[at+1:], password
}

// WithoutToken returns an address as it may be stored and shown.
func WithoutToken(address string) string {
	clean, _ := splitToken(address)
	return clean
}

func token(address string) string {
	_, secret := splitToken(address)
	return secret
}
