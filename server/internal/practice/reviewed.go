package practice

import (
	"context"
	"strings"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

// Reviewed gives each person who played a game their own errors in it. It may hear of a review any
// number of times. A failure is only logged: the review is still good, and its next reader tries again.
func (a API) Reviewed(ctx context.Context, game *rooms.Game, verdict *review.Review) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.Timeout)
	defer cancel()
	if err := a.noteErrors(ctx, game, verdict); err != nil {
		a.Log.Warn("a game's mistakes were not added to practice", "error", err)
	}
}

func (a API) noteErrors(ctx context.Context, game *rooms.Game, verdict *review.Review) error {
	sides := sidesOf(game)
	if game.EndedAt == nil || game.White == nil || game.Black == nil {
		return nil
	}
	people, err := a.Players.LookUp(ctx, []string{game.White.ID, game.Black.ID})
	if err != nil {
		return err
	}
	for _, color := range []chess.Color{chess.White, chess.Black} {
		side, other := sides[color], sides[color.Other()]
		person, known := people[side.ID]
		if !known || person.Erased || person.IsBot() {
			continue
		}
		// On one device both sides have its owner's id, and only a name says which was theirs.
		if game.SameDevice && (!strings.EqualFold(side.Name, person.Name) || strings.EqualFold(other.Name, person.Name)) {
			continue
		}
		if err := a.Practice.Reviewed(ctx, side.ID, color, game.ID, time.UnixMilli(*game.EndedAt), verdict); err != nil {
			return err
		}
	}
	return nil
}
