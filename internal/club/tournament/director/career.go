package director

import (
	"context"
	"slices"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/store/document"
)

// Career returns a page of the tournaments in which a player has been paired, newest first, each
// as they see it in brief. A page can be short, or empty, and still have a next one.
func (d *Director) Career(ctx context.Context, player, cursor string) (views []tournament.View, next string, err error) {
	page, next, err := d.page(ctx, document.Query{Tag: PlayerTag(player), Cursor: cursor, Limit: pageSize})
	if err != nil {
		return nil, "", err
	}
	for _, item := range page {
		s := &item.Value
		if len(s.Rounds) == 0 || !slices.ContainsFunc(s.Entrants, func(e tournament.Entrant) bool { return e.ID == player }) {
			continue
		}
		sheet, err := d.sheetOf(ctx, s)
		if err != nil {
			return nil, "", err
		}
		if view := d.view(sheet, tournament.Caller{Player: player}, true); len(view.You.Boards) > 0 {
			views = append(views, view)
		}
	}
	return views, next, nil
}
