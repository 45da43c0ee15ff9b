package storetest

import (
	"fmt"

	"github.com/chessroom/chessroom/internal/store"
)

var overviewRules = []rule{
	{"the visited rooms of all nodes are listed once each", func(f *Fixture) {
		for _, room := range []string{"3:one", "two", "empty"} {
			f.Append(room)
		}
		for _, node := range []string{"a", "b"} {
			f.Beat(node)
			f.visit(node, "3:one", seated("ann"))
		}
		f.visit("b", "two", watching("b"))
		f.Equal(value(f.Store.VisitedRooms(f.Ctx))(f), []string{"3:one", "two"})

		f.visit("b", "two")
		f.Equal(value(f.Store.VisitedRooms(f.Ctx))(f), []string{"3:one"})
	}},
	{"recent chat is the newest lines of all rooms", func(f *Fixture) {
		for _, room := range []string{"a", "b", "c", "d", "e", "silent"} {
			f.Append(room)
		}
		var newestFirst []store.RoomChatLine
		for i, room := range []string{"e", "d", "a", "b", "c", "a", "a"} {
			line := store.ChatLine{ID: fmt.Sprint(i), Player: "ann", Text: "Hello!", Phrase: "hello", AtMs: At(i).UnixMilli()}
			f.OK(f.Store.Say(f.Ctx, room, line))
			newestFirst = append([]store.RoomChatLine{{Room: room, ChatLine: line}}, newestFirst...)
		}
		f.Equal(value(f.Store.RecentChat(f.Ctx, 3))(f), newestFirst[:3])
		f.Equal(value(f.Store.RecentChat(f.Ctx, 100))(f), newestFirst)
	}},
}
