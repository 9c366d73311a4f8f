package rust

import "grader/internal/explain/advice"

// Rust has no signal that makes it print its stack, and needs only the shared rules.
var mistakes = advice.Language{}
