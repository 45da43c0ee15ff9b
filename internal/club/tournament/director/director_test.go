package director

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/backstage"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

var coach = tournament.Caller{Player: "coach", Host: true}

func need[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// flakyStore fails a tournament's writes on request.
type flakyStore struct {
	store.Store
	refuses, losesReplies atomic.Bool
}

func (s *flakyStore) PutDoc(ctx context.Context, doc store.Doc, after store.Head) error {
	if s.refuses.Load() {
		return errors.New("the store is down")
	}
	err := s.Store.PutDoc(ctx, doc, after)
	if err == nil && s.losesReplies.Load() {
		return store.ErrConflict
	}
	return err
}

type testNode struct {
	*Director
	t     testing.TB
	store *flakyStore
	rooms backstage.Rooms
	stop  func()
}

func startNode(t testing.TB, where backend.Config) *testNode {
	log := slog.New(slog.DiscardHandler)
	where.Serving, where.Log = true, log
	b := need(backend.Open(t.Context(), where))(t)
	service := need(rooms.New(t.Context(), b, rooms.Config{Log: log}))(t)
	n := &testNode{t: t, rooms: backstage.Of(service, b), store: &flakyStore{Store: b.Store}, stop: sync.OnceFunc(func() {
		if err := errors.Join(service.Close(), b.Close()); err != nil {
			t.Error(err)
		}
	})}
	t.Cleanup(n.stop)
	n.Director = need(Start(t.Context(), Config{Store: n.store, Players: b.Players, Rooms: service, Node: b.Node, Arranger: b.Arranger, Log: log}))(t)
	return n
}

var stores = map[string]func(testing.TB) backend.Config{
	"sqlite": func(t testing.TB) backend.Config { return backend.Config{DataDir: t.TempDir()} },
	"redis":  func(t testing.TB) backend.Config { return backend.Config{RedisURL: redistest.Start(t).URL()} },
}

func onEachStore(t *testing.T, test func(*testing.T, backend.Config)) {
	t.Parallel()
	for name, open := range stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

// swiss returns the id of a tournament of two rounds, and those of its players.
func (n *testNode) swiss(size int) (id string, players []string) {
	ctx := n.t.Context()
	for i := range size {
		players = append(players, need(n.cfg.Players.Add(ctx, uuid.NewString(), fmt.Sprint("Player ", i)))(n.t).ID)
	}
	id = need(n.Create(ctx, coach, "", tournament.Settings{Name: "Cup", Format: pairing.SwissFormat, Rounds: 2}))(n.t).ID
	need(n.Add(ctx, coach, id, nil, players))(n.t)
	return id, players
}

func (n *testNode) startRound(id string, number int) tournament.View {
	return need(n.StartRound(n.t.Context(), coach, id, number, tournament.RoundRequest{}))(n.t)
}

func (n *testNode) await(id, what string, done func(tournament.View) bool) tournament.View {
	n.t.Helper()
	for deadline := time.Now().Add(40 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if v := need(n.Get(n.t.Context(), coach, id, false))(n.t); done(v) {
			return v
		}
	}
	n.t.Fatal("waiting for ", what)
	return tournament.View{}
}

func (n *testNode) awaitRooms(id string) []tournament.BoardView {
	n.t.Helper()
	v := n.await(id, "the rooms", func(v tournament.View) bool {
		return !slices.ContainsFunc(v.Rounds[v.Round-1].Boards, func(b tournament.BoardView) bool { return b.Black != nil && b.Game == "" })
	})
	return v.Rounds[v.Round-1].Boards
}

func (n *testNode) resign(player, room string) {
	n.t.Helper()
	if err := n.rooms.Do(n.t.Context(), room, player, rooms.Command{Type: rooms.Resign, ID: "resign"}); err != nil {
		n.t.Fatal(err)
	}
}

func isClosed(v tournament.View) bool { return v.OpenBoards == 0 }

func TestTheNextNodeFinishesWhatOneCouldNotStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, where backend.Config) {
		n := startNode(t, where)
		id, players := n.swiss(4)
		n.mu.Lock()
		n.tending[id] = false // Nothing follows up the pairing until the store has failed.
		n.mu.Unlock()
		n.startRound(id, 1)
		n.store.refuses.Store(true)
		if _, err := n.tendOnce(t.Context(), id); err == nil {
			t.Fatal("the rooms were noted in a store that is down")
		}
		n.resign(players[0], need(n.store.CurrentGames(t.Context(), players[0]))(t)[0].Room)
		n.stop()

		n = startNode(t, where)
		n.store.losesReplies.Store(true)
		for _, b := range n.awaitRooms(id) {
			if b.Result == nil {
				n.resign(b.White.ID, b.Room)
			}
		}
		n.await(id, "the results", isClosed)
		n.startRound(id, 2)
		n.awaitRooms(id)
		for _, player := range players {
			if games := need(n.cfg.Rooms.Games(t.Context(), player, ""))(t); len(games.Ended) != 1 || len(games.Current) != 1 {
				t.Errorf("a player has %d ended games and %d current ones", len(games.Ended), len(games.Current))
			}
		}
	})
}

