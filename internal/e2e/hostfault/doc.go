// Package hostfault holds the tests that grade a class on a host that is short of something, or
// that disturbs the run. Each verdict must be that of a clean run, or JE, and nothing wrong may be kept.
package hostfault
