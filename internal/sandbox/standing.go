package sandbox

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// standingFiles are the files of a server. A JVM cannot be sent descriptors, so they stay open and are filled anew for each run.
type standingFiles struct {
	inputs  []standingInput // standard input, then Command.Files
	outputs []file          // standard output, then the reply
}

// standingInput is one file, opened for us to write and for the program to read.
type standingInput struct{ ours, theirs file }

// load readies the files for a command, and returns them in the order of the program's descriptors.
func (s *standingFiles) load(c *Command) ([]file, error) {
	inputs := append([]Input{c.Stdin}, c.Files...)
	for len(s.inputs) < len(inputs) {
		input, err := newStandingInput()
		if err != nil {
			return nil, err
		}
		s.inputs = append(s.inputs, input)
	}
	for len(s.outputs) < 1 || c.Reply && len(s.outputs) < 2 {
		output, err := newOutput()
		if err != nil {
			return nil, err
		}
		s.outputs = append(s.outputs, output)
	}
	var files []file
	var err error
	for i, input := range s.inputs {
		err = errors.Join(err, unix.Ftruncate(input.ours.fd, 0), inputs[i].writeTo(input.ours), input.theirs.rewind(0))
		if files = append(files, input.theirs); i == 0 {
			files = append(files, s.outputs[0])
		}
	}
	for _, output := range s.outputs {
		err = errors.Join(err, unix.Ftruncate(output.fd, 0), output.rewind(unix.O_APPEND))
	}
	return append(files, s.outputs[1:]...), err
}

// rewind undoes what a run did to an open file.
func (f file) rewind(flags int) error {
	_, err := unix.Seek(f.fd, 0, io.SeekStart)
	if err == nil {
		_, err = unix.FcntlInt(uintptr(f.fd), unix.F_SETFL, flags)
	}
	return err
}

func (s *standingFiles) written(limits Limits) (stdout, reply []byte, err error) {
	if stdout, err = s.outputs[0].read(limits.Output); err == nil && len(s.outputs) > 1 {
		reply, err = s.outputs[1].read(limits.largestFile())
	}
	return stdout, reply, errors.Join(err, checkWhole(s.outputs[0], len(stdout)))
}

func (s *standingFiles) close() {
	for _, input := range s.inputs {
		input.ours.close()
		input.theirs.close()
	}
	for _, output := range s.outputs {
		output.close()
	}
}
