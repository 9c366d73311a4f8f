package rust

import "grader/internal/explain/advice"

var mistakes = advice.Language{}
