// Package load plays many games at once against a server on loopback, and measures it.
package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/client"
)

// Bounds on a run, which ends by itself whatever the server does.
const (
	MaxRooms  = 100_000
	MaxPlies  = 400
	runLimit  = 10 * time.Minute
	scripts   = 256 // distinct games
	seatsOpen = 64  // tables that are being seated at once
)

// Target is what a run measures.
type Target struct {
	Client *client.Client
	Relay  bool // it is a [Relay]: there is nothing to set up
	// StoreCPU, if set, returns the CPU time that a separate store process has used.
	StoreCPU func(context.Context) (time.Duration, error)
}

// Plan is the shape of a run: each room plays one game.
type Plan struct {
	Rooms, Plies int
	// Pace is the time between a room's moves; the rooms are spread evenly over it. With none, each
	// move is answered as soon as it arrives.
	Pace time.Duration
	// Computers is how many games against the strongest level run alongside.
	Computers int
}

// Result is what a run measured. Seating the players is no part of it.
type Result struct {
	Plan
	Elapsed       time.Duration
	P50, P99, Max time.Duration // from a move's send to the opponent's receipt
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

	tables, err := newTables(plan)
	if err != nil {
		return Result{}, err
	}
	defer closeAll(tables)
	if err := seatAll(ctx, to, tables); err != nil {
		return Result{}, fmt.Errorf("seating the players: %w", err)
	}

	stopComputers := playComputers(ctx, to.Client, plan.Computers)
	result := Result{Plan: plan}
	result.Usage, err = meter(ctx, to, func() error {
		start := time.Now()
		err := playAll(ctx, tables, plan.Pace)
		result.Elapsed = time.Since(start)
		return err
	})
	var computersErr error
	result.ComputerMoves, computersErr = stopComputers()
	result.P50, result.P99, result.Max = percentiles(tables)
	return result, errors.Join(err, computersErr)
}

func newTables(plan Plan) ([]*table, error) {
	tables := make([]*table, plan.Rooms)
	for i := range tables {
		t := &table{latencies: make([]time.Duration, plan.Plies)}
		tables[i] = t
		if i >= scripts {
			t.script = tables[i-scripts].script
			continue
		}
		var err error
		if t.script, err = newScript(uint64(i), plan.Plies); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

func seatAll(ctx context.Context, to Target, tables []*table) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(seatsOpen)
	for _, t := range tables {
		group.Go(func() error { return t.seat(ctx, to) })
	}
	return group.Wait()
}

func playAll(ctx context.Context, tables []*table, pace time.Duration) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	defer context.AfterFunc(ctx, func() { closeAll(tables) })()

	var players errgroup.Group
	start := time.Now()
	for i, t := range tables {
		offset := pace + pace*time.Duration(i)/time.Duration(len(tables))
		due := func(ply int) time.Duration { return offset + pace*time.Duration(ply) }
		for side := range t.sockets {
			players.Go(func() error {
				err := t.play(side, start, due)
				if err != nil {
					fail(fmt.Errorf("room %q: %w", t.name, err))
				}
				return err
			})
		}
	}
	if players.Wait() != nil {
		return context.Cause(ctx)
	}
	return nil
}

func closeAll(tables []*table) {
	for _, t := range tables {
		t.close()
	}
}

func percentiles(tables []*table) (p50, p99, most time.Duration) {
	var all []time.Duration
	for _, t := range tables {
		all = append(all, t.latencies...)
	}
	slices.Sort(all)
	return all[len(all)/2], all[len(all)*99/100], all[len(all)-1]
}
