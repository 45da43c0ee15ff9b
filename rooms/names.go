package rooms

import (
	"context"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

func namesOf(ctx context.Context, b *backend.Backend, ids []string) (referee.Names, error) {
	found, err := b.Players.LookUp(ctx, ids)
	if err != nil {
		return nil, unavailable(err)
	}
	named := make(referee.Names, len(ids))
	for _, id := range ids {
		if player, known := found[id]; known && !player.Erased {
			named[id] = referee.Name{Text: player.Name, Barred: player.Blocked}
		} else {
			named[id] = referee.Name{Text: players.FormerName, Former: true, Barred: player.Erased}
		}
	}
	return named, nil
}
