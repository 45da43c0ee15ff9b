package rooms

import (
	"context"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/players"
)

func namesOf(ctx context.Context, b *backend.Backend, ids []string) (namesByID, error) {
	texts, err := b.Players.Names(ctx, ids...)
	if err != nil {
		return nil, unavailable(err)
	}
	named := make(namesByID, len(texts))
	var standIns []string
	for id, text := range texts {
		named[id] = personName{Text: text}
		if text == players.FormerName {
			standIns = append(standIns, id)
		}
	}
	if len(standIns) == 0 {
		return named, nil
	}
	// Someone may have chosen that very name.
	found, err := b.Store.Players(ctx, standIns)
	for _, id := range standIns {
		named[id] = personName{Text: players.FormerName, Former: found[id].Name == ""}
	}
	return named, unavailable(err)
}
