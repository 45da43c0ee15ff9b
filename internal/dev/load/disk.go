package load

import (
	"errors"
	"os"
	"time"
)

// The probe writes about what a move does, often enough for a 99th percentile.
const (
	probeBytes = 200
	probeEvery = 10 * time.Millisecond
)

// probeDisk runs work beside a file in dir that is only appended to and synced, and returns the p99
// of those writes. No durable store can be quicker, so it is the baseline for latency.
func probeDisk(dir string, work func() error) (time.Duration, error) {
	file, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return 0, err
	}
	defer file.Close()
	done := make(chan error, 1)
	go func() { done <- work() }()

	var waits []time.Duration
	// Each wait counts from when its write was due, so a stall counts for all that it holds up.
	for due := time.Now(); ; {
		_, err := file.Write(make([]byte, probeBytes))
		if err := errors.Join(err, file.Sync()); err != nil {
			return 0, errors.Join(err, <-done)
		}
		for now := time.Now(); !due.After(now); due = due.Add(probeEvery) {
			waits = append(waits, now.Sub(due))
		}
		select {
		case err := <-done:
			_, p99, _ := percentiles(waits)
			return p99, err
		case <-time.After(time.Until(due)):
		}
	}
}
