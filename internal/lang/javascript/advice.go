package javascript

import "grader/internal/explain/advice"

var mistakes = advice.Language{SpecialSpaces: true, StackSignal: "INT", StackEnv: "NODE_OPTIONS=--trace-sigint"}
