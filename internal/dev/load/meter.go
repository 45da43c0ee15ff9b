package load

import (
	"context"
	"errors"
	"time"
)

// sampleEvery is how often memory is read.
const sampleEvery = 2 * time.Second

// Usage is what the server spent, by its own /metrics.
type Usage struct {
	CPU, StoreCPU time.Duration
	PeakBytes     float64 // resident
}

// meter returns what the target spends while work runs.
func meter(ctx context.Context, to Target, work func() error) (Usage, error) {
	before, err := usageSoFar(ctx, to)
	if err != nil {
		return Usage{}, err
	}
	done := make(chan error, 1)
	go func() { done <- work() }()

	var peak float64
	for tick := time.Tick(sampleEvery); ; {
		select {
		case <-tick:
			// A server that fails to answer fails the work or the last reading, too.
			now, _ := usageSoFar(ctx, to)
			peak = max(peak, now.PeakBytes)
		case err := <-done:
			if err != nil {
				return Usage{}, err
			}
			after, err := usageSoFar(ctx, to)
			return Usage{after.CPU - before.CPU, after.StoreCPU - before.StoreCPU, max(peak, after.PeakBytes)}, err
		}
	}
}

func usageSoFar(ctx context.Context, to Target) (u Usage, err error) {
	metrics, err := to.Client.Metrics(ctx)
	if err != nil {
		return u, err
	}
	seconds, ok := metrics["process_cpu_seconds_total"]
	if !ok {
		return u, errors.New("/metrics has no process_cpu_seconds_total")
	}
	u.CPU = time.Duration(seconds * float64(time.Second))
	u.PeakBytes = metrics["process_resident_memory_bytes"]
	if to.StoreCPU != nil {
		u.StoreCPU, err = to.StoreCPU(ctx)
	}
	return u, err
}
