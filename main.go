// Grader judges programs against test cases, for programming courses.
package main

import (
	"os"

	_ "grader/internal/builtin" // the languages and platforms
	"grader/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr))
}
