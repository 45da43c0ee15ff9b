package wall

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/rooms"
)

const (
	// maxRooms leaves room for those in which nobody is playing.
	maxRooms  = 2 * maxBoards
	listEvery = time.Second
	// keepEmpty is how long a game stays up with nobody in its room, as when a tablet has gone to sleep.
	keepEmpty = time.Minute
)

// WatchClub shows v every game that a person is playing, listed or not, until stop is called.
func (w *Walls) WatchClub(v *Viewer) (stop func()) {
	return w.watch("club", func() source {
		return &club{backend: w.backend, gallery: rooms.NewGallery(w.rooms), visited: map[string]time.Time{}}
	}, v)
}

type club struct {
	backend *backend.Backend
	gallery *rooms.Gallery

	listedAt time.Time
	visited  map[string]time.Time // when each room last had someone in it
	ended    []*rooms.Diagram     // the latest first
}

func (c *club) close() { c.gallery.Close() }

func (c *club) look(ctx context.Context, now time.Time) (*scene, error) {
	if err := c.listRooms(ctx, now); err != nil {
		return nil, err
	}
	found, _ := c.gallery.Look(ctx, slices.Collect(maps.Keys(c.visited))) // One slow room must not stop the rest.
	var games []*rooms.Diagram
	for _, game := range found {
		if !isBetweenPlayers(game) {
			continue
		}
		if resultOf(game) != history.Pending {
			c.noteEnd(game)
		}
		if game.EndedAt == nil || resultOf(game) != history.Pending && now.Sub(time.UnixMilli(*game.EndedAt)) < linger {
			games = append(games, game)
		}
	}
	slices.SortFunc(games, func(a, b *rooms.Diagram) int {
		return cmp.Or(cmp.Compare(*a.StartedAt, *b.StartedAt), cmp.Compare(a.ID, b.ID))
	})

	s := &scene{panel: Panel{Unshown: max(0, len(games)-maxBoards)}}
	for _, game := range games[:min(len(games), maxBoards)] {
		board := boardOf(game)
		board.Diagram = diagramOf(game)
		s.boards = append(s.boards, board)
	}
	var err error
	if s.panel.Results, err = c.results(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (c *club) listRooms(ctx context.Context, now time.Time) error {
	if now.Sub(c.listedAt).Abs() < listEvery {
		return nil
	}
	keys, err := c.backend.Store.VisitedRooms(ctx)
	if err != nil {
		return err
	}
	c.listedAt = now
	for _, key := range keys {
		if _, known := c.visited[key]; known || len(c.visited) < maxRooms {
			c.visited[key] = now
		}
	}
	maps.DeleteFunc(c.visited, func(_ string, at time.Time) bool { return now.Sub(at) > keepEmpty })
	return nil
}

func (c *club) noteEnd(game *rooms.Diagram) {
	if slices.ContainsFunc(c.ended, func(known *rooms.Diagram) bool { return known.ID == game.ID }) {
		return
	}
	c.ended = append(c.ended, game)
	slices.SortFunc(c.ended, func(a, b *rooms.Diagram) int {
		return cmp.Or(cmp.Compare(*b.EndedAt, *a.EndedAt), cmp.Compare(a.ID, b.ID))
	})
	c.ended = c.ended[:min(len(c.ended), maxResults)]
}

// results looks the names up again, since a result outlasts its room and a player can be erased.
func (c *club) results(ctx context.Context) (results []Board, err error) {
	for _, game := range c.ended {
		board := boardOf(game)
		for _, p := range []*rooms.Player{&board.White, &board.Black} {
			if p.Computer {
				continue
			}
			names, err := c.backend.Players.Names(ctx, p.ID)
			if err != nil {
				return nil, err
			}
			p.Name, p.Former = names[p.ID], names[p.ID] == players.FormerName
		}
		results = append(results, board)
	}
	return results, nil
}

// isBetweenPlayers is false for a room that waits for someone, and for the computer against itself.
func isBetweenPlayers(game *rooms.Diagram) bool {
	return game.StartedAt != nil && game.White != nil && game.Black != nil && (!game.White.Computer || !game.Black.Computer)
}

func boardOf(game *rooms.Diagram) Board {
	return Board{ID: game.ID, White: *game.White, Black: *game.Black, Result: resultOf(game)}
}

// resultOf is pending for a game that was called off, too.
func resultOf(game *rooms.Diagram) history.Result {
	switch r := game.Result; {
	case r == nil || r.Reason == rooms.Aborted || r.Reason == rooms.Unfinished:
		return history.Pending
	case r.Winner == nil:
		return history.Draw
	case *r.Winner == chess.White && r.Reason == rooms.Forfeit:
		return history.WhiteByForfeit
	case r.Reason == rooms.Forfeit:
		return history.BlackByForfeit
	case *r.Winner == chess.White:
		return history.WhiteWins
	default:
		return history.BlackWins
	}
}
