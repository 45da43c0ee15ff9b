package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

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
	for i := range games {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		group.Go(func() error {
			for {
				err := playComputer(ctx, c, random, &moves)
				if ctx.Err() != nil {
					return nil
				}
				if err != nil {
					return fmt.Errorf("playing the computer: %w", err)
				}
			}
		})
	}
	return func() (int, error) {
		cancel()
		err := group.Wait()
		return int(moves.Load()), err
	}
}

// playComputer plays one game, as White, at random.
func playComputer(ctx context.Context, c *client.Client, random *rand.Rand, moves *atomic.Int64) error {
	player, err := c.NewSession(ctx, "Load test")
	if err != nil {
		return err
	}
	room, err := c.CreateRoom(ctx, player, client.Settings{Color: "white", Computer: &client.Computer{Level: strongestLevel}})
	if err != nil {
		return err
	}
	socket, err := c.Join(ctx, player, room.Name)
	if err != nil {
		return err
	}
	defer socket.Close()
	defer context.AfterFunc(ctx, socket.Close)()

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
		ply, legal := len(room.Game.Moves), room.Game.Legal
		if ply%2 != 0 || ply == answered || len(legal) == 0 {
			continue
		}
		if answered = ply; ply > 0 {
			moves.Add(1)
		}
		if err := socket.Send(client.MoveCommand(uuid.NewString(), legal[random.IntN(len(legal))], ply)); err != nil {
			return err
		}
	}
	return nil
}
