package terminal

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	// quietStart keeps a quick run from flickering.
	quietStart = 400 * time.Millisecond
	frameTime  = 100 * time.Millisecond
	eraseLine  = "\r\x1b[K"
)

// Progress is a status line that redraws itself until it is stopped.
type Progress struct {
	status        atomic.Value
	stop, stopped chan struct{}
}

// StartProgress starts drawing on w, which nothing else may write to before Stop.
func StartProgress(w io.Writer) *Progress {
	p := &Progress{stop: make(chan struct{}), stopped: make(chan struct{})}
	p.Set("starting")
	go p.draw(w)
	return p
}

// Set changes the status. It may be called from any goroutine.
func (p *Progress) Set(status string) { p.status.Store(status) }

// Stop erases the line.
func (p *Progress) Stop() {
	close(p.stop)
	<-p.stopped
}

func (p *Progress) draw(w io.Writer) {
	defer close(p.stopped)
	start := time.Now()
	for frame, wait := 0, quietStart; ; frame, wait = frame+1, frameTime {
		select {
		case <-p.stop:
			if frame > 0 {
				_, _ = io.WriteString(w, eraseLine)
			}
			return
		case <-time.After(wait):
			status := Escape(p.status.Load().(string))
			line := fmt.Sprintf("%c %ds %s", `|/-\`[frame%4], int(time.Since(start).Seconds()), status)
			// A line that wrapped could not be erased.
			_, _ = fmt.Fprintf(w, "%s%.*s", eraseLine, width(w)-1, line)
		}
	}
}

func width(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 1 {
			return columns
		}
	}
	return 80
}
