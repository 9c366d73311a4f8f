package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"grader/internal/base/text"
)

// The most that a repository may hold. docs/git.md states these.
const (
	maxSize    = 256 << 20 // as git stores it
	maxCommits = 10_000
)

// FeedbackBranch is where students find their feedback.
const FeedbackBranch = "feedback"

var errTooLarge = fmt.Errorf("the repository is larger than %s", text.Size(maxSize))

// fetcher brings one repository up to date. It writes the refs itself, so a kill leaves none of git's locks behind.
type fetcher struct{ dir, address string }

// look is what one collection saw.
type look struct {
	Head
	rewritten bool
	elsewhere string // see Repository.Elsewhere
}

// look fetches the head of the default branch, unless it has it. known is the head that was seen last.
func (f fetcher) look(ctx context.Context, known string) (seen look, err error) {
	seen.Last = time.Now().UTC().Truncate(time.Second)
	var branches map[string]string
	if seen.Commit, branches, err = f.update(ctx); err != nil {
		return seen, err
	}
	seen.First = time.Now().UTC().Truncate(time.Second)
	if seen.elsewhere, err = f.elsewhere(ctx, seen.Commit, branches); err != nil {
		return seen, err
	}
	if known != "" && known != seen.Commit && f.has(known) {
		_, err := Local(ctx, f.dir, nil, "merge-base", "--is-ancestor", known, seen.Commit)
		seen.rewritten = err != nil && ctx.Err() == nil
	}
	if seen.rewritten {
		_, err := Local(ctx, f.dir, nil, "merge-base", "--is-ancestor", seen.Commit, known)
		seen.Rewound = err == nil
	}
	return seen, nil
}

// update also returns the host's branches, if it had to ask for them.
func (f fetcher) update(ctx context.Context) (commit string, branches map[string]string, err error) {
	if _, err := os.Stat(filepath.Join(f.dir, "refs", "seen")); err != nil {
		// The first time, one connection is usually enough.
		if err := makeBare(f.dir, sha1Digits); err != nil {
			return "", nil, err
		}
		commit, err := f.fetch(ctx, "HEAD")
		if err == nil || errors.Is(err, errTooLarge) || errors.Is(err, errSlow) {
			return commit, nil, err
		}
	}
	if branches, err = f.branches(ctx); err != nil {
		return "", nil, err
	}
	ref, commit, err := defaultBranch(branches)
	switch {
	case err != nil || commit == "":
		return "", branches, err
	case f.has(commit):
		return commit, branches, f.keep(commit)
	case len(commit) == sha256Digits:
		if err := makeBare(f.dir, sha256Digits); err != nil {
			return "", nil, err
		}
	}
	commit, err = f.fetch(ctx, ref)
	return commit, branches, err
}

// branches asks the host for the commit of HEAD and of each branch but ours.
func (f fetcher) branches(ctx context.Context) (map[string]string, error) {
	out, err := Remote(ctx, f.dir, f.address, "ls-remote", Origin, "HEAD", "refs/heads/*")
	branches := map[string]string{}
	for line := range strings.Lines(string(out)) {
		commit, ref, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if isHash(commit) && (ref == "HEAD" || strings.HasPrefix(ref, "refs/heads/") && ref != feedbackRef) {
			branches[ref] = commit
		}
	}
	return branches, err
}

// elsewhere names another branch with work, if the head is the repository's first commit. Nil branches are asked for.
func (f fetcher) elsewhere(ctx context.Context, head string, branches map[string]string) (branch string, err error) {
	other := func() string {
		for _, ref := range slices.Sorted(maps.Keys(branches)) {
			if name, isBranch := strings.CutPrefix(ref, "refs/heads/"); isBranch && branches[ref] != head {
				return name
			}
		}
		return ""
	}
	if branches != nil && other() == "" {
		return "", nil
	}
	data, err := Local(ctx, f.dir, nil, "cat-file", "commit", head)
	if err != nil || len(parseCommit(data).parents) > 0 {
		return "", err
	}
	if branches == nil {
		branches, err = f.branches(ctx)
	}
	return other(), err
}

