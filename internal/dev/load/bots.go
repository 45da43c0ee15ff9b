package load

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// botPace is the time between a game's moves, for engines that think a little.
const botPace = 100 * time.Millisecond

// Bots compares a move's way by lichess's API with its way over sockets, paced and unpaced. The two
// take turns on one server, and each one's median round counts.
func (b Bench) Bots(ctx context.Context) error {
	games := max(b.Rooms/100, 1)
	paced := Plan{Rooms: games, Plies: min(int(time.Duration(b.Seconds)*time.Second/5/botPace), MaxPlies), Pace: botPace}
	for _, server := range b.Servers {
		err := server.Stage(ctx, func(to Target) error {
			running := Server{server.Name, Running(to)}
			if err := b.compareBots(ctx, running, paced, "a move every "+millis(botPace)+" in each game"); err != nil {
				return err
			}
			return b.compareBots(ctx, running, Plan{Rooms: games, Plies: unpacedPlies}, "unpaced")
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b Bench) compareBots(ctx context.Context, on Server, plan Plan, how string) error {
	ways := []struct {
		name    string
		bots    bool
		medians []time.Duration
	}{{name: " sockets"}, {name: " bots", bots: true}}
	for range b.Rounds {
		for i, way := range ways {
			plan.Bots = way.bots
			result, err := b.run(ctx, Server{on.Name + way.name, on.Stage}, plan)
			if err != nil {
				return err
			}
			ways[i].medians = append(ways[i].medians, result.P50)
		}
	}
	sockets, _, _ := percentiles(ways[0].medians)
	bots, _, _ := percentiles(ways[1].medians)
	b.conclude(on, "%d bots, %s: a median of %s, %.2f × the sockets' %s",
		2*plan.Rooms, how, millis(bots), float64(bots)/float64(sockets), millis(sockets))
	return nil
}

// seatBots has one new bot challenge another.
func (t *table) seatBots(ctx context.Context, c *client.Client) (err error) {
	var bots [2]client.Session
	var name string
	for side := range bots {
		name = "load-" + uuid.NewString()[:13]
		if bots[side], err = c.NewBot(ctx, name); err != nil {
			return err
		}
	}
	game, err := c.ChallengeAsWhite(ctx, bots[0], name, *clock)
	if err == nil {
		err = c.AcceptChallenge(ctx, bots[1], game)
	}
	if err != nil {
		return err
	}
	for side, bot := range bots {
		stream, err := c.OpenBotGame(ctx, bot, game)
		if err != nil {
			return err
		}
		t.links[side] = stream
	}
	return nil
}

func pliesOfState(line []byte) (int, error) {
	_, rest, _ := bytes.Cut(line, []byte(`"ply":`))
	return strconv.Atoi(string(rest[:max(0, slices.Index(rest, ','))]))
}
