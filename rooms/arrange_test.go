package rooms

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/internal/store"
)

func (n *testNode) pairing() arranged.Game {
	return arranged.Game{
		ID: uuid.NewString(), White: arranged.Side{Player: n.player("Ann")}, Black: arranged.Side{Player: n.player("Bo")},
	}
}

func (n *testNode) arrange(game arranged.Game) arranged.Outcome {
	n.t.Helper()
	outcome, err := n.Arrange(n.t.Context(), game)
	check(n.t, err)
	return outcome
}

// must gives a command with no visit.
func (n *testNode) must(room, player string, cmd Command) {
	n.t.Helper()
	cmd.ID = cmp.Or(cmd.ID, uuid.NewString())
	check(n.t, n.Do(n.t.Context(), room, player, cmd))
}

func (n *testNode) countRooms() int {
	n.t.Helper()
	keys, err := n.backend.Store.Rooms(n.t.Context())
	check(n.t, err)
	return len(keys)
}

func TestAGameIsArrangedOnceWhoeverAsksAndWhenever(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		game := a.pairing()
		rooms := make([]string, 8)
		var race sync.WaitGroup
		for i := range rooms {
			race.Go(func() {
				outcome, err := []*testNode{a, b}[i%2].Arrange(t.Context(), game)
				if err != nil {
					t.Error(err)
				}
				rooms[i] = outcome.Room
			})
		}
		race.Wait()
		wantEqual(t, "the number of rooms named", len(slices.Compact(rooms)), 1)
		wantEqual(t, "the number of rooms", a.countRooms(), 1)
		room := rooms[0]
		wantEqual(t, "the game's id", b.room(room).Game.ID, game.ID)

		wantTheResult := func(n *testNode, rooms int) {
			t.Helper()
			outcome := n.arrange(game)
			wantEqual(t, "the stage", outcome.Stage, arranged.Played)
			wantEqual(t, "the winner", *outcome.Winner, chess.White)
			wantEqual(t, "the number of rooms", n.countRooms(), rooms)
		}
		a.must(room, game.Black.Player, resign)
		wantTheResult(b, 1)
		check(t, NewAdmin(a.backend).CloseRoom(t.Context(), room))
		wantTheResult(b, 0)

		running := a.pairing()
		runningIn := a.arrange(running).Room
		var file bytes.Buffer
		_, err := backup.Write(t.Context(), &file, a.backend.Store)
		check(t, err)
		for _, where := range []Location{onSQLite(t), onRedis(t)} {
			restored := startNode(t, where, nil)
			_, err := backup.Restore(t.Context(), restored.backend.Store, bytes.NewReader(file.Bytes()))
			check(t, err)
			wantEqual(t, "the running game's room", restored.arrange(running).Room, runningIn)
			wantTheResult(restored, 1)
		}
	})
}

func TestAnArrangementWhoseReplyWasLostIsNotRepeated(t *testing.T) {
	t.Parallel()
	n, afterNextAppend := startFaultyNode(t)
	game := n.pairing()
	afterNextAppend(func(store.Change) error { return errors.New("connection reset") })
	_, err := n.Arrange(t.Context(), game)
	wantError(t, err, ErrUnavailable)
	wantEqual(t, "the stage", n.arrange(game).Stage, arranged.Running)
	wantEqual(t, "the number of rooms", n.countRooms(), 1)
}

func TestTheComputerWinsByForfeitWithNobodyConnected(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		game := a.pairing()
		game.White, game.Terms.NoShowMs = arranged.Side{Level: 1}, second
		_, err := b.Outcome(t.Context(), game.ID)
		wantError(t, err, ErrGameNotFound)
		room := a.arrange(game).Room
		eventually(t, "the game is forfeited", func() bool {
			outcome, err := b.Outcome(t.Context(), game.ID)
			return err == nil && outcome.Stage == arranged.Forfeited
		})
		wantEqual(t, "the result", describe(b.room(room).Game.Result), "white forfeit")
		wantEqual(t, "the plies", b.room(room).Game.Plies, 1)
	})
}

func TestACommandNeedsNoVisit(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		game := a.pairing()
		room := a.arrange(game).Room
		black := a.enter(room, game.Black.Player)
		first := Command{Type: Play, ID: "first", SAN: "e4", Ply: new(0)}
		b.must(room, game.White.Player, first)
		black.untilPly(1)
		black.must(move("e5"))
		b.must(room, game.White.Player, first)
		b.must(room, game.White.Player, Command{Type: Say, Text: "Hello"})
		black.until("the line comes", func() bool { return len(black.chat) == 1 })
		wantEqual(t, "the plies", b.room(room).Game.Plies, 2)
		wantEqual(t, "whether White is online", b.room(room).White.Online, false)
		wantError(t, b.Do(t.Context(), "nowhere", game.White.Player, first), ErrRoomNotFound)
	})
}

func TestAPlayerIsToldOfTheirGamesThroughAnyNode(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		game := a.pairing()
		ann := game.White.Player
		var latest atomic.Pointer[[]ListedGame]
		stop, err := b.WatchGames(t.Context(), ann, func(games []ListedGame) { latest.Store(&games) })
		check(t, err)
		defer stop()
		wantEqual(t, "the first list", asJSON(t, latest.Load()), `[]`)
		shows := func(want ...string) {
			t.Helper()
			eventually(t, fmt.Sprint("Ann is told of ", want), func() bool {
				var got []string
				for _, game := range *latest.Load() {
					got = append(got, fmt.Sprint(game.Room, " ", game.Status))
				}
				return slices.Equal(got, want)
			})
		}

		_, err = a.Create(t.Context(), ann, Options{Name: new("Club")})
		check(t, err)
		shows("Club waiting")
		a.must("Club", game.Black.Player, sit)
		shows("Club playing")
		a.must("Club", game.Black.Player, resign)
		shows()
		room := a.arrange(game).Room
		shows(room + " playing")
		check(t, NewAdmin(a.backend).CloseRoom(t.Context(), room))
		shows()
	})
}
