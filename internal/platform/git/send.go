package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"grader/internal/base/atomicfile"
	"grader/internal/base/digest"
)

// FeedbackFile is the one file that we write on FeedbackBranch.
const FeedbackFile = "FEEDBACK.md"

const (
	feedbackRef = "refs/heads/" + FeedbackBranch
	sentFile    = "sent" // in a collected repository: the end of the branch, and the digest of the feedback there
)

// Sender puts feedback in the repositories of a collected class.
type Sender struct {
	Class  string
	DryRun bool
}

// Send adds a commit to the feedback branch of a repository that has a head, unless the feedback is there already.
// The branch's other files stay, and so does a commit that someone pushes meanwhile.
func (s Sender) Send(ctx context.Context, repo *Repository, feedback []byte) (changed bool, err error) {
	// A student can fill the branch with anything, so it is kept out of the class.
	dir, err := os.MkdirTemp("", "grader-return-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // at worst it takes room
	if err := makeBare(dir, len(repo.Head())); err != nil {
		return false, err
	}
	branch := feedbackBranch{dir, repo.Address}
	tip, err := branch.tip(ctx)
	if err != nil {
		return false, err
	}
	sent, sum := filepath.Join(s.Class, repo.Folder, sentFile), digest.Bytes(feedback)
	if last, _ := os.ReadFile(sent); string(last) == tip+" "+sum {
		return false, nil
	}
	changed = true
	if tip != "" {
		if tip, err = branch.fetch(ctx); err != nil {
			return false, err
		}
		present, err := Local(ctx, dir, nil, "cat-file", "blob", tip+":"+FeedbackFile)
		changed = err != nil || !bytes.Equal(present, feedback)
	}
	if s.DryRun {
		return changed, nil
	}
	if changed {
		if tip, err = branch.add(ctx, tip, feedback); err != nil {
			return false, err
		}
	}
	_ = atomicfile.Write(sent, []byte(tip+" "+sum), 0o666) // it only saves a fetch
	return changed, nil
}

// feedbackBranch is that of the repository at address. dir is an empty repository to work in.
type feedbackBranch struct{ dir, address string }

// tip is empty if the branch does not exist.
func (b feedbackBranch) tip(ctx context.Context) (commit string, err error) {
	out, err := Remote(ctx, b.dir, b.address, "ls-remote", "--symref", Origin, "HEAD", feedbackRef)
	for line := range strings.Lines(string(out)) {
		switch value, ref, _ := strings.Cut(strings.TrimSpace(line), "\t"); {
		case value == "ref: "+feedbackRef:
			return "", fmt.Errorf("its default branch is %s, so the feedback would count as the student's work", FeedbackBranch)
		case ref == feedbackRef && isHash(value):
			commit = value
		}
	}
	return commit, err
}

func (b feedbackBranch) fetch(ctx context.Context) (tip string, err error) {
	ctx, stop := limitSize(ctx, filepath.Join(b.dir, "objects", "pack"))
	defer stop(nil)
	if _, err := Remote(ctx, b.dir, b.address, "fetch", "--quiet", "--no-tags", "--depth=1", Origin, feedbackRef); err != nil {
		return "", err
	}
	out, err := Local(ctx, b.dir, nil, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
	return strings.TrimSpace(string(out)), err
}

// add pushes a commit that follows parent, if there is one.
func (b feedbackBranch) add(ctx context.Context, parent string, feedback []byte) (commit string, err error) {
	const message = "Give feedback [skip ci]\n"
	var stream bytes.Buffer
	fmt.Fprintf(&stream, "commit refs/new\nmark :1\ncommitter %s now\ndata %d\n%s", b.committer(ctx), len(message), message)
	if parent != "" {
		fmt.Fprintf(&stream, "from %s\n", parent)
	}
	fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n\nget-mark :1\n", FeedbackFile, len(feedback), feedback)
	out, err := Local(ctx, b.dir, stream.Bytes(), "fast-import", "--quiet", "--date-format=now")
	if commit = strings.TrimSpace(string(out)); err != nil || !isHash(commit) {
		return "", errors.Join(errors.New("git made no commit"), err)
	}
	_, err = Remote(ctx, b.dir, b.address, "push", "--quiet", Origin, commit+":"+feedbackRef)
	return commit, err
}

// committer is the user if git knows them, as some hosts take commits only from the one who pushes.
func (b feedbackBranch) committer(ctx context.Context) string {
	out, err := Remote(ctx, b.dir, b.address, "-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT")
	if who, _, found := strings.Cut(string(out), ">"); err == nil && found {
		return who + ">"
	}
	return "grader <grader@grader.invalid>"
}
