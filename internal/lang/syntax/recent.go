package syntax

import "sync"

// recent holds the trees of the latest sources. It starts again when they pass mostRecentBytes.
var recent struct {
	sync.Mutex
	trees map[recentKey]*Tree
	bytes int
}

type recentKey struct {
	language *Language
	source   string
}

const mostRecentBytes = 256 << 10

// ParseShared is Parse for a source that is likely to come again, as a driver or a file of tests does for each student.
// The caller must not change the tree.
func (l *Language) ParseShared(src string) *Tree {
	key := recentKey{l, src}
	recent.Lock()
	tree := recent.trees[key]
	recent.Unlock()
	if tree != nil {
		return tree
	}
	tree = l.Parse(src)
	if len(src) > mostRecentBytes/2 {
		return tree
	}
	recent.Lock()
	defer recent.Unlock()
	if recent.trees == nil || recent.bytes+len(src) > mostRecentBytes {
		recent.trees, recent.bytes = map[recentKey]*Tree{}, 0
	}
	recent.trees[key] = tree
	recent.bytes += len(src)
	return tree
}
