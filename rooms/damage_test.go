package rooms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/store"
)

const unknownEvent = `{"at":1,"events":[{"teleported":{}}]}`

// plant appends data to a room's log behind the service's back, with the rest of change.
func (n *testNode) plant(room, data string, change store.Change) {
	n.t.Helper()
	head, _, err := n.backend.Store.Remains(n.t.Context(), room)
	check(n.t, err)
	change.Room, change.After, change.Deadline = room, head, n.node.Now()
	change.Entry = store.Entry{Head: store.Head{Seq: head.Seq + 1, ID: "planted"}, Data: []byte(data)}
	check(n.t, n.backend.Store.Append(n.t.Context(), change))
}

func wantDamage(t *testing.T, err error) {
	t.Helper()
	wantError(t, err, ErrDamaged)
	wantEqual(t, "whether it invites another try", errors.Is(err, ErrUnavailable), false)
	wantEqual(t, "what a client is told", err.Error(), ErrDamaged.Error())
}

func TestADamagedRoomCostsOnlyItself(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, black := startGame(a, b, Options{Name: new("Club")})
		playOut(white, black, "e4 e5")
		_, err := a.Create(t.Context(), white.player, Options{Name: new("Sound")})
		check(t, err)
		a.plant("club", unknownEvent, store.Change{})

		wantDamage(t, white.do(move("Nf3")))
		wantDamage(t, black.do(Command{Type: Say, Text: "Hello?"}))
		_, err = b.Watch(t.Context(), "Club", "", func(*Message) {})
		wantDamage(t, err)
		_, err = b.Game(t.Context(), white.room.Game.ID)
		wantDamage(t, err)
		_, err = b.Create(t.Context(), black.player, Options{Name: new("Club")})
		wantError(t, err, ErrRoomExists)
		list, err := b.Games(t.Context(), white.player, "")
		check(t, err)
		wantEqual(t, "the number of Ann's games", len(list.Current), 1)

		admin := NewAdmin(b.backend)
		listed, err := admin.Rooms(t.Context())
		check(t, err)
		wantEqual(t, "the number of rooms", len(listed), 2)
		for _, room := range listed {
			wantEqual(t, "whether "+room.Name+" is damaged", room.Damaged, room.Name == "club")
		}
		check(t, admin.CloseRoom(t.Context(), "Club"))
		black.until("the room closes", func() bool { return black.closed })
		open, err := a.backend.Store.CurrentGames(t.Context(), black.player)
		check(t, err)
		wantEqual(t, "the number of Bo's open games", len(open), 0)
		game, err := a.Game(t.Context(), white.room.Game.ID)
		check(t, err)
		wantEqual(t, "what is kept", fmt.Sprint(game.Plies, " ", describe(game.Result)), "2 nobody unfinished")
		for _, n := range []*testNode{a, b} {
			wantEqual(t, "the errors logged", n.logged.count("level=ERROR"), 1)
			wantEqual(t, "mentions of the room", n.logged.count("room=club"), 1)
		}
	})
}

func TestARoomWithNothingReadableIsLeftAloneUntilItIsClosed(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, _ *testNode) {
		white, _ := startGame(a, a, Options{Name: new("club")})
		a.plant("club", unknownEvent, store.Change{Checkpoint: true})
		eventually(t, "its deadline is put off", func() bool {
			var deadline time.Time
			check(t, a.backend.Store.Dump(t.Context(), func(record store.Record) error {
				if room, ok := record.(store.RoomRecord); ok {
					deadline = room.Deadline
				}
				return nil
			}))
			return deadline.After(a.node.Now().Add(damagedRoomWait / 2))
		})
		wantEqual(t, "complaints of upkeep", a.logged.count("upkeep is failing"), 0)

		check(t, NewAdmin(a.backend).CloseRoom(t.Context(), "club"))
		open, err := a.backend.Store.CurrentGames(t.Context(), white.player)
		check(t, err)
		wantEqual(t, "the number of Ann's open games", len(open), 0)
		wantEqual(t, "the number of rooms", a.countRooms(), 0)
	})
}

func TestPairingPassesADamagedRoom(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		a.host("Ann", Options{Name: new("club")})
		a.plant("club", unknownEvent, store.Change{})
		room, err := b.Pair(t.Context(), b.player("Bo"), nil)
		check(t, err)
		wantEqual(t, "the status of Bo's room", room.Status, Waiting)
	})
}

