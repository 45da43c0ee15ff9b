package rooms

import (
	"bytes"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/internal/store"
)

var threeDays = Options{Clock: &TimeControl{DaysPerMove: 3}}

// calendar sets the time of the nodes that it starts.
type calendar struct{ ahead atomic.Int64 }

func (c *calendar) start(t *testing.T, where Location) *testNode {
	t.Helper()
	return startNode(t, where, func(s store.Store) store.Store { return hurried{s, &c.ahead} })
}

func (c *calendar) pass(n *testNode, ms int64) {
	n.t.Helper()
	ahead := time.Duration(c.ahead.Add(ms)) * time.Millisecond
	eventually(n.t, "the node knows the time", func() bool { return time.Until(n.node.Now()) > ahead-time.Minute })
}

func inEachStore(t *testing.T, test func(t *testing.T, newStore func(*testing.T) Location)) {
	t.Parallel()
	for name, newStore := range map[string]func(*testing.T) Location{"sqlite": onSQLite, "redis": onRedis} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newStore)
		})
	}
}

// watchGames returns a wait for the player's list to be as wanted.
func (n *testNode) watchGames(player string) func(what string, holds func([]ListedGame) bool) {
	n.t.Helper()
	var latest atomic.Pointer[[]ListedGame]
	stop, err := n.WatchGames(n.t.Context(), player, func(games []ListedGame) { latest.Store(&games) })
	check(n.t, err)
	n.t.Cleanup(stop)
	return func(what string, holds func([]ListedGame) bool) {
		n.t.Helper()
		eventually(n.t, what, func() bool { return holds(*latest.Load()) })
	}
}

// restoredInto closes n, and restores its backup.
func (n *testNode) restoredInto(where Location) Location {
	n.t.Helper()
	var file bytes.Buffer
	_, err := backup.Write(n.t.Context(), &file, n.backend.Store)
	check(n.t, err)
	check(n.t, n.Close())
	b, err := backend.Open(n.t.Context(), backend.Config{DataDir: where.DataDir, RedisURL: where.RedisURL})
	check(n.t, err)
	_, err = backup.Restore(n.t.Context(), b.Store, bytes.NewReader(file.Bytes()))
	check(n.t, err)
	check(n.t, b.Close())
	return where
}

func TestADailyGameLastsForWeeksAndThroughARestore(t *testing.T) {
	inEachStore(t, func(t *testing.T, newStore func(*testing.T) Location) {
		var days calendar
		n := days.start(t, newStore(t))
		ann, bo := n.player("Ann"), n.player("Bo")
		room, err := n.Create(t.Context(), ann, Options{Clock: threeDays.Clock, Color: "white"})
		check(t, err)
		play := func(player, san string, ply int) {
			t.Helper()
			check(t, n.Do(t.Context(), room.Name, player, Command{Type: Play, ID: san, SAN: san, Ply: &ply}))
		}

		days.pass(n, 20*day)
		lobby, err := n.LiveLobby(t.Context(), "", 0)
		check(t, err)
		wantEqual(t, "the invitation is open with its host away", lobby.Rooms[0].Open, true)
		check(t, n.Do(t.Context(), room.Name, bo, Command{Type: Sit, ID: "sit"}))
		play(ann, "e4", 0)
		days.pass(n, 3*day-hour)
		play(bo, "e5", 1)

		n = days.start(t, n.restoredInto(newStore(t)))
		until := n.watchGames(bo)
		wantError(t, n.Do(t.Context(), room.Name, bo, Command{Type: Claim, Kind: Win, ID: "claim"}), ErrTooEarly)
		play(ann, "Nf3", 2)
		until("Bo hears that he has three days", func(games []ListedGame) bool {
			return games[0].Plies == 3 && time.UnixMilli(games[0].DueAt).Sub(n.node.Now()).Round(time.Hour) == 72*time.Hour
		})

		days.pass(n, 3*day+hour)
		until("his flag falls with nobody there", func(games []ListedGame) bool { return len(games) == 0 })
		wantEqual(t, "the result", describe(n.room(room.Name).Game.Result), "white timeout")
	})
}

func TestChatIsUnreadUntilThePlayerLooksIn(t *testing.T) {
	inEachStore(t, func(t *testing.T, newStore func(*testing.T) Location) {
		var days calendar
		days.ahead.Store(-hour) // Comings and goings have the store's own time.
		n := days.start(t, newStore(t))
		white, black := startGame(n, n, threeDays)
		white.must(Command{Type: Say, Text: "Heard at once"})
		eventually(t, "the store has Bo as a player who came", func() bool {
			presence, err := n.backend.Store.Presence(t.Context(), black.Visit.room.log.key)
			check(t, err)
			return !presence.Since[black.player].IsZero()
		})
		black.Close()
		white.until("Bo has gone", func() bool { return !white.room.Black.Online })

		until := n.watchGames(black.player)
		days.pass(n, 2*hour)
		n.enter(white.room.Name, n.player("Cy")).must(Command{Type: Say, Text: "Not for the players"})
		white.must(Command{Type: Say, Text: "Your move, Grandpa"})
		until("one line is unread", func(games []ListedGame) bool { return games[0].Unread == 1 })
		n.enter(white.room.Name, black.player)
		until("it has been read", func(games []ListedGame) bool { return games[0].Unread == 0 })
	})
}

func TestDailyGamesLeaveRoomForOthers(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	ann := n.player("Ann")
	for range maxDailyGames {
		_, err := n.Create(t.Context(), ann, threeDays)
		check(t, err)
	}
	_, err := n.Create(t.Context(), ann, threeDays)
	wantError(t, err, ErrTooManyRooms)
	wantError(t, n.enter(n.host("Bo", threeDays).room.Name, ann).do(sit), ErrTooManyRooms)
	_, err = n.Create(t.Context(), ann, Options{})
	check(t, err)
}
