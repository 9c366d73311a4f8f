// Package version names this release.
package version

// Version is replaced at link time by -ldflags "-X grader/internal/base/version.Version=1.2.3".
var Version = "0.1.0"
