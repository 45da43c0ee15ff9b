package members

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	turnKey = "members:turn"
	// TurnTime is long enough for a change to every member. It is also how long a node that dies
	// in its turn keeps the others waiting.
	TurnTime = 30 * time.Second
	turnPoll = 50 * time.Millisecond
)

// inTurn runs work while no other does, on any node. It is for the rules that span documents: the
// most members, and the last host. The work's context ends before the lease does.
func (r *Roster) inTurn(ctx context.Context, work func(context.Context) error) error {
	ours := rand.Text()
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.Timeout)
		defer cancel()
		_ = r.store.DropTicket(ctx, turnKey, ours) // It expires anyway.
	}()
	for {
		deadline := time.Now().Add(TurnTime - store.Timeout)
		holder, err := r.store.PutTicket(ctx, turnKey, ours, TurnTime)
		if err != nil {
			return fmt.Errorf("waiting for another change to the members: %w", err)
		}
		if holder == ours {
			ctx, cancel := context.WithDeadline(ctx, deadline)
			defer cancel()
			return work(ctx)
		}
		time.Sleep(turnPoll)
	}
}
