package jury

// What students and staff are told of an answer that was made for an input with no final newline.
const (
	NewlineNote = "a final newline was added to the input, and without it the output is right"
	NewlineCure = "to give programs the input as it is stored, set raw: true in problem.yaml (grader new DIR --from PROBLEM writes one); " +
		"or store the answer for the input with a newline"
)
