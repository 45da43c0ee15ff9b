package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
)

const strongestLevel = 8

// playComputers keeps so many games against the strongest level waiting on the computer, by
// answering each of its moves at once. stop ends them, and counts the computer's moves.
func playComputers(ctx context.Context, c *client.Client, games int) (stop func() (int, error)) {
	ctx, cancel := context.WithCancel(ctx)
	var (
		group errgroup.Group
		moves atomic.Int64
	)
	hasty := opponent{level: strongestLevel, moved: func(time.Time) {}, replied: func(time.Time) { moves.Add(1) }}
	for i := range games {
		group.Go(func() error { return hasty.keepPlaying(ctx, c, i) })
	}
	return func() (int, error) {
		cancel()
		err := group.Wait()
		return int(moves.Load()), err
	}
}

// opponent is a person who plays the computer, as White, at random.
type opponent struct {
	level int
	think time.Duration // on average
	// These hear when a move was sent: once the server has taken it, and once the computer has replied.
	moved, replied func(sent time.Time)
}

// keepPlaying plays one game after another, until ctx ends.
func (o opponent) keepPlaying(ctx context.Context, c *client.Client, seed int) error {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for {
		err := o.play(ctx, c, random)
		if ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return fmt.Errorf("playing the computer: %w", err)
		}
	}
}

func (o opponent) play(ctx context.Context, c *client.Client, random *rand.Rand) error {
	player, err := c.NewSession(ctx, "Load test")
	if err != nil {
		return err
	}
	room, err := c.CreateRoom(ctx, player, client.Settings{Color: "white", Computer: &client.Computer{Level: o.level}})
	if err != nil {
		return err
	}
	socket, err := c.Join(ctx, player, room.Name)
	if err != nil {
		return err
	}
	defer socket.Close()
	defer context.AfterFunc(ctx, socket.Close)()

	var sent time.Time
	for answered := -1; room.Game.Result == nil; {
		m, err := socket.Next()
		if err == nil {
			room, err = room.Follow(m)
		}
		if err != nil {
			return err
		}
		if m.Type == "error" && m.Code != "not_playing" { // The computer's move may have drawn the game.
			return m.Err()
		}
		if m.Type == "ok" {
			o.moved(sent)
		}
		ply, legal := len(room.Game.Moves), room.Game.Legal
		if ply%2 != 0 || ply == answered || len(legal) == 0 {
			continue
		}
		if answered = ply; ply > 0 {
			o.replied(sent)
		}
		select {
		case <-time.After(time.Duration(2 * random.Float64() * float64(o.think))):
		case <-ctx.Done():
		}
		sent = time.Now()
		if err := socket.Send(client.MoveCommand(uuid.NewString(), legal[random.IntN(len(legal))], ply)); err != nil {
			return err
		}
	}
	return nil
}
