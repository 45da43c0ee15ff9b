package lichess

import (
	"context"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// do gives a command for t's game, as its player.
func (a *API) do(ctx context.Context, t table, cmd rooms.Command) error {
	if t.Name == "" {
		return rooms.ErrNotPlaying
	}
	cmd.ID, cmd.Game = uuid.NewString(), t.Game.ID
	return a.Rooms.Do(ctx, t.Name, t.player(t.color).ID, cmd)
}

func (a *API) command(what rooms.CommandType, kind rooms.Kind) action {
	return func(ctx context.Context, c *gin.Context) error {
		t, err := a.ownTable(ctx, c)
		if err != nil {
			return err
		}
		return a.do(ctx, t, rooms.Command{Type: what, Kind: kind})
	}
}

// answer takes "yes" as an offer, or the acceptance of the opponent's, and "no" as its refusal.
func (a *API) answer(kind rooms.Kind) action {
	return func(ctx context.Context, c *gin.Context) error {
		t, err := a.ownTable(ctx, c)
		if err != nil {
			return err
		}
		yes, err := parseYes("the answer", web.PathParam(c, "accept"))
		switch offered := t.isOffered(kind, t.color.Other()); {
		case err != nil:
			return err
		case yes && offered:
			return a.do(ctx, t, rooms.Command{Type: rooms.Accept, Kind: kind})
		case yes:
			return a.do(ctx, t, rooms.Command{Type: rooms.Propose, Kind: kind})
		case offered:
			return a.do(ctx, t, rooms.Command{Type: rooms.Decline, Kind: kind})
		default:
			return nil
		}
	}
}
