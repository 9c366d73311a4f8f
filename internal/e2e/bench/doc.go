// Package bench holds the benchmarks that time the whole command against a bare
// baseline in the same run. docs/performance.md has their figures.
package bench
