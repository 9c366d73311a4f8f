// Package kinds has a folder for each kind of test, but for the plain run of a program, which is the jury's own.
// Each holds one jury.Kind, and has a line in internal/builtin/kinds.go.
package kinds
