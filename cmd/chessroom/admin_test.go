package main

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
)

const foolsMate = "f2f3 e7e5 g2g4 d8h4"

// twoNodes returns two servers where the store allows it, and else the one server twice.
func twoNodes(t *testing.T, at place) (*club, *club) {
	one := at.serve(t)
	if at.flag == "--data" {
		return one, one
	}
	return one, at.serve(t)
}

func whiteIsCalled(name string) func(client.Room) bool {
	return func(room client.Room) bool { return room.White.Name == name }
}

func TestAdminListsAndClosesRooms(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		one, two := twoNodes(t, at)
		ann, bo := one.player("Ann"), one.player("Bo")
		seats := one.start(ann, bo, client.Settings{Name: "Friday club"})
		seats.play(0, "e2e4 e7e5 g1f3")
		one.open(ann, client.Settings{Name: "practice", Computer: &client.Computer{Level: 1}})
		spectator := two.join(client.Session{}, "Friday club")
		list := strings.Join(strings.Fields(at.run(t, "admin", "rooms")), " ")
		mentions(t, list, "Friday club public playing 3", "Bo ("+bo.Player.ID+")", "practice private playing 0")

		at.run(t, "admin", "close", "friday CLUB")
		seats[0].awaitExpulsion()
		spectator.awaitExpulsion()
		_, err := two.Room(two.ctx, "Friday club")
		same(t, "the closed room", client.Code(err), "room_not_found")
		game := need(two.Game(two.ctx, spectator.room.Game.ID))(t)
		same(t, "its game", game.Result, &client.Result{Reason: "unfinished"})
		same(t, "its plies", len(game.Moves), 3)
		expectOneLine(t, exitFailed, `no room called "Friday club"`, at.args("admin", "close", "Friday club")...)
	})
}

func TestAdminRenamesAndBlocksPlayers(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		one, two := twoNodes(t, at)
		rude, sam := one.player("Rude Name"), one.player("Sam")
		here, there := one.open(rude, client.Settings{Name: "room"}), two.join(sam, "room")

		expectOneLine(t, exitFailed, "name", at.args("admin", "rename", "rude name", "\u202e")...)
		at.run(t, "admin", "rename", "rude name", "Sam")
		here.await(whiteIsCalled("Sam"))
		there.await(whiteIsCalled("Sam"))
		expectOneLine(t, exitFailed, `2 players are called "Sam"`, at.args("admin", "block", "Sam")...)
		expectOneLine(t, exitFailed, `"Nobody"`, at.args("admin", "block", "Nobody")...)

		at.run(t, "admin", "block", sam.Player.ID)
		there.awaitExpulsion()
		_, err := one.CreateRoom(one.ctx, sam, client.Settings{})
		same(t, "a blocked player's request", client.Code(err), "blocked")
		one.player("Other")
		list := at.run(t, "admin", "players", "SA")
		mentions(t, list, rude.Player.ID, sam.Player.ID, "blocked")
		same(t, "lines in the list", strings.Count(list, "\n"), 3)

		at.run(t, "admin", "unblock", sam.Player.ID)
		need(two.CreateRoom(two.ctx, sam, client.Settings{}))(t)
	})
}

func TestAdminMutesPlayers(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		at.serve(t).player("Sam")
		mentions(t, at.run(t, "admin", "mute", "sam"), "Muted Sam")
		mentions(t, at.run(t, "admin", "players"), "muted")
		at.run(t, "admin", "unmute", "sam")
		mentions(t, at.run(t, "admin", "players"), "active")
	})
}

func TestAnErasedNameIsGoneFromPagesPGNAndBackups(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		const name = "Zuleika"
		one, two := twoNodes(t, at)
		erased, bo := one.player(name), one.player("Bo")
		seats := one.start(erased, bo, client.Settings{Name: "room"})
		seats.play(0, foolsMate)
		seats[0].do(client.Command{Type: "chat", Text: "I am " + name})
		game := "/api/v1/games/" + seats[0].room.Game.ID
		one.review(bo, seats[0].room.Game.ID)
		spectator := two.join(client.Session{}, "room")
		everywhere := func() []string {
			backup := need(gzip.NewReader(strings.NewReader(at.run(t, "backup", "-"))))(t)
			texts := []string{at.run(t, "admin", "rooms"), at.run(t, "admin", "players"), at.run(t, "admin", "export")}
			for _, path := range []string{"/api/v1/lobby", "/api/v1/rooms/room", game, game + "/pgn", game + "/review/pgn"} {
				texts = append(texts, one.page(path), two.page(path))
			}
			return append(texts, string(need(io.ReadAll(backup))(t)))
		}
		for _, text := range everywhere() {
			mentions(t, text, name)
		}

		at.run(t, "admin", "erase", name)
		seats[0].awaitExpulsion()
		seats[1].await(whiteIsCalled(players.FormerName))
		spectator.await(whiteIsCalled(players.FormerName))
		for _, text := range everywhere() {
			if strings.Contains(text, name) {
				t.Errorf("the name is still in:\n%s", text)
			}
		}
		_, err := two.CreateRoom(two.ctx, erased, client.Settings{})
		same(t, "an erased player's request", client.Code(err), "unauthorized")
		expectOneLine(t, exitFailed, "has been erased", at.args("admin", "unblock", erased.Player.ID)...)
	})
}

