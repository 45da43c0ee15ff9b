package wall

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/onlooker"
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
		return &club{backend: w.backend, gallery: w.backend.NewGallery(), visited: map[string]time.Time{}}
	}, v)
}

type club struct {
	backend *backend.Backend
	gallery onlooker.Gallery

	listedAt time.Time
	visited  map[string]time.Time // when each room last had someone in it
	ended    []*onlooker.Game     // the latest first
}

func (c *club) close() { c.gallery.Close() }

func (c *club) look(ctx context.Context, now time.Time) (*scene, error) {
	if err := c.listRooms(ctx, now); err != nil {
		return nil, err
	}
	found, _ := c.gallery.Look(ctx, slices.Collect(maps.Keys(c.visited))) // One slow room must not stop the rest.
	var games []*onlooker.Game
	for _, game := range found {
		if game.White.Computer && game.Black.Computer {
			continue
		}
		hasResult := tournament.ResultOf(game.Outcome) != history.Pending
		if hasResult {
			c.noteEnd(game)
		}
		if game.Outcome.Stage == arranged.Running || hasResult && now.Sub(game.Outcome.EndedAt) < linger {
			games = append(games, game)
		}
	}
	slices.SortFunc(games, func(a, b *onlooker.Game) int {
		return cmp.Or(a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.ID, b.ID))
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

func (c *club) noteEnd(game *onlooker.Game) {
	if slices.ContainsFunc(c.ended, func(known *onlooker.Game) bool { return known.ID == game.ID }) {
		return
	}
	c.ended = append(c.ended, game)
	slices.SortFunc(c.ended, func(a, b *onlooker.Game) int {
		return cmp.Or(b.Outcome.EndedAt.Compare(a.Outcome.EndedAt), cmp.Compare(a.ID, b.ID))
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

func boardOf(game *onlooker.Game) Board {
	return Board{ID: game.ID, White: playerOf(game.White), Black: playerOf(game.Black), Result: tournament.ResultOf(game.Outcome)}
}

func playerOf(p onlooker.Player) rooms.Player {
	return rooms.Player{ID: p.ID, Name: p.Name, Computer: p.Computer, Former: p.Former, Bot: p.Bot, Strength: rooms.Strength{Level: p.Level, Depth: p.Depth}}
}