// defaultBranch gives an empty commit for an empty repository.
func defaultBranch(branches map[string]string) (ref, commit string, err error) {
	if commit := branches["HEAD"]; commit != "" {
		return "HEAD", commit, nil
	}
	// A plain server's default stays master, whichever branch the student pushed.
	refs := slices.Sorted(maps.Keys(branches))
	switch len(refs) {
	case 0:
		return "", "", nil
	case 1:
		return refs[0], branches[refs[0]], nil
	}
	return "", "", fmt.Errorf("its default branch does not exist; make one of %s the default", text.OneLine(text.List(refs)))
}

func (f fetcher) fetch(ctx context.Context, ref string) (commit string, err error) {
	packs := filepath.Join(f.dir, "objects", "pack")
	before, _ := fs.Glob(os.DirFS(packs), "pack-*")
	ctx, stop := limitSize(ctx, packs)
	defer stop(nil)
	// The name is this run's own, as the git of a run that was killed may still be at work.
	incoming := fmt.Sprintf("refs/incoming/%d", time.Now().UnixNano())
	removeLeftovers(f.dir)
	_, err = Remote(ctx, f.dir, f.address, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--update-shallow",
		Origin, "+"+ref+":"+incoming)
	defer removeLeftovers(f.dir)
	if err == nil && sizeOf(packs) > maxSize {
		after, _ := fs.Glob(os.DirFS(packs), "pack-*")
		for _, file := range after {
			if !slices.Contains(before, file) {
				_ = os.Remove(filepath.Join(packs, file)) // at worst it takes room
			}
		}
		return "", errTooLarge
	} else if err != nil {
		return "", err
	}
	data, err := os.ReadFile(filepath.Join(f.dir, incoming))
	if commit = strings.TrimSpace(string(data)); err != nil || !isHash(commit) {
		return "", errors.Join(errors.New("git fetched no commit"), err)
	}
	return commit, f.keep(commit)
}

// limitSize returns a context that ends when a folder of packs grows too large.
func limitSize(ctx context.Context, packs string) (context.Context, context.CancelCauseFunc) {
	ctx, stop := context.WithCancelCause(ctx)
	go func() {
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				if sizeOf(packs) > maxSize {
					stop(errTooLarge)
				}
			}
		}
	}()
	return ctx, stop
}

func (f fetcher) has(commit string) bool {
	_, err := os.Stat(filepath.Join(f.dir, "refs", "seen", commit))
	return err == nil
}

// keep makes a commit the head, and gives it a ref that no later push moves.
func (f fetcher) keep(commit string) error {
	for _, ref := range []string{"refs/seen/" + commit, "refs/heads/main"} {
		path := filepath.Join(f.dir, ref)
		if now, _ := os.ReadFile(path); string(now) == commit+"\n" {
			continue
		}
		draft := filepath.Join(f.dir, "ref.new")
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(draft, []byte(commit+"\n"), 0o666))
		if err != nil {
			return err
		}
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	return nil
}

// makeBare makes an empty repository, as git init would at the cost of a process.
func makeBare(dir string, hashDigits int) error {
	config := "[core]\n\tbare = true\n\trepositoryformatversion = 0\n"
	if hashDigits == sha256Digits {
		config = "[core]\n\tbare = true\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n"
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "objects", "pack"), 0o777),
		os.MkdirAll(filepath.Join(dir, "refs"), 0o777),
		os.WriteFile(filepath.Join(dir, "config"), []byte(config), 0o666),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o666))
}

// removeLeftovers removes what a fetch leaves when it is stopped. What stays only takes room.
func removeLeftovers(dir string) {
	for _, pattern := range []string{"objects/pack/tmp_*", "objects/pack/*.keep", "refs/incoming/*", "shallow.lock"} {
		files, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, file := range files {
			_ = os.Remove(filepath.Join(dir, file))
		}
	}
}

func sizeOf(folder string) (size int64) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}
