package c

import "grader/internal/explain/advice"

var cMistakes = advice.Language{}

var cppMistakes = advice.Language{}
