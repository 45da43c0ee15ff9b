package load

import (
	"context"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

const (
	sectionSize = 8 // players, who are the same in every tournament
	pastAtOnce  = 8
)

// resultCost is of one result, from its entry until the club's ratings have it.
type resultCost struct{ median, cpu time.Duration }

// costOfResults compares the same results before and after their players have had a long past.
func (b Bench) costOfResults(ctx context.Context, on Server, c *club) error {
	past, samples := max(b.Rooms/10, 1), max(b.Rooms/500, 1)
	before, err := c.timeResults(ctx, samples)
	if err != nil {
		return err
	}
	if err := inParallel(ctx, past, pastAtOnce, func(ctx context.Context, _ int) error {
		_, err := c.runSection(ctx, client.TournamentSettings{Format: "swiss", Rounds: 1}, func(enter func() error) error { return enter() })
		return err
	}); err != nil {
		return err
	}
	after, err := c.timeResults(ctx, samples)
	if err != nil {
		return err
	}
	b.conclude(on, "a result costs %s of CPU and takes %s; after %d tournaments, %.2f × and %.2f × that",
		millis(before.cpu), millis(before.median), past, float64(after.cpu)/float64(before.cpu), float64(after.median)/float64(before.median))
	return nil
}

// timeResults runs so many round robins, after one to warm up. It deletes each, so that they leave no past.
func (c *club) timeResults(ctx context.Context, samples int) (cost resultCost, err error) {
	var times []time.Duration
	sample := func() error {
		desk, err := c.runSection(ctx, client.TournamentSettings{Format: "roundRobin"}, func(enter func() error) error {
			took, err := c.timeResult(ctx, enter)
			times = append(times, took)
			return err
		})
		if err != nil {
			return err
		}
		return desk.Delete(ctx)
	}
	if err := sample(); err != nil {
		return cost, err
	}
	times = nil
	usage, err := meter(ctx, c.Target, func() (err error) {
		for i := 0; i < samples && err == nil; i++ {
			err = sample()
		}
		return err
	})
	if err != nil {
		return cost, err
	}
	cost.cpu = (usage.CPU + usage.StoreCPU) / time.Duration(len(times))
	cost.median, _, _ = percentiles(times)
	return cost, nil
}

func (c *club) timeResult(ctx context.Context, enter func() error) (time.Duration, error) {
	before, err := c.Client.RatedGames(ctx, c.host)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	err = enter()
	for now := before; err == nil && now == before; {
		now, err = c.Client.RatedGames(ctx, c.host)
	}
	return time.Since(began), err
}

// runSection plays a small tournament over the board. It leaves each result to visit, which must call enter.
func (c *club) runSection(ctx context.Context, settings client.TournamentSettings, visit func(enter func() error) error) (client.Desk, error) {
	settings.OverTheBoard = true
	id, err := c.organise(ctx, settings, c.players[:sectionSize])
	desk := c.Client.Desk(c.host, id)
	for t := (client.Tournament{}); err == nil && t.Status != "finished"; {
		if t, err = desk.StartRound(ctx, t.Round+1); err != nil {
			break
		}
		for _, b := range t.Rounds[t.Round-1].Boards {
			if err := visit(func() (err error) {
				t, err = desk.Enter(ctx, b, "1-0")
				return err
			}); err != nil {
				return desk, fmt.Errorf("board %d.%d: %w", b.Round, b.Board, err)
			}
		}
	}
	return desk, err
}
