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

const (
	swissRounds = 5  // that are timed
	leastField  = 16 // players, so that all of those rounds can be paired
	// gamePace is brisk, so that a short run has enough moves for a p99.
	gamePace = 200 * time.Millisecond
)

// Tournament measures what a result costs, how soon a large round can be played, and what its
// pairing does to other games.
func (b Bench) Tournament(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	for _, server := range b.Servers {
		for _, measure := range []func(context.Context, Server, *club) error{b.costOfResults, b.largeRounds} {
			if err := server.Stage(ctx, func(to Target) error {
				c, err := newClub(ctx, to, max(b.Rooms/50*2, leastField)) // even, so that there is no bye
				if err != nil {
					return err
				}
				return measure(ctx, server, c)
			}); err != nil {
				return fmt.Errorf("%s: %w", server.Name, err)
			}
		}
	}
	return nil
}

// club is a host and the players whom they enter.
type club struct {
	Target
	host    client.Session
	players []client.Session
}

func newClub(ctx context.Context, to Target, players int) (*club, error) {
	if to.HostCode == nil {
		return nil, errors.New("rated tournaments need a host, and so a server that the tool has started")
	}
	code, err := to.HostCode()
	if err != nil {
		return nil, err
	}
	c := &club{Target: to, players: make([]client.Session, players)}
	if c.host, err = to.Client.NewHost(ctx, "Coach", code); err != nil {
		return nil, err
	}
	return c, inParallel(ctx, players, seatedAtOnce, func(ctx context.Context, i int) (err error) {
		c.players[i], err = to.Client.NewSession(ctx, fmt.Sprint("Player ", i))
		return err
	})
}

// organise creates a rated tournament with those players in it.
func (c *club) organise(ctx context.Context, settings client.TournamentSettings, players []client.Session) (id string, err error) {
	settings.Name, settings.Rated = "Load test", true
	t, err := c.Client.CreateTournament(ctx, c.host, settings)
	if err == nil {
		_, err = c.Client.Desk(c.host, t.ID).Add(ctx, players)
	}
	return t.ID, err
}

func inParallel(ctx context.Context, n, atOnce int, work func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := range n {
		group.Go(func() error { return work(ctx, i) })
	}
	return group.Wait()
}

// largeRounds plays other games three times: alone, beside a Swiss, and while that Swiss's next round
// is paired again and again.
func (b Bench) largeRounds(ctx context.Context, on Server, c *club) error {
	swiss, err := c.openSwiss(ctx)
	if err != nil {
		return err
	}
	defer swiss.close()

	length := time.Duration(b.Seconds) * time.Second / 5
	var waits []time.Duration
	playRounds := func(<-chan struct{}) error {
		for round, tick := 1, time.Tick(length/swissRounds); round <= swissRounds; round++ {
			wait, err := swiss.playRound(ctx, round)
			if waits = append(waits, wait); err != nil {
				return fmt.Errorf("round %d: %w", round, err)
			}
			<-tick
		}
		return nil
	}
	var pairings int
	keepPairing := func(over <-chan struct{}) error {
		for ; ; pairings++ {
			select {
			case <-over:
				return nil
			default:
			}
			if err := swiss.desk.Preview(ctx, swissRounds+1); err != nil {
				return err
			}
		}
	}

	var p99 []string
	for _, meanwhile := range []func(<-chan struct{}) error{nil, playRounds, keepPairing} {
		plan := Plan{Rooms: len(c.players) / 2, Plies: min(int(length/gamePace), MaxPlies), Pace: gamePace, Meanwhile: meanwhile}
		r, err := b.run(ctx, Server{on.Name, Running(c.Target)}, plan)
		if err != nil {
			return err
		}
		p99 = append(p99, millis(r.P99))
	}
	slices.Sort(waits)
	b.conclude(on, "every game of a round for %d players is playable after a median of %s, and %s at worst",
		len(c.players), millis(waits[len(waits)/2]), millis(waits[len(waits)-1]))
	b.conclude(on, "running games have a p99 of %s alone, %s beside those rounds, and %s during %d pairings in a row",
		p99[0], p99[1], p99[2], pairings)
	return nil
}
