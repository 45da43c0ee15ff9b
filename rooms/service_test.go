package rooms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

func TestAGameIsPlayedKeptAndListed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{Name: new("Secret club"), Private: new(true), Clock: clockOf(hour, 0)})
		id := white.room.Game.ID
		list, err := b.Games(t.Context(), white.player, "")
		check(t, err)
		wantEqual(t, "the running game's room", list.Current[0].Room, "Secret club")

		playOut(white, black, "f3 e5 g4 Qh4#")
		white.untilResult("black checkmate")
		white.must(offer(Rematch))
		black.must(accept(Rematch))
		white.until("the rematch starts", func() bool { return white.room.Game.ID != id })

		game, err := b.Game(t.Context(), id)
		check(t, err)
		text := string(game.PGN())
		for _, want := range []string{`[White "Ann"]`, `[Result "0-1"]`, `[TimeControl "3600+0"]`, `[Termination "normal"]`, "%clk 1:00:00", "Qh4#"} {
			if !strings.Contains(text, want) {
				t.Errorf("the PGN lacks %s:\n%s", want, text)
			}
		}
		if strings.Contains(text+asJSON(t, game), "Secret") {
			t.Error("the game names its private room")
		}
		list, err = a.Games(t.Context(), black.player, "")
		check(t, err)
		wantEqual(t, "the lists' lengths", [2]int{len(list.Current), len(list.Ended)}, [2]int{1, 1})
	})
}

func TestAResentCommandChangesNothingForTwoGames(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{})
		first := Command{Type: Resign, ID: "the same"}
		line := Command{Type: Say, ID: "a line", Game: white.room.Game.ID, Text: "Well played"}
		white.must(line)
		black.until("the line comes", func() bool { return len(black.chat) == 1 })
		white.must(first)
		white.must(offer(Rematch))
		black.must(accept(Rematch))

		again := b.enter(white.room.Name, white.player)
		again.must(line)
		again.must(first)
		wantEqual(t, "the status after the resend", a.room(white.room.Name).Status, Playing)
		black.must(first) // Ids are each player's own.
		wantEqual(t, "the status after Bo's use of the id", a.room(white.room.Name).Status, Finished)
	})
}

func TestOneOfManyTakesTheLastSeat(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		host := a.host("Ann", Options{})
		var guests []*guest
		for i := range 8 {
			guests = append(guests, []*testNode{a, b}[i%2].enter(host.room.Name, a.player("Sam")))
		}
		var sat atomic.Int32
		var race sync.WaitGroup
		for _, g := range guests {
			race.Go(func() {
				if err := g.do(sit); err == nil {
					sat.Add(1)
				} else if !errors.Is(err, ErrRoomFull) {
					t.Error(err)
				}
			})
		}
		race.Wait()
		wantEqual(t, "the number who sat", sat.Load(), 1)
		host.until("the rest are spectators", func() bool { return host.room.Spectators == 7 && host.room.Status == Playing })
	})
}

func TestTheLogHoldsOneGameHoweverManyWerePlayed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{Name: new("club")})
		for range 20 {
			white.must(resign)
			white.must(offer(Rematch))
			black.must(accept(Rematch))
		}
		entries, err := a.backend.Store.Read(t.Context(), "club", 1)
		check(t, err)
		wantEqual(t, "the log's length", len(entries), 1)
		white.until("the score is shown", func() bool { return white.room.Score[black.player] == 20 })
	})
}

func TestAFlagFallsWithNobodyConnected(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{Clock: clockOf(second, 0)})
		playOut(white, black, "e4 e5")
		white.Close()
		black.Close()
		eventually(t, "the game is archived", func() bool {
			record, err := a.backend.Store.Game(t.Context(), white.room.Game.ID)
			return err == nil && record.Data != nil
		})
		wantEqual(t, "the result", describe(b.room(white.room.Name).Game.Result), "black timeout")
		eventually(t, "the room leaves memory", func() bool { return a.Stats().Rooms+b.Stats().Rooms == 0 })
	})
}

// hurried is a store whose clock a test can put forward, with no outage in between.
type hurried struct {
	store.Store
	ahead *atomic.Int64
}

