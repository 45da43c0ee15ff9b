package storetest

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/chessroom/chessroom/internal/store"
)

// roomFor returns a key that begins with prefix, in the partition of a game or outside it.
func roomFor(game, prefix string, together bool) string {
	for n := 0; ; n++ {
		if key := fmt.Sprint(prefix, n); (store.Partition(key) == store.Partition(game)) == together {
			return key
		}
	}
}

func (f *Fixture) arrangement(game, prefix string) store.Change {
	change := f.Next(roomFor(game, prefix, true))
	change.NewGame, change.Games.Put = game, []store.Game{running(game, change.Room, 0, "ann", "bo")}
	return change
}

var newGameRules = []rule{
	{"a game that must be new is opened once, also after its room has gone", func(f *Fixture) {
		first, again := f.arrangement("game", "room"), f.arrangement("game", "room")
		f.OK(f.Store.Append(f.Ctx, first))
		f.OK(f.Store.Append(f.Ctx, first)) // as after a lost reply
		f.Fails(f.Store.Append(f.Ctx, again), store.ErrGameExists)
		f.Fails(f.Store.Append(f.Ctx, f.arrangement("game", "other")), store.ErrGameExists)

		f.heads[first.Room] = first.Entry.Head
		over := finished("game", 1, "ann", "bo")
		f.delete(first.Room, store.GameChanges{Put: []store.Game{over}})
		f.Fails(f.Store.Append(f.Ctx, again), store.ErrGameExists)
		f.Equal(value(f.Store.Game(f.Ctx, "game"))(f), over)
		f.Equal(value(f.Store.Rooms(f.Ctx))(f), []string{})
	}},
	{"of many who open one game at once, one succeeds", func(f *Fixture) {
		var changes []store.Change
		for i := range 20 {
			changes = append(changes, f.arrangement("game", fmt.Sprint(i, "/")))
		}
		var opened atomic.Int32
		f.inParallel(len(changes), func(i int) error {
			err := f.Store.Append(f.Ctx, changes[i])
			if err == nil {
				opened.Add(1)
			} else if errors.Is(err, store.ErrGameExists) {
				return nil
			}
			return err
		})
		f.Equal(opened.Load(), int32(1))
	}},
	{"a restored game is not new, nor is one in another partition", func(f *Fixture) {
		f.Populate()
		f.Append(roomFor("far", "room", false), putting(finished("far", 0)))
		for _, game := range []string{"plain", "running", "far"} {
			f.Fails(f.Store.Append(f.Ctx, f.arrangement(game, "new")), store.ErrGameExists)
		}
	}},
	{"a new game's room is in its partition", func(f *Fixture) {
		change := f.Next(roomFor("game", "room", false))
		change.NewGame = "game"
		f.Fails(f.Store.Append(f.Ctx, change), store.ErrInvalid)
	}},
	{"a room can be removed without reading its log", func(f *Fixture) {
		_, _, err := f.Store.Remains(f.Ctx, "room")
		f.Fails(err, store.ErrNotFound)
		game := running("game", "room", 1, "ann")
		f.Append("room", putting(finished("earlier", 0, "ann")))
		last := f.Append("room", putting(game))
		head, games, err := f.Store.Remains(f.Ctx, "room")
		f.OK(err)
		f.Equal(head, last.Entry.Head)
		f.Equal(games, []store.Game{game})
	}},
}
