package director

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/rooms"
)

// WritePGN gives write each of a tournament's games in turn, and holds only a few at once.
func (d *Director) WritePGN(ctx context.Context, sheet *tournament.Sheet, write func([]byte) error) error {
	for boards := range slices.Chunk(sheet.PlayedBoards(), workers) {
		var text []byte
		for _, board := range boards {
			game, err := d.moves(ctx, board.Game)
			if err != nil {
				return err
			}
			text = sheet.AppendPGN(text, board, game)
		}
		if err := write(text); err != nil {
			return err
		}
	}
	return nil
}

// moves returns nil for a game that the store does not have.
func (d *Director) moves(ctx context.Context, id string) (record *pgn.Game, err error) {
	if id == "" {
		return record, nil
	}
	game, err := d.cfg.Rooms.Game(ctx, id)
	if errors.Is(err, rooms.ErrGameNotFound) || errors.Is(err, rooms.ErrDamaged) {
		return record, nil
	}
	if err != nil {
		return nil, err
	}
	return pgn.NewReader(bytes.NewReader(game.PGN())).Read()
}
