package cli

import (
	"fmt"
	"math"
	"time"

	"grader/internal/class"
)

// logInterval is how often a log, as in CI, is told of progress.
const logInterval = 30 * time.Second

// watchClass draws a live bar on a terminal, and elsewhere writes a line now and then.
func (a *app) watchClass(progress *class.Progress) (stop func()) {
	var recent pace
	var logged time.Duration
	return a.liveLine(func(elapsed time.Duration) string {
		share := progress.Share()
		status := fmt.Sprintf("%d/%d students%s", progress.Finished(), progress.Students, recent.timeLeft(elapsed, share))
		if elapsed-logged >= logInterval && !a.stderr.styled() {
			logged = elapsed
			a.say("%s", status)
		}
		return bar(share) + " " + status
	})
}

// pace estimates the time left. It goes by the later part of a run, as students whom the store knows take no time at all.
type pace struct{ samples []paceSample }

type paceSample struct {
	at    time.Duration
	share float64
}

// timeLeft takes a sample, and is empty until there is something to go by.
func (p *pace) timeLeft(now time.Duration, share float64) string {
	p.samples = append(p.samples, paceSample{now, share})
	for len(p.samples) > 1 && p.samples[0].at < now/4 {
		p.samples = p.samples[1:]
	}
	since := p.samples[0]
	if now < time.Second || share <= since.share || share >= 1 {
		return ""
	}
	switch seconds := (1 - share) / (share - since.share) * (now - since.at).Seconds(); {
	case seconds < 90:
		return fmt.Sprintf(", about %.0f s left", math.Ceil(seconds))
	case seconds < 90*60:
		return fmt.Sprintf(", about %.0f min left", seconds/60)
	default:
		return fmt.Sprintf(", about %.1f h left", seconds/3600)
	}
}
