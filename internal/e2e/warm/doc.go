// Package warm holds the tests that run programs both on warm runtimes and in new processes, and demand the same of both.
package warm