func TestATournamentOutlivesItsGamesAndItsPlayers(t *testing.T) {
	onEachStore(t, func(t *testing.T, where backend.Config) {
		n, ctx := startNode(t, where), t.Context()
		id, players := n.swiss(4)
		n.startRound(id, 1)
		for _, b := range n.awaitRooms(id) {
			n.resign(b.White.ID, b.Room)
		}
		n.await(id, "the results", isClosed)
		if pruned := need(n.store.PruneGames(ctx, time.Now().Add(time.Hour)))(t); pruned != 2 {
			t.Fatalf("%d games were pruned", pruned)
		}
		if err := n.store.ErasePlayer(ctx, players[0]); err != nil {
			t.Fatal(err)
		}
		need(n.cfg.Players.Rename(ctx, players[1], "Renamed"))(t)
		n.await(id, "the new names", func(v tournament.View) bool { return v.Players[0].Former && v.Players[1].Name == "Renamed" })

		var text []byte
		err := n.WritePGN(ctx, need(n.Sheet(ctx, id))(t), func(games []byte) error { text = append(text, games...); return nil })
		if err != nil || strings.Count(string(text), `[Result "0-1"]`) != 2 || strings.Contains(string(text), "Player 0") {
			t.Errorf("the games are %s (%v)", text, err)
		}
		if v := n.startRound(id, 2); !v.Players[0].Withdrawn || v.OpenBoards != 1 {
			t.Errorf("the second round is %+v", v.Rounds[1])
		}
		if data := need(n.store.Doc(ctx, Kind.Name, id))(t).Data; strings.Contains(string(data), "Player") {
			t.Errorf("the document holds a name: %s", data)
		}
	})
}

func TestANodeThatIsBehindDoesNotReopenAPrunedGame(t *testing.T) {
	t.Parallel()
	n, ctx := startNode(t, backend.Config{DataDir: t.TempDir()}), t.Context()
	id, players := n.swiss(2)
	n.startRound(id, 1)
	room := n.awaitRooms(id)[0].Room
	behind := need(n.state(ctx, id))(t)

	n.resign(players[0], room)
	if err := n.CopyResults(ctx); err != nil || !isClosed(need(n.Get(ctx, coach, id, false))(t)) {
		t.Fatalf("the result was not copied (%v)", err)
	}
	need(n.store.PruneGames(ctx, time.Now().Add(time.Hour)))(t)
	need(n.askRooms(ctx, behind, n.facts()))(t)
	if games := need(n.store.CurrentGames(ctx, players[0]))(t); len(games) > 0 {
		t.Errorf("the game was opened again, in %s", games[0].Room)
	}
}

func TestNothingIsDueUnlessAGameIsOnScreens(t *testing.T) {
	t.Parallel()
	n, ctx := startNode(t, backend.Config{DataDir: t.TempDir()}), t.Context()
	id, _ := n.swiss(2)
	isDue := func() bool { return !need(n.store.Doc(ctx, Kind.Name, id))(t).Due.IsZero() }
	if isDue() {
		t.Error("an open tournament is due")
	}
	need(n.StartRound(ctx, coach, id, 1, tournament.RoundRequest{OverTheBoard: new(true)}))(t)
	if isDue() {
		t.Error("a real board is due")
	}
	place := tournament.Place{Round: 1, Board: 1}
	need(n.Do(ctx, coach, id, tournament.Restart{Place: place}))(t)
	if n.awaitRooms(id); !isDue() {
		t.Error("a running game is not due")
	}
	need(n.Do(ctx, coach, id, tournament.EnterResult{Place: place, Result: history.Draw}))(t)
	n.await(id, "nothing to be due", func(tournament.View) bool { return !isDue() })
}

// BenchmarkRound is the time from an organiser's request until all 100 boards show their rooms.
func BenchmarkRound(b *testing.B) {
	for name, open := range stores {
		b.Run(name, func(b *testing.B) {
			n := startNode(b, open(b))
			for b.Loop() {
				b.StopTimer()
				id, _ := n.swiss(200)
				b.StartTimer()
				n.startRound(id, 1)
				n.awaitRooms(id)
			}
		})
	}
}
