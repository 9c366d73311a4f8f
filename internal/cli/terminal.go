package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"grader/internal/base/text"
	"grader/internal/report"
)

// stream is standard output or error. It remembers a failed write, so that commands need not check each.
type stream struct {
	io.Writer
	err error
}

func (s *stream) Write(data []byte) (int, error) {
	n, err := s.Writer.Write(data)
	if err != nil {
		s.err = err
	}
	return n, err
}

// printf may quote any bytes: it spells out all that a terminal or a CI log would obey.
func (s *stream) printf(format string, args ...any) {
	fmt.Fprint(s, report.Inert(text.Visible(fmt.Sprintf(format, args...))))
}

// styled reports whether colour and redrawing are welcome.
func (s *stream) styled() bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(s.Writer)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

const (
	progressInterval = 100 * time.Millisecond
	progressWidth    = 20
	eraseLine        = "\r\x1b[K"
)

// bar draws a share from 0 to 1.
func bar(share float64) string {
	filled := int(min(share, 1) * progressWidth)
	return strings.Repeat("█", filled) + strings.Repeat("░", progressWidth-filled)
}

// liveLine asks for a line again and again until stop is called. A terminal shows the latest, and then erases it.
func (a *app) liveLine(line func(elapsed time.Duration) string) (stop func()) {
	shown, done := a.stderr.styled(), make(chan struct{})
	draw := func(s string) {
		if shown {
			fmt.Fprint(a.stderr, eraseLine+s)
		}
	}
	var drawing sync.WaitGroup
	drawing.Go(func() {
		start, ticks := time.Now(), time.Tick(progressInterval)
		for {
			select {
			case <-done:
				draw("")
				return
			case <-ticks:
				draw(line(time.Since(start)))
			}
		}
	})
	return sync.OnceFunc(func() { close(done); drawing.Wait() })
}

// progress draws a live line on a terminal, and nothing elsewhere. The line says
// waiting until update, which is safe for concurrent use, is first called. Call finish before printing anything.
func (a *app) progress(waiting, unit string) (update func(done, total int), finish func()) {
	var mu sync.Mutex
	var done, total int
	update = func(nowDone, nowTotal int) {
		mu.Lock()
		defer mu.Unlock()
		done, total = nowDone, nowTotal
	}
	return update, a.liveLine(func(elapsed time.Duration) string {
		mu.Lock()
		defer mu.Unlock()
		line := waiting
		if total > 0 {
			line = fmt.Sprintf("%s %d/%d %s", bar(float64(done)/float64(total)), done, total, unit)
		}
		return fmt.Sprintf("%s, %.1f s", line, elapsed.Seconds())
	})
}
