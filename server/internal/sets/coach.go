package sets

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/server/internal/web"
)

const maxRows = 500

func (a API) shelf(ctx context.Context, _ *gin.Context) (Shelf, error) {
	all, err := a.Sets.All(ctx)
	return Shelf{all}, err
}

func (a API) contents(ctx context.Context, c *gin.Context) (Contents, error) {
	set, puzzles, err := a.Sets.Open(ctx, c.Param("id"))
	cards := make([]Card, len(puzzles))
	for i, p := range puzzles {
		line := p.Line()
		cards[i] = Card{ID: p.ID, FEN: line.Positions[0].FEN(), Solver: line.Solver(), Themes: p.Themes}
		for ply, m := range line.Moves {
			cards[i].Solution = append(cards[i].Solution, line.Positions[ply].SAN(m))
		}
	}
	return Contents{set, cards}, err
}

func (a API) rename(c *gin.Context) error {
	var req RenameRequest
	if err := web.ReadJSON(c, &req); err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (sets.Set, error) {
		return a.Sets.Rename(ctx, c.Param("id"), req.Name)
	})
}

func (a API) delete(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	err := a.Sets.Delete(ctx, c.Param("id"))
	if err == nil {
		c.Status(http.StatusNoContent)
	}
	return err
}

func (a API) remove(ctx context.Context, c *gin.Context) (sets.Set, error) {
	return a.Sets.Remove(ctx, c.Param("id"), c.Param("puzzle"))
}

func (a API) send(ctx context.Context, c *gin.Context) (sets.Set, error) {
	return a.Sets.Send(ctx, c.Param("id"))
}

func (a API) takeBack(ctx context.Context, c *gin.Context) (sets.Set, error) {
	return a.Sets.TakeBack(ctx, c.Param("id"))
}

// grid has a row for all who have begun the set and, while it is open, for all who are here and have not.
func (a API) grid(ctx context.Context, c *gin.Context) (Grid, error) {
	set, marks, err := a.Sets.Marks(ctx, c.Param("id"))
	if err != nil {
		return Grid{}, err
	}
	connected, err := a.Connected(ctx)
	if err != nil {
		return Grid{}, err
	}
	here, untouched := map[string]bool{}, sets.Marks(strings.Repeat(string(sets.Untouched), set.Count))
	for _, id := range connected {
		if here[id] = true; id != "" && set.Sent != 0 {
			marks[id] = cmp.Or(marks[id], untouched)
		}
	}
	hosts, err := a.Roster.Hosts(ctx)
	if err != nil {
		return Grid{}, err
	}
	for _, host := range hosts {
		delete(marks, host.ID)
	}
	people, err := a.Players.LookUp(ctx, slices.Collect(maps.Keys(marks)))
	if err != nil {
		return Grid{}, err
	}
	rows := []Row{}
	for id, player := range people {
		if !player.Erased && !player.Blocked && !player.IsBot() {
			rows = append(rows, Row{id, player.Name, here[id], marks[id]})
		}
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(names.Key(a.Name), names.Key(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	shown := min(len(rows), maxRows)
	return Grid{set, rows[:shown], len(rows) - shown}, nil
}
