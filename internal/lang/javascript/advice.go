package javascript

import "grader/internal/explain/advice"

var mistakes = advice.Language{}