func (h hurried) Heartbeat(ctx context.Context, node string, durability store.Durability) (store.Beat, error) {
	beat, err := h.Store.Heartbeat(ctx, node, durability)
	beat.Now = beat.Now.Add(time.Duration(h.ahead.Load()) * time.Millisecond)
	return beat, err
}

func TestAnIdleRoomExpiresAndItsGameIsKept(t *testing.T) {
	t.Parallel()
	var ahead atomic.Int64
	n := startNode(t, onSQLite(t), func(s store.Store) store.Store { return hurried{s, &ahead} })
	white, black := startGame(n, n, Options{Name: new("Club")})
	playOut(white, black, "e4 e5")
	spectator := n.enter("club", "")
	white.Close()
	black.Close()
	spectator.until("both are away", func() bool { return !spectator.room.White.Online && !spectator.room.Black.Online })

	ahead.Store(int64(90*day + hour))
	spectator.until("the room closes", func() bool { return spectator.closed })
	wantError(t, spectator.do(sit), ErrRoomNotFound)
	game, err := n.Game(t.Context(), white.room.Game.ID)
	check(t, err)
	wantEqual(t, "the result", describe(game.Result), "nobody unfinished")
	wantEqual(t, "the new room's seq", n.host("Cy", Options{Name: new("CLUB")}).room.Seq, 1)
}

func TestADesertedRoomGivesUpItsNameAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		host := a.host("Ann", Options{Name: new("Club")})
		_, err := b.Create(t.Context(), b.player("Bo"), Options{Name: new(" club ")})
		wantError(t, err, ErrRoomExists)
		host.must(leave)
		lobby, err := b.Lobby(t.Context(), "", 0)
		check(t, err)
		wantEqual(t, "the number of rooms listed", len(lobby.Rooms), 0)
		list, err := b.Games(t.Context(), host.player, "")
		check(t, err)
		wantEqual(t, "the number of Ann's games", len(list.Current), 0)
		wantEqual(t, "the new host", b.host("Bo", Options{Name: new("club")}).room.White.Name, "Bo")
	})
}

func TestRetentionDeletesOnlyOlderGames(t *testing.T) {
	t.Parallel()
	var ahead atomic.Int64
	n := startNode(t, onSQLite(t), func(s store.Store) store.Store { return hurried{s, &ahead} })
	endAGame := func() string {
		white, _ := startGame(n, n, Options{})
		white.must(resign)
		return white.room.Game.ID
	}
	old := endAGame()
	ahead.Store(int64(2 * hour))
	eventually(t, "two hours have passed", func() bool {
		return n.node.Now().After(time.Now().Add(time.Hour))
	})
	recent := endAGame()

	check(t, n.pruneGames(t.Context(), time.Hour))
	_, err := n.Game(t.Context(), old)
	wantError(t, err, ErrGameNotFound)
	_, err = n.Game(t.Context(), recent)
	check(t, err)
}

func TestAPlayerHasALimitOfOpenGames(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	player := n.player("Ann")
	for range maxGamesOpen {
		_, err := n.Create(t.Context(), player, Options{})
		check(t, err)
	}
	_, err := n.Create(t.Context(), player, Options{})
	wantError(t, err, ErrTooManyRooms)
	wantError(t, n.enter(n.host("Bo", Options{}).room.Name, player).do(sit), ErrTooManyRooms)
}

func TestSpectatorsCannotCoach(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{})
		coach, fan := b.enter(white.room.Name, b.player("Cy")), a.enter(white.room.Name, "")
		wantError(t, fan.do(Command{Type: Say, Text: "hello"}), ErrNoPlayer)
		coach.must(Command{Type: Say, Text: "Play e4"})
		black.must(Command{Type: Say, Text: "Good luck"})

		fan.until("both lines come", func() bool { return len(fan.chat) == 2 })
		for _, player := range []*guest{white, b.enter(white.room.Name, white.player)} {
			player.until("a line comes", func() bool { return len(player.chat) > 0 })
			wantEqual(t, "what Ann hears", player.chat[0], "Bo: Good luck")
		}
	})
}

