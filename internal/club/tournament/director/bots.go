package director

import (
	"context"
	"slices"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/tournament"
)

// ownsAll reports whether there are ids, and each is a bot of the caller's.
func (d *Director) ownsAll(ctx context.Context, by tournament.Caller, ids ...string) (bool, error) {
	found, err := d.cfg.Players.LookUp(ctx, ids)
	isAnothers := func(id string) bool { return found[id].Owner == "" || found[id].Owner != by.Player }
	return len(ids) > 0 && !slices.ContainsFunc(ids, isAnothers), err
}

func (d *Director) enterBots(ctx context.Context, by tournament.Caller, id string, ids []string) (*tournament.State, error) {
	if err := d.checkPlayers(ctx, ids); err != nil {
		return nil, err
	}
	return d.join(ctx, by, id, ids...)
}

// arrange opens a game in which nobody will have to wait for a bot that has stopped.
func (d *Director) arrange(ctx context.Context, game arranged.Game) (arranged.Outcome, error) {
	found, err := d.cfg.Players.LookUp(ctx, []string{game.White.Player, game.Black.Player})
	if err != nil {
		return arranged.Outcome{}, err
	}
	game.Terms.WhiteBot, game.Terms.BlackBot = found[game.White.Player].IsBot(), found[game.Black.Player].IsBot()
	return d.cfg.Arranger.Arrange(ctx, game)
}
