package server

import "time"

// workerIdleTime is how long a worker waits for another task before it ends.
const workerIdleTime = time.Second

// workers run the sockets' commands and writes. A goroutine for each socket would hold a
// grown stack while the socket idles, and a new one for each task would have to grow its stack
// again. There is no bound: a task never waits for another.
type workers struct {
	tasks chan func() // unbuffered, so a send succeeds only if a worker is waiting
	stop  <-chan struct{}
}

func newWorkers(stop <-chan struct{}) workers { return workers{make(chan func()), stop} }

// run starts task at once, and does not wait for it.
func (w workers) run(task func()) {
	select {
	case w.tasks <- task:
	default:
		go w.work(task)
	}
}

func (w workers) work(task func()) {
	task()
	idle := time.NewTicker(workerIdleTime)
	defer idle.Stop()
	for busy := true; ; {
		select {
		case task = <-w.tasks:
			task()
			busy = true
		case <-idle.C:
			if !busy {
				return
			}
			busy = false
		case <-w.stop:
			return
		}
	}
}
