package web

import (
	"sync/atomic"
	"time"
)

// dismissEvery is how often the workers that are idle just then are ended.
const dismissEvery = 2 * time.Second

// workers run the sockets' commands and writes. A goroutine for each socket would hold a grown
// stack while the socket idles, and a new one for each task would have to grow its stack again.
// There is no bound, so a task never waits for another, and nothing to close.
type workers struct {
	tasks chan func() // unbuffered, so a send succeeds only if a worker is idle; nil ends it
	count atomic.Int64
}

func newWorkers() *workers { return &workers{tasks: make(chan func())} }

// run starts task at once, and does not wait for it. It is safe from any goroutine.
func (w *workers) run(task func()) {
	if w.handOver(task) {
		return
	}
	if w.count.Add(1) == 1 {
		time.AfterFunc(dismissEvery, w.dismissIdle)
	}
	go func() {
		for next := task; next != nil; next = <-w.tasks {
			next()
		}
	}()
}

func (w *workers) handOver(task func()) bool {
	select {
	case w.tasks <- task:
		return true
	default:
		return false
	}
}

// dismissIdle repeats for as long as there are workers.
func (w *workers) dismissIdle() {
	for w.handOver(nil) {
		if w.count.Add(-1) == 0 {
			return
		}
	}
	time.AfterFunc(dismissEvery, w.dismissIdle)
}
