package storetest

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

var logRules = []rule{
	{"a log is read in order from any seq", func(f *Fixture) {
		f.Equal(f.Read("room"), []store.Entry{})
		var entries []store.Entry
		for range 12 {
			entries = append(entries, f.Append("room").Entry)
		}
		for seq := range 15 {
			f.Equal(value(f.Store.Read(f.Ctx, "room", int64(seq)))(f), entries[min(max(seq-1, 0), 12):])
		}
	}},
	{"an append must follow the last entry, by seq and id", func(f *Fixture) {
		first, second := f.Append("room"), f.Append("room")
		for _, after := range []store.Head{{}, first.Entry.Head, {Seq: 2, ID: "other"}, {Seq: 2, ID: "id"}, {Seq: 3, ID: second.Entry.ID}} {
			change := f.Next("room")
			change.After, change.Entry.Seq, change.Checkpoint, change.Deadline = after, after.Seq+1, true, At(0)
			listed(store.Playing, At(0), "")(&change)
			putting(running("game", "room", 0, "ann"))(&change)
			f.Fails(f.Store.Append(f.Ctx, change), store.ErrConflict)
		}
		f.Equal(f.Read("room"), []store.Entry{first.Entry, second.Entry})
		f.Equal(f.lobby(10), []string{})
		f.Equal(f.claim(At(1), 10), []string{})
		f.Fails(errorOf(f.Store.Game(f.Ctx, "game")), store.ErrNotFound)

		second.Room = "missing"
		f.Fails(f.Store.Append(f.Ctx, second), store.ErrConflict)
	}},
	{"an append that is sent again changes nothing", func(f *Fixture) {
		first := f.Append("room", due(At(0)), listed(store.Playing, At(0), ""))
		second := f.Append("room", listed(store.Finished, At(0), ""))
		f.OK(f.Store.Append(f.Ctx, second))
		f.OK(f.Store.Append(f.Ctx, first))
		f.Equal(f.Read("room"), []store.Entry{first.Entry, second.Entry})
		f.Equal(f.claim(At(1), 10), []string{})
		f.Equal(f.shelfOf("room"), store.Finished)
	}},
	{"of appends that race, one wins", func(f *Fixture) {
		handles := []store.Store{f.Store, f.Open(false)}
		var after store.Head
		for range 5 {
			var wins atomic.Int32
			f.inParallel(20, func(i int) error {
				head := store.Head{Seq: after.Seq + 1, ID: fmt.Sprint(i)}
				err := handles[i%2].Append(f.Ctx, store.Change{Room: "room", After: after, Entry: store.Entry{Head: head}})
				if err == nil {
					wins.Add(1)
				} else if !errors.Is(err, store.ErrConflict) {
					return err
				}
				return nil
			})
			f.Equal(wins.Load(), int32(1))
			log := f.Read("room")
			f.Equal(int64(len(log)), after.Seq+1)
			after = log[len(log)-1].Head
		}
	}},
	{"appends to many rooms at once all land", func(f *Fixture) {
		const rooms, entries = 200, 3
		f.inParallel(rooms, func(i int) error { return appendMany(f, fmt.Sprint(i), entries) })
		f.Equal(len(value(f.Store.Rooms(f.Ctx))(f)), rooms)
		for i := range rooms {
			f.Equal(len(f.Read(fmt.Sprint(i))), entries)
		}
	}},
	{"a checkpoint drops what came before it", func(f *Fixture) {
		f.Append("room")
		f.Append("room")
		kept := []store.Entry{f.Append("room", checkpoint).Entry, f.Append("room").Entry}
		f.Equal(f.Read("room"), kept)
		f.Equal(value(f.Store.Read(f.Ctx, "room", 2))(f), kept)
		f.Equal(value(f.Store.Read(f.Ctx, "room", 4))(f), kept[1:])
	}},
	{"a deleted room leaves nothing but its games, and frees its name", func(f *Fixture) {
		stale := f.Append("room", putting(running("kept", "room", 0, "ann"), running("dropped", "room", 0, "ann")))
		f.Append("room", due(At(0)), listed(store.Open, At(0), "pool"))
		f.visit("node", "room", seated("ann"))
		f.OK(f.Store.Say(f.Ctx, "room", store.ChatLine{ID: "1", Player: "ann", Text: "hi"}))
		for _, after := range []store.Head{{}, stale.Entry.Head} {
			f.Fails(f.Store.Delete(f.Ctx, store.Removal{Room: "room", After: after}), store.ErrConflict)
		}

		kept := finished("kept", 5, "ann")
		f.delete("room", store.GameChanges{Drop: []store.Game{running("dropped", "room", 0, "ann")}, Put: []store.Game{kept}})
		f.Equal(f.Read("room"), []store.Entry{})
		f.Equal(value(f.Store.Rooms(f.Ctx))(f), []string{})
		f.Equal(f.claim(At(1), 10), []string{})
		f.Equal(value(f.Store.Game(f.Ctx, "kept"))(f), kept)
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "ann"))(f), []store.Game{})
		f.Fails(f.Store.Delete(f.Ctx, store.Removal{Room: "room", After: stale.Entry.Head}), store.ErrConflict)

		fresh := f.Append("room")
		f.Equal(f.Read("room"), []store.Entry{fresh.Entry})
		f.Equal(f.lobby(10), []string{})
		f.Equal(f.pool("pool", 10), []string{})
		f.Equal(f.presence("room"), store.Presence{})
		f.Equal(value(f.Store.ChatLines(f.Ctx, "room"))(f), []store.ChatLine{})
	}},
	{"keys and texts are only data", func(f *Fixture) {
		for i, text := range awkward {
			ear := f.Watch(text)
			game := running(text, text, i, text)
			change := f.Append(text, listed(store.Open, At(-i), text), putting(game), func(c *store.Change) {
				c.Entry.ID, c.Entry.Data = text, []byte(text+"\xff")
			})
			ear.Hears(Appended(change))
			f.visit(text, text, seated(text))
			line := store.ChatLine{ID: text, Player: text, Text: text, SpectatedGame: text}
			f.OK(f.Store.Say(f.Ctx, text, line))
			player := store.Player{ID: text, Name: text, Created: At(0)}
			f.OK(f.Store.AddPlayer(f.Ctx, player, store.Token{Hash: text, Player: text}))

			f.Equal(f.Read(text), []store.Entry{change.Entry})
			f.Equal(f.pool(text, 10), []string{text})
			f.Equal(f.presence(text).Online, []string{text})
			f.Equal(value(f.Store.CurrentGames(f.Ctx, text))(f), []store.Game{game})
			f.Equal(value(f.Store.ChatLines(f.Ctx, text))(f), []store.ChatLine{line})
			f.Equal(f.player(text), player)
			f.Equal(value(f.TokenOwner(text))(f), text)
		}
		f.Equal(sorted(value(f.Store.Rooms(f.Ctx))(f)), sorted(awkward))
		f.Equal(f.lobby(1), awkward)
	}},
}