func TestADamagedRecordOrListingCostsOnlyItself(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		white, _ := startGame(a, b, Options{Name: new("sound")})
		white.must(resign)
		a.host("Cy", Options{Name: new("club")})
		ended := func(id, data string) store.Game {
			return store.Game{ID: id, Players: []string{white.player}, At: a.node.Now(), Data: []byte(data)}
		}
		bad := []store.Game{
			ended("shapeless", `[]`),
			ended("illegal", `{"fen":"`+chess.StartFEN+`","moves":"e2e5"}`),
			ended("clockless", `{"fen":"`+chess.StartFEN+`","moves":"e2e4","clock":{"initialMs":1000}}`),
		}
		a.plant("club", `{"at":1,"events":[{"paced":{"pace":0}}]}`, store.Change{
			Listing: &store.Listing{Shelf: store.Playing, Since: a.node.Now(), Data: []byte(`{"seats":7}`)},
			Games:   store.GameChanges{Put: bad},
		})

		for range 2 {
			lobby, err := b.Lobby(t.Context(), "", 0)
			check(t, err)
			wantEqual(t, "the number of rooms listed", len(lobby.Rooms), 1)
			list, err := b.Games(t.Context(), white.player, "")
			check(t, err)
			wantEqual(t, "the number of Ann's ended games", len(list.Ended), 1)
		}
		count, exportErr := NewAdmin(b.backend).ExportPGN(t.Context(), io.Discard, time.Time{})
		wantEqual(t, "the number exported", count, 1)
		wantError(t, exportErr, ErrDamaged)
		for _, record := range bad {
			_, err := b.Game(t.Context(), record.ID)
			wantDamage(t, err)
			_, err = b.Outcome(t.Context(), record.ID)
			wantDamage(t, err)
			wantEqual(t, "the log's mentions of "+record.ID, b.logged.count("game="+record.ID), 1)
			wantEqual(t, "the export's mentions of it", strings.Count(exportErr.Error(), record.ID), 1)
		}
		wantEqual(t, "the log's mentions of the listing", b.logged.count("listing="), 1)
	})
}

// spoilt is a real store in which, once a test says so, a part of every room is damaged.
type spoilt struct {
	store.Store
	chat, presence *atomic.Bool
}

func (s spoilt) ChatLines(ctx context.Context, room string) ([]store.ChatLine, error) {
	if s.chat.Load() {
		return nil, store.ErrDamaged
	}
	return s.Store.ChatLines(ctx, room)
}

func (s spoilt) Say(ctx context.Context, room string, line store.ChatLine) error {
	if s.chat.Load() {
		return store.ErrDamaged
	}
	return s.Store.Say(ctx, room, line)
}

func (s spoilt) Presence(ctx context.Context, room string) (store.Presence, error) {
	if s.presence.Load() {
		return store.Presence{}, store.ErrDamaged
	}
	return s.Store.Presence(ctx, room)
}

func startSpoilt(t *testing.T) (*testNode, spoilt) {
	s := spoilt{chat: new(atomic.Bool), presence: new(atomic.Bool)}
	return startNode(t, onSQLite(t), func(inner store.Store) store.Store { s.Store = inner; return s }), s
}

func TestDamagedChatKeepsNobodyFromTheirGame(t *testing.T) {
	t.Parallel()
	n, s := startSpoilt(t)
	white, black := startGame(n, n, Options{Name: new("club")})
	white.Close()
	black.Close()
	s.chat.Store(true)

	white, black = n.enter("club", white.player), n.enter("club", black.player)
	err := white.do(Command{Type: Say, Text: "Hello?"})
	wantError(t, err, ErrNotAllowed)
	wantEqual(t, "whether the room passes for damaged", errors.Is(err, ErrDamaged), false)
	playOut(white, black, "e4 e5")
	wantEqual(t, "the log's mentions of it", n.logged.count("chat=club"), 1)
}

func TestTheHostFindsARoomWhosePresenceIsDamaged(t *testing.T) {
	t.Parallel()
	n, s := startSpoilt(t)
	startGame(n, n, Options{Name: new("club")})
	s.presence.Store(true)
	listed, err := NewAdmin(n.backend).Rooms(t.Context())
	check(t, err)
	wantEqual(t, "whether it is listed as damaged", len(listed) == 1 && listed[0].Damaged, true)
}

func TestADamagedRoomKeepsNoTwoSeekersApart(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		a.host("Ann", Options{Name: new("club")})
		a.plant("club", unknownEvent, store.Change{})
		var players []string
		for _, name := range []string{"Bo", "Cy"} {
			player := b.player(name)
			room, err := b.Seek(t.Context(), player, nil)
			check(t, err)
			b.enter(room.Name, player)
			players = append(players, player)
		}
		eventually(t, "they play each other", func() bool {
			games, err := b.backend.Store.CurrentGames(t.Context(), players[0])
			check(t, err)
			return slices.ContainsFunc(games, func(g store.Game) bool { return slices.Contains(g.Players, players[1]) })
		})
	})
}
