package storetest

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

var errStop = errors.New("stop here")

func running(id, room string, at int, players ...string) store.Game {
	return store.Game{ID: id, Players: players, Room: room, At: At(at)}
}

func finished(id string, at int, players ...string) store.Game {
	return store.Game{ID: id, Players: players, At: At(at), Data: fmt.Appendf(nil, `{"id":%q}`, id)}
}

func (f *Fixture) endedGames(player string, limit int) []store.Game {
	f.T.Helper()
	return allPages(f, limit, func(cursor string) ([]store.Game, string, error) {
		return f.Store.EndedGames(f.Ctx, player, cursor, limit)
	})
}

func (f *Fixture) endedSince(since time.Time) (games []store.Game) {
	f.T.Helper()
	f.OK(f.Store.EachEndedGame(f.Ctx, since, func(game store.Game) error {
		games = append(games, game)
		return f.Store.Ping(f.Ctx)
	}))
	return games
}

// finishMany stores games of Ann's, three to a millisecond and most of them from one room, and
// returns them oldest first.
func (f *Fixture) finishMany(count int) (games []store.Game) {
	f.T.Helper()
	byRoom := map[string][]store.Game{}
	for i := range count {
		game, room := finished(fmt.Sprintf("game %04d", i), i/3, "ann"), fmt.Sprint(max(i%50, 40))
		games, byRoom[room] = append(games, game), append(byRoom[room], game)
	}
	for room, games := range byRoom {
		f.Append(room, putting(games...))
	}
	return games
}

var gameRules = []rule{
	{"a game is current until it ends", func(f *Fixture) {
		f.Fails(errorOf(f.Store.Game(f.Ctx, "game")), store.ErrNotFound)
		other := running("other", "elsewhere", 2, "ann")
		f.Append("elsewhere", putting(other))
		f.Append("room", putting(running("game", "room", 1, "ann")))
		started := running("game", "room", 3, "ann", "bo")
		f.Append("room", putting(started))
		got := value(f.Store.Game(f.Ctx, "game"))(f)
		f.Equal(got, started)
		f.Equal(got.Data == nil, true)
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "ann"))(f), []store.Game{started, other})
		f.Equal(f.endedGames("ann", 10), []store.Game{})
		f.Equal(f.endedSince(time.Time{}), []store.Game{})

		over := finished("game", 4, "ann", "bo")
		f.Append("room", putting(over))
		f.Equal(value(f.Store.Game(f.Ctx, "game"))(f), over)
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "ann"))(f), []store.Game{other})
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "bo"))(f), []store.Game{})
		f.Equal(f.endedGames("bo", 10), []store.Game{over})
	}},
	{"games are dropped before they are put", func(f *Fixture) {
		anns, bos := running("game", "room", 1, "ann"), running("game", "room", 2, "bo")
		f.Append("room", putting(anns))
		f.Append("room", putting(bos), func(c *store.Change) { c.Games.Drop = []store.Game{anns} })
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "ann"))(f), []store.Game{})
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "bo"))(f), []store.Game{bos})
	}},
	{"ended games are paged by player and walked by date", func(f *Fixture) {
		games := f.finishMany(400)
		f.Equal(f.endedSince(time.Time{}), games)
		f.Equal(f.endedSince(At(10)), games[30:])
		f.Fails(f.Store.EachEndedGame(f.Ctx, At(0), func(store.Game) error { return errStop }), errStop)
		slices.Reverse(games)
		f.Equal(f.endedGames("ann", 20), games)
		f.Equal(f.endedGames("an", 20), []store.Game{})
	}},
	{"pruning removes old ended games with their reviews", func(f *Fixture) {
		games := f.finishMany(400)
		old := running("old", "room", -1, "ann")
		f.Append("room", putting(old))
		f.OK(f.Store.PutReview(f.Ctx, games[0].ID, []byte("review")))
		f.Equal(value(f.Store.PruneGames(f.Ctx, At(130)))(f), 390)
		f.Equal(f.endedSince(time.Time{}), games[390:])
		f.Equal(len(f.endedGames("ann", 3)), 10)
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "ann"))(f), []store.Game{old})
		f.Fails(errorOf(f.Store.Game(f.Ctx, games[0].ID)), store.ErrNotFound)
		f.Fails(errorOf(f.Store.Review(f.Ctx, games[0].ID)), store.ErrNotFound)
	}},
	{"only an ended game has a review", func(f *Fixture) {
		f.Append("room", putting(running("running", "room", 0), finished("over", 0)))
		f.Fails(f.Store.PutReview(f.Ctx, "missing", []byte("review")), store.ErrNotFound)
		f.Fails(f.Store.PutReview(f.Ctx, "running", []byte("review")), store.ErrNotFound)
		f.Fails(errorOf(f.Store.Review(f.Ctx, "over")), store.ErrNotFound)
		f.OK(f.Store.PutReview(f.Ctx, "over", []byte("first")))
		f.OK(f.Store.PutReview(f.Ctx, "over", []byte("second")))
		f.delete("room", store.GameChanges{})
		f.Equal(value(f.Store.Review(f.Ctx, "over"))(f), []byte("second"))
	}},
}
