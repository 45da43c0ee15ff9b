package storetest

import (
	"fmt"

	"github.com/chessroom/chessroom/internal/store"
)

// AddPlayer stores a player, whose token's hash is "token of " and the id.
func (f *Fixture) AddPlayer(id, name string) store.Player {
	f.T.Helper()
	player := store.Player{ID: id, Name: name, Created: At(0)}
	f.OK(f.Store.AddPlayer(f.Ctx, player, store.Token{Hash: "token of " + id, Player: id}))
	return player
}

func (f *Fixture) player(id string) store.Player {
	f.T.Helper()
	return value(f.Store.Players(f.Ctx, []string{id}))(f)[id]
}

func (f *Fixture) refusesChanges(id string) {
	f.T.Helper()
	f.Fails(f.Store.AddToken(f.Ctx, store.Token{Hash: "refused", Player: id}, ""), store.ErrNotFound)
	f.Fails(f.Store.RevokeToken(f.Ctx, id, "refused"), store.ErrNotFound)
	f.Fails(f.Store.RevokeTokens(f.Ctx, id, ""), store.ErrNotFound)
	f.Fails(f.Store.RenamePlayer(f.Ctx, id, "Name"), store.ErrNotFound)
	f.Fails(f.Store.BlockPlayer(f.Ctx, id, true), store.ErrNotFound)
	f.Fails(f.Store.UpgradePlayer(f.Ctx, id, "Name"), store.ErrNotFound)
	f.Fails(f.Store.ErasePlayer(f.Ctx, id), store.ErrNotFound)
	f.Fails(errorOf(f.TokenOwner("refused")), store.ErrNotFound)
}

var playerRules = []rule{
	{"a player is found by id and by each token", func(f *Fixture) {
		ann, other := f.AddPlayer("ann", "Sam"), f.AddPlayer("bo", "Sam")
		f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: "phone", Player: "ann"}, ""))
		f.Equal(value(f.TokenOwner("token of ann"))(f), "ann")
		f.Equal(value(f.TokenOwner("phone"))(f), "ann")
		f.Equal(value(f.Store.Players(f.Ctx, []string{"bo", "missing", "ann", "bo"}))(f), map[string]store.Player{"ann": ann, "bo": other})
		f.Equal(value(f.Store.Players(f.Ctx, nil))(f), map[string]store.Player{})
		f.refusesChanges("missing")
	}},
	{"a player is renamed, blocked and unblocked", func(f *Fixture) {
		ann := f.AddPlayer("ann", "Ann")
		f.OK(f.Store.RenamePlayer(f.Ctx, "ann", "Anne"))
		ann.Name = "Anne"
		for _, ann.Blocked = range []bool{true, true, false} {
			f.OK(f.Store.BlockPlayer(f.Ctx, "ann", ann.Blocked))
			f.Equal(f.player("ann"), ann)
		}
	}},
	{"an erased player keeps no name, token or line of chat", func(f *Fixture) {
		f.AddPlayer("ann", "Ann")
		f.AddPlayer("anna", "Anna")
		f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: "phone", Player: "ann"}, ""))
		kept := store.ChatLine{ID: "2", Player: "anna", Text: "hello"}
		for _, room := range []string{"one", "two"} {
			f.Append(room)
			for _, line := range []store.ChatLine{{ID: "1", Player: "ann", Text: "I am Ann"}, kept, {ID: "3", Player: "ann", Text: "bye"}} {
				f.OK(f.Store.Say(f.Ctx, room, line))
			}
		}
		f.OK(f.Store.ErasePlayer(f.Ctx, "ann"))
		f.Equal(value(f.Store.ChatLines(f.Ctx, "one"))(f), []store.ChatLine{kept})
		f.Equal(value(f.Store.ChatLines(f.Ctx, "two"))(f), []store.ChatLine{kept})
		f.Fails(errorOf(f.TokenOwner("token of ann")), store.ErrNotFound)
		f.Fails(errorOf(f.TokenOwner("phone")), store.ErrNotFound)
		f.Equal(value(f.TokenOwner("token of anna"))(f), "anna")
		f.refusesChanges("ann")
		f.Equal(f.player("ann"), store.Player{ID: "ann", Created: At(0), Erased: true})
	}},
	{"a bot keeps its username and its owner until it is erased", func(f *Fixture) {
		upgraded, made := f.AddPlayer("a", "Robo"), store.Player{ID: "b", Name: "Робот", Created: At(0), Username: "Робот", Owner: "ann"}
		f.OK(f.Store.AddPlayer(f.Ctx, made))
		f.OK(f.Store.UpgradePlayer(f.Ctx, "a", "Robo"))
		upgraded.Username = "Robo"
		for _, bot := range []store.Player{upgraded, made} {
			f.OK(f.Store.UpgradePlayer(f.Ctx, bot.ID, "Another"))
			f.Equal(f.player(bot.ID), bot)
			f.OK(f.Store.ErasePlayer(f.Ctx, bot.ID))
			f.Equal(f.player(bot.ID), store.Player{ID: bot.ID, Created: At(0), Erased: true})
		}
	}},
	{"each player is visited once", func(f *Fixture) {
		const players = 600
		want, visits := map[string]int{}, map[string]int{}
		for i := range players {
			want[fmt.Sprint(i)] = 1
		}
		f.inParallel(players, func(i int) error {
			return f.Store.AddPlayer(f.Ctx, store.Player{ID: fmt.Sprint(i), Name: "Sam"})
		})
		f.OK(f.Store.ErasePlayer(f.Ctx, "7"))
		f.OK(f.Store.EachPlayer(f.Ctx, func(player store.Player) error {
			visits[player.ID]++
			return nil
		}))
		f.Equal(visits, want)
		f.Fails(f.Store.EachPlayer(f.Ctx, func(store.Player) error { return errStop }), errStop)
	}},
}

var chatRules = []rule{
	{"a room keeps its latest lines, each once", func(f *Fixture) {
		f.Fails(f.Store.Say(f.Ctx, "room", store.ChatLine{ID: "0", Player: "0"}), store.ErrNotFound)
		f.Append("room")
		var lines []store.ChatLine
		for i := range store.ChatLines + 5 {
			// Two players use the same ids.
			line := store.ChatLine{ID: fmt.Sprint(i / 2), Player: fmt.Sprint(i % 2), Text: fmt.Sprint("line ", i)}
			f.OK(f.Store.Say(f.Ctx, "room", line))
			lines = append(lines, line)
		}
		f.OK(f.Store.Say(f.Ctx, "room", lines[50]))
		f.Equal(value(f.Store.ChatLines(f.Ctx, "room"))(f), lines[5:])
	}},
}