// moveData is about the size of a stored move.
var moveData = []byte(`{"at":1800000000000,"by":"0198c2de-5d0a-7b1c","events":[{"move":{"uci":"e2e4","leftMs":298000}}]}`)

// appendMany makes a room with so many entries, each with a new deadline. Any goroutine may call it.
func appendMany(f *Fixture, room string, entries int) error {
	var after store.Head
	for seq := range int64(entries) {
		entry := store.Entry{Head: store.Head{Seq: seq + 1, ID: fmt.Sprint("0198c2de-5d0a-7b1c-", seq)}, Data: moveData}
		change := store.Change{Room: room, After: after, Entry: entry, Deadline: time.Now().Add(time.Duration(1+seq%2) * time.Minute)}
		if err := f.Store.Append(f.Ctx, change); err != nil {
			return err
		}
		after = entry.Head
	}
	return nil
}

const claimLease = time.Second

func (f *Fixture) claim(now time.Time, limit int) []string {
	f.T.Helper()
	return sorted(value(f.Store.ClaimDue(f.Ctx, now, claimLease, limit))(f))
}

var deadlineRules = []rule{
	{"a room comes due at its deadline, and again when the claim runs out", func(f *Fixture) {
		f.Append("room", due(At(0)))
		f.Append("room", due(At(100)))
		f.Equal(f.claim(At(99), 10), []string{})
		f.Equal(f.claim(At(100), 10), []string{"room"})
		f.Equal(f.claim(At(1099), 10), []string{})
		f.Equal(f.claim(At(1100), 10), []string{"room"})
		f.Append("room", due(At(50)))
		f.Equal(f.claim(At(50), 10), []string{"room"})
	}},
	{"the most overdue rooms are claimed first", func(f *Fixture) {
		for i, room := range []string{"e", "d", "c", "b", "a"} {
			f.Append(room, due(At(i)))
		}
		f.Equal(f.claim(At(10), 2), []string{"d", "e"})
		f.Equal(f.claim(At(10), 10), []string{"a", "b", "c"})
	}},
	{"nodes that race claim each room once", func(f *Fixture) {
		const rooms = 40
		for i := range rooms {
			f.Append(fmt.Sprint(i), due(At(0)))
		}
		var claims atomic.Int32
		handles := []store.Store{f.Store, f.Open(false)}
		f.inParallel(8, func(i int) error {
			claimed, err := handles[i%2].ClaimDue(f.Ctx, At(0), claimLease, rooms)
			claims.Add(int32(len(claimed)))
			return err
		})
		f.Equal(claims.Load(), int32(rooms))
	}},
	{"a deadline is rescheduled only by one who has seen the last entry", func(f *Fixture) {
		stale, last := f.Append("room").Entry.Head, f.Append("room").Entry.Head
		f.Fails(f.Store.Reschedule(f.Ctx, "room", stale, At(0)), store.ErrConflict)
		f.Fails(f.Store.Reschedule(f.Ctx, "missing", store.Head{}, At(0)), store.ErrConflict)
		f.Equal(f.claim(At(5), 10), []string{})
		f.OK(f.Store.Reschedule(f.Ctx, "room", last, At(5)))
		f.Equal(f.claim(At(5), 10), []string{"room"})
	}},
}
