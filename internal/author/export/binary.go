package export

import (
	"bytes"
	"debug/elf"
	"os"
	"slices"

	"grader/internal/base/fspath"
)

// platformBinary returns the grader that a pipeline or an autograder will run.
func platformBinary(file string) ([]byte, error) {
	shown := file
	if file == "" {
		var err error
		if file, err = os.Executable(); err != nil {
			return nil, err
		}
		shown = "this grader"
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, refuse("cannot read %s: %w", shown, fspath.Cause(err))
	}
	if fault := binaryFault(data); fault != "" {
		return nil, refuse("%s %s, and the export needs a static grader for Linux on amd64\n"+
			"  name one with --binary FILE: it is in the linux_amd64 archive, or build it in grader's source with\n"+
			"  CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o FILE .", shown, fault)
	}
	return data, nil
}

func binaryFault(data []byte) string {
	f, err := elf.NewFile(bytes.NewReader(data))
	switch {
	case err != nil, f.OSABI != elf.ELFOSABI_NONE && f.OSABI != elf.ELFOSABI_LINUX:
		return "is not a whole Linux program"
	case f.Machine != elf.EM_X86_64:
		return "is for another processor"
	case slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }):
		return "is dynamically linked"
	case !bytes.Contains(data, []byte("path\tgrader\nmod\tgrader\t")): // how Go's build information starts
		return "is another program"
	}
	return ""
}