func TestAdminExportsTheGamesSinceADate(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		c := at.serve(t)
		ann, bo := c.player("Ann"), c.player(`B"o\`)
		c.start(ann, bo, client.Settings{Name: "first"}).play(0, foolsMate)
		time.Sleep(2 * time.Millisecond) // Games are dated to the millisecond.
		c.start(bo, ann, client.Settings{Name: "second"}).play(0, foolsMate)
		c.start(ann, bo, client.Settings{Name: "running"}).play(0, "e2e4")
		pathOf := func(room string) string { return "/api/v1/games/" + c.room(room).Game.ID }
		first, second := c.page(pathOf("first")+"/pgn"), c.page(pathOf("second")+"/pgn")
		var latest struct{ EndedAt int64 }
		succeed(t, json.Unmarshal([]byte(c.page(pathOf("second"))), &latest))
		itsEnd := time.UnixMilli(latest.EndedAt).Format(time.RFC3339Nano)
		c.stop()

		same(t, "all games", at.run(t, "admin", "export"), first+second)
		same(t, "since long ago", at.run(t, "admin", "export", "2001-01-01"), first+second)
		same(t, "since the second ended", at.run(t, "admin", "export", itsEnd), second)
		same(t, "since a day to come", at.run(t, "admin", "export", "2999-01-01"), "")
		mentions(t, first+second, "0-1\n\n[Event ")
	})
}

// A heartbeat would end the outage while no server runs, and clocks would be charged from then.
func TestToolsSendNoHeartbeat(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		c := at.serve(t)
		c.open(c.player("Ann"), client.Settings{Name: "room"})
		c.stop()
		before := at.run(t, "backup", "-")
		for _, action := range []string{"rooms", "players", "export"} {
			at.run(t, "admin", action)
		}
		if at.run(t, "backup", "-") != before {
			t.Error("the store has changed")
		}
	})
}

func TestAWrongCallOfAToolChangesNothing(t *testing.T) {
	missing := place{"--data", filepath.Join(t.TempDir(), "mistyped")}
	for cause, args := range map[string][]string{
		"needs an action":    {"admin"},
		`"dance"`:            {"admin", "dance"},
		"admin close ROOM":   {"admin", "close", "Friday", "club"},
		"rename PLAYER NAME": {"admin", "rename", "Ann"},
		`"yesterday"`:        {"admin", "export", "yesterday"},
		"backup [FLAGS]":     {"backup"},
		"restore [FLAGS]":    {"restore", "one", "two"},
	} {
		expectOneLine(t, exitUsage, cause, missing.args(args...)...)
	}
	expectOneLine(t, exitFailed, "absent.backup", missing.args("restore", "absent.backup")...)
	expectOneLine(t, exitFailed, "no data folder", missing.args("admin", "rooms")...)
	expectOneLine(t, exitFailed, "no data folder", missing.args("backup", "-")...)
	mentions(t, missing.run(t, "admin", "--help"), "erase PLAYER", "--redis-url")
}

func TestAdminWorksAroundDamage(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		c := at.serve(t)
		ann, bo := c.player("Ann"), c.player("Bo")
		c.start(ann, bo, client.Settings{Name: "sound"}).play(0, foolsMate)
		c.open(ann, client.Settings{Name: "broken"})

		where := backend.Config{RedisURL: at.value}
		if at.flag == "--data" {
			where = backend.Config{DataDir: at.value}
		}
		b := need(backend.Open(t.Context(), where))(t)
		defer b.Close()
		head, _, err := b.Store.Remains(t.Context(), "broken")
		succeed(t, err)
		succeed(t, b.Store.Append(t.Context(), store.Change{
			Room: "broken", After: head, Deadline: time.Now(),
			Entry: store.Entry{Head: store.Head{Seq: head.Seq + 1, ID: "planted"}, Data: []byte(`{"at":1,"events":[{"teleported":{}}]}`)},
			Games: store.GameChanges{Put: []store.Game{{ID: "garbled", At: time.Now(), Data: []byte(`[]`)}}},
		}))

		list := strings.Join(strings.Fields(at.run(t, "admin", "rooms")), " ")
		mentions(t, list, "broken - damaged", "sound public finished 4")
		mentions(t, at.run(t, "admin", "export"), "Qh4#")
		at.run(t, "admin", "close", "broken")
		same(t, "lines in the list", strings.Count(at.run(t, "admin", "rooms"), "\n"), 2)
	})
}
