package load

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"
)

// Bench takes the measures of docs/performance.md, and prints each run as it ends.
type Bench struct {
	Out     io.Writer
	Relay   Stage
	Servers []Server

	Rooms     int // in the crowd; the other measures use a fixed share of it
	Seconds   int // the length of a paced run, in which each room moves once a second
	Rounds    int // of the unpaced measure
	Computers int
	Class     Class
}

// Server is a stage with the name under which it is reported.
type Server struct {
	Name  string
	Stage Stage
}

// unpacedPlies is the length of a longish game.
const unpacedPlies = 100

// Throughput compares unpaced moves a second with the relay's. The targets take turns, so that a
// slow spell of the machine falls on all of them, and the median round counts.
func (b Bench) Throughput(ctx context.Context) error {
	plan := Plan{Rooms: max(b.Rooms/5, 1), Plies: unpacedPlies}
	targets := b.withRelay()
	rounds := make([][]Result, len(targets))
	for range b.Rounds {
		for i, target := range targets {
			result, err := b.run(ctx, target, plan)
			if err != nil {
				return err
			}
			rounds[i] = append(rounds[i], result)
		}
	}
	relay := medianRate(rounds[0])
	for i, server := range b.Servers {
		rate := medianRate(rounds[i+1])
		b.conclude(server, "%.0f moves/s, %.2f × the relay's %.0f", rate, rate/relay, relay)
	}
	return nil
}

// Crowd measures latency and memory with every room moving once a second, and compares the CPU
// per move with that of a tenth as many rooms.
func (b Bench) Crowd(ctx context.Context) error {
	for _, target := range b.withRelay() {
		few, err := b.run(ctx, target, b.paced(b.Rooms/10))
		if err != nil {
			return err
		}
		all, err := b.run(ctx, target, b.paced(b.Rooms))
		if err != nil {
			return err
		}
		b.conclude(target, "p99 %s, %.1f KiB a socket, %.2f × the CPU per move of %d rooms",
			millis(all.P99), all.BytesPerSocket()/(1<<10), float64(all.CPUPerMove())/float64(few.CPUPerMove()), few.Rooms)
	}
	return nil
}

// BesideComputers measures people's moves while the engine has far more games than cores.
func (b Bench) BesideComputers(ctx context.Context) error {
	plan := b.paced(b.Rooms / 50)
	plan.Computers = b.Computers
	for _, server := range b.Servers {
		r, err := b.run(ctx, server, plan)
		if err != nil {
			return err
		}
		b.conclude(server, "p99 %s and %.0f MB beside %d games against level %d, which made %d moves",
			millis(r.P99), r.PeakBytes/1e6, r.Computers, strongestLevel, r.ComputerMoves)
	}
	return nil
}

func (b Bench) withRelay() []Server { return append([]Server{{"relay", b.Relay}}, b.Servers...) }

func (b Bench) paced(rooms int) Plan {
	return Plan{Rooms: max(rooms, 1), Plies: b.Seconds, Pace: time.Second}
}

func (b Bench) run(ctx context.Context, on Server, plan Plan) (r Result, err error) {
	err = on.Stage(ctx, func(to Target) error {
		r, err = Run(ctx, to, plan)
		return err
	})
	if err != nil {
		return r, fmt.Errorf("%s: %w", on.Name, err)
	}
	perMove := func(d time.Duration) int64 { return d.Microseconds() / int64(r.Moves()) }
	fmt.Fprintf(b.Out, "  %-15s %5d rooms %6.0f moves/s  p50 %s  p99 %s  max %s  CPU/move %d+%d µs  %.0f MB",
		on.Name, r.Rooms, r.Rate(), millis(r.P50), millis(r.P99), millis(r.Max), perMove(r.CPU), perMove(r.StoreCPU), r.PeakBytes/1e6)
	if r.DiskP99 > 0 {
		fmt.Fprintf(b.Out, "  disk p99 %s", millis(r.DiskP99))
	}
	fmt.Fprintln(b.Out)
	return r, nil
}

func (b Bench) conclude(on Server, format string, args ...any) {
	fmt.Fprintf(b.Out, "%s: %s\n", on.Name, fmt.Sprintf(format, args...))
}

func medianRate(rounds []Result) float64 {
	slices.SortFunc(rounds, func(a, b Result) int { return cmp.Compare(a.Rate(), b.Rate()) })
	return rounds[len(rounds)/2].Rate()
}

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
