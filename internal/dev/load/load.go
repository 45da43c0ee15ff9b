// Package load plays many games at once against a server on loopback, and measures it.
package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// Bounds on a run, which ends by itself whatever the server does.
const (
	MaxRooms = 100_000
	MaxPlies = 400
	runLimit = 10 * time.Minute
)

// Target is what a run measures.
type Target struct {
	Client *client.Client
	Relay  bool // it is a [Relay]: there is nothing to set up
	// Dir, if set, is a folder on the store's disk, which a paced run probes.
	Dir string
	// HostCode, if set, makes a code by which a player becomes a host.
	HostCode func() (string, error)
	// StoreCPU, if set, returns the CPU time that a separate store process has used.
	StoreCPU func(context.Context) (time.Duration, error)
}

// Plan is the shape of a run: each room plays one game.
type Plan struct {
	Rooms, Plies int
	// Pace is the time between a room's moves; the rooms are spread evenly over it. With none, each
	// move is answered as soon as it arrives.
	Pace time.Duration
	// Bots play by lichess's API: each move is a POST, and the opponent reads a stream.
	Bots bool
	// Computers is how many games against the strongest level run alongside.
	Computers int
	// Meanwhile, if set, starts with the first move. The run waits for it, and closes over when the
	// last move has arrived.
	Meanwhile func(over <-chan struct{}) error
}

// Result is what a run measured. Seating the players is no part of it.
type Result struct {
	Plan
	Elapsed       time.Duration
	P50, P99, Max time.Duration // from a move's send to the opponent's receipt
	DiskP99       time.Duration // of a bare synced write meanwhile; zero if the disk was not probed
	Usage
	ComputerMoves int
}

// Moves is the number of moves that people played.
func (r Result) Moves() int { return r.Rooms * r.Plies }

// Rate is in moves a second.
func (r Result) Rate() float64 { return float64(r.Moves()) / r.Elapsed.Seconds() }

// CPUPerMove counts the server and its store.
func (r Result) CPUPerMove() time.Duration { return (r.CPU + r.StoreCPU) / time.Duration(r.Moves()) }

// BytesPerSocket charges all of the server's resident memory, at its peak, to the sockets.
func (r Result) BytesPerSocket() float64 { return r.PeakBytes / float64(2*r.Rooms) }

// Run plays the plan. Any refusal or lost socket fails it, so a Result means that every move
// reached its opponent.
func Run(ctx context.Context, to Target, plan Plan) (Result, error) {
	if plan.Rooms < 1 || plan.Rooms+plan.Computers > MaxRooms || plan.Plies < 1 || plan.Plies > MaxPlies {
		return Result{}, fmt.Errorf("a run has 1 to %d rooms and 1 to %d plies", MaxRooms, MaxPlies)
	}
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()

	h, err := newHall(ctx, plan)
	if err != nil {
		return Result{}, err
	}
	defer h.close()
	if err := h.seat(to); err != nil {
		return Result{}, fmt.Errorf("seating the players: %w", err)
	}

	stopComputers := playComputers(ctx, to.Client, plan.Computers)
	result := Result{Plan: plan}
	play := func() (err error) {
		var meanwhile errgroup.Group
		over := make(chan struct{})
		if plan.Meanwhile != nil {
			meanwhile.Go(func() error { return plan.Meanwhile(over) })
		}
		result.Elapsed, err = h.play()
		close(over)
		return errors.Join(err, meanwhile.Wait())
	}
	result.Usage, err = meter(ctx, to, func() (err error) {
		if to.Dir == "" || plan.Pace == 0 {
			return play()
		}
		result.DiskP99, err = probeDisk(to.Dir, play)
		return err
	})
	var computersErr error
	result.ComputerMoves, computersErr = stopComputers()
	if err := errors.Join(err, computersErr); err != nil {
		return Result{}, err
	}
	result.P50, result.P99, result.Max = percentiles(h.latencies())
	return result, nil
}

// percentiles sorts times, which must not be empty.
func percentiles(times []time.Duration) (p50, p99, most time.Duration) {
	slices.Sort(times)
	return times[len(times)/2], times[len(times)*99/100], times[len(times)-1]
}