func TestEachLineIsHeardOnceAsTheHistoryScrolls(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{})
		var said []string
		for i := range store.ChatLines + 10 {
			white.must(Command{Type: Say, Text: strconv.Itoa(i)})
			said = append(said, "Ann: "+strconv.Itoa(i))
			black.until("the line comes", func() bool { return slices.Equal(black.chat, said) })
		}
		late := b.enter(white.room.Name, "")
		late.until("the history comes", func() bool { return slices.Equal(late.chat, said[10:]) })
	})
}

func TestAnErasedPlayerVanishesFromAnOpenRoom(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{})
		white.must(Command{Type: Say, Text: "Hello"})
		black.must(Command{Type: Say, Text: "I am Bo"})
		white.until("both lines come", func() bool { return len(white.chat) == 2 })
		check(t, b.backend.Store.ErasePlayer(t.Context(), black.player))
		white.until("Bo is gone", func() bool {
			return white.room.Black.Name != "Bo" && white.room.Black.Former && slices.Equal(white.chat, []string{"Ann: Hello"})
		})
	})
}

func TestTheLobbyOffersASeatOnlyWhileItsHostIsThere(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		var latest atomic.Pointer[Lobby]
		stop, err := b.WatchLobby(t.Context(), b.player("Cy"), func(msg *Message) { latest.Store(msg.Lobby) })
		check(t, err)
		defer stop()
		shows := func(want string) {
			t.Helper()
			eventually(t, "the lobby shows "+want, func() bool {
				lobby := latest.Load()
				got := []string{fmt.Sprint(lobby.Players)}
				for _, room := range lobby.Rooms {
					got = append(got, fmt.Sprint(room.Status, "/", room.Open))
				}
				return strings.Join(got, " ") == want
			})
		}
		host := a.host("Ann", Options{})
		startGame(a, b, Options{})
		startGame(a, b, Options{Private: new(true)})
		shows("6 waiting/true playing/false")
		host.Close()
		shows("5 waiting/false playing/false")
	})
}

func TestThoseWhoAskToBePairedAtOnceAllMeet(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		rooms := make([]string, 6)
		var race sync.WaitGroup
		for i := range rooms {
			player := a.player("Sam")
			race.Go(func() {
				room, err := []*testNode{a, b}[i%2].Pair(t.Context(), player, clockOf(5*minute, 0))
				if err != nil {
					t.Error(err)
					return
				}
				rooms[i] = room.Name
			})
		}
		race.Wait()
		slices.Sort(rooms)
		for _, name := range slices.Compact(rooms) {
			wantEqual(t, "the status of "+name, a.room(name).Status, Playing)
		}
	})
}

func TestPairingFillsTheOldestOpenRoomWithThatClock(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		blitz := clockOf(3*minute, 2*second)
		absent := a.host("Gone", Options{Clock: blitz})
		absent.Close()
		eventually(t, "the host is away", func() bool { return !b.room(absent.room.Name).White.Online })
		a.host("Other clock", Options{Clock: clockOf(3*minute, 0)})
		a.host("Private", Options{Clock: blitz, Private: new(true)})
		oldest := a.host("Ann", Options{Clock: blitz})
		listed := time.Now()
		eventually(t, "the store's clock moves on", func() bool { return time.Since(listed) > 50*time.Millisecond })
		a.host("Later", Options{Clock: blitz})

		room, err := b.Pair(t.Context(), b.player("Bo"), blitz)
		check(t, err)
		wantEqual(t, "the room", room.Name, oldest.room.Name)
	})
}

func TestTheHostClosesARoomAndExportsItsGame(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{Name: new("Club")})
		playOut(white, black, "e4 e5")
		admin := NewAdmin(b.backend)
		listed, err := admin.Rooms(t.Context())
		check(t, err)
		wantEqual(t, "the listed White", listed[0].White.Name, "Ann")

		check(t, admin.CloseRoom(t.Context(), "CLUB"))
		white.until("the room closes", func() bool { return white.closed })
		wantError(t, admin.CloseRoom(t.Context(), "Club"), ErrRoomNotFound)
		var out strings.Builder
		count, err := admin.ExportPGN(t.Context(), &out, time.Time{})
		check(t, err)
		if count != 1 || !strings.Contains(out.String(), "1. e4 e5 *") {
			t.Errorf("exported %d games:\n%s", count, &out)
		}
	})
}
