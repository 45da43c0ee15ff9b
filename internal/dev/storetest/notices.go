package storetest

import (
	"fmt"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// hearsEveryWrite makes each kind of write through writer, and listens through the server.
func hearsEveryWrite(f *Fixture, writer store.Store) {
	f.AddPlayer("ann", "Ann")
	room, players := f.Watch("room"), f.watchPlayers()
	f.Store = writer

	f.Append("another room")
	room.Hears(Appended(f.Append("room")))
	second := f.Append("room")
	room.Hears(Appended(second))
	f.OK(writer.Append(f.Ctx, second))
	line := store.ChatLine{ID: "1", Player: "ann", Text: "hi", SpectatedGame: "game"}
	f.OK(writer.Say(f.Ctx, "room", line))
	f.OK(writer.Say(f.Ctx, "room", line))
	room.Hears(store.Notice{Kind: store.Chatted})
	f.visit("node", "room", seated("ann"))
	room.Hears(store.Notice{Kind: store.PresenceChanged})

	changed := store.Notice{Kind: store.PlayerChanged, Player: "ann"}
	f.OK(writer.RenamePlayer(f.Ctx, "ann", "Anne"))
	players.Hears(changed)
	f.OK(writer.BlockPlayer(f.Ctx, "ann", true))
	players.Hears(changed)
	f.OK(writer.ErasePlayer(f.Ctx, "ann"))
	players.Hears(changed)
	room.Hears(store.Notice{Kind: store.Chatted})

	f.delete("room", store.GameChanges{})
	room.Hears(store.Notice{Kind: store.Deleted})
}

var noticeRules = []rule{
	{"a node hears its own writes", func(f *Fixture) { hearsEveryWrite(f, f.Store) }},
	{"a node hears the writes of another process", func(f *Fixture) { hearsEveryWrite(f, f.Open(false)) }},
	{"a watcher that stops leaves the others listening", func(f *Fixture) {
		gone, stays := f.Watch("room"), f.Watch("room")
		gone.stop()
		gone.stop()
		stays.Hears(Appended(f.Append("room")))
		f.Equal(len(gone.notices), 0)
	}},
	{"a watch holds as soon as it returns, however often it is renewed", func(f *Fixture) {
		for range 30 {
			ear := f.Watch("room")
			ear.Hears(Appended(f.Append("room")))
			ear.stop()
		}
	}},
	{"many rooms are watched at once", func(f *Fixture) {
		const rooms = 300
		f.inParallel(rooms, func(i int) error {
			room, heard := fmt.Sprint(i), make(chan store.Notice, 10)
			stop, err := f.Store.WatchRoom(f.Ctx, room, func(n store.Notice) { heard <- n })
			if err != nil {
				return err
			}
			defer stop()
			if err := appendMany(f, room, 1); err != nil {
				return err
			}
			select {
			case <-heard:
				return nil
			case <-time.After(patience):
				return fmt.Errorf("room %s heard nothing", room)
			}
		})
	}},
}

// WatchTopic listens to a topic.
func (f *Fixture) WatchTopic(topic string) *Ear {
	f.T.Helper()
	return f.listen(func(hear func(store.Notice)) (func(), error) { return f.Store.WatchTopic(f.Ctx, topic, hear) })
}

var topicRules = []rule{
	{"an announcement reaches its topic from any process", func(f *Fixture) {
		other := f.Open(false)
		for _, topic := range append(awkward, "players") {
			ear := f.WatchTopic(topic)
			f.AddPlayer(topic, "Sam")
			f.OK(f.Store.RenamePlayer(f.Ctx, topic, "Sammy"))
			f.Append(topic)
			f.OK(f.Store.Announce(f.Ctx, topic+"x", "elsewhere"))
			f.OK(other.Announce(f.Ctx, topic, topic))
			ear.Hears(store.Notice{Kind: store.Announced, Text: topic})
		}
	}},
	{"players hear once of each change to a game, and not of moves", func(f *Fixture) {
		ann, bo := f.WatchTopic(store.PlayerTag("ann")), f.WatchTopic(store.PlayerTag("bo"))
		first, second := running("first", "room", 0, "ann"), running("second", "room", 1, "ann", "bo")
		f.Append("room", putting(first), func(c *store.Change) { c.Games.Drop = []store.Game{first} })
		f.Append("room")
		f.delete("room", store.GameChanges{Drop: []store.Game{second}})
		ann.Hears(store.Notice{Kind: store.GameChanged, ID: "first"})
		ann.Hears(store.Notice{Kind: store.GameChanged, ID: "second"})
		bo.Hears(store.Notice{Kind: store.GameChanged, ID: "second"})
	}},
}
