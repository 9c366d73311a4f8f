package jury

// What students and staff are told of an answer that was made for text in the YAML, before that gained a final newline.
const (
	NewlineNote = "a final newline was added to the input, and without it the output is right"
	NewlineCure = "to give programs the input as it is written, set raw: true on the case; or store the answer for the input with a newline"
)

// What they are told of a program that needs the final newline that an input file lacks.
const (
	NoNewlineNote = "the input has no final newline, and with one the program passes"
	NoNewlineCure = "if programs need not handle that, end the input files with a newline"
)
