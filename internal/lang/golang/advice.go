package golang

import "grader/internal/explain/advice"

var mistakes = advice.Language{Format: advice.PrintfFormat, StackSignal: "QUIT"}
