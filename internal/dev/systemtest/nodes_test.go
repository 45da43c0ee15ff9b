//go:build linux

package systemtest

import (
	"errors"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
)

func startTwoNodes(t *testing.T, flags ...string) (a, b *node) {
	t.Helper()
	redis := newRedis(t)
	return startNode(t, redis, flags...), startNode(t, redis, flags...)
}

func awaitLobby(players int, room string, nodes ...*node) {
	t := nodes[0].t
	t.Helper()
	for _, n := range nodes {
		eventually(t, "the lobby", func() error {
			lobby, err := n.api().Lobby(t.Context())
			if err != nil || len(lobby.Rooms) != 1 {
				return errors.Join(err, equal("the number of rooms", len(lobby.Rooms), 1))
			}
			return errors.Join(equal("the count", lobby.Players, players), equal("the room", lobby.Rooms[0].Name, room))
		})
	}
}

func TestTwoNodesShowOneGameLobbyAndCount(t *testing.T) {
	t.Parallel()
	a, b := startTwoNodes(t)
	g := startGame(a, b, nil)
	secondTab := b.reopen(g[0])
	awaitLobby(2, g[0].name, a, b)

	check(t, g[0].do(client.Command{Type: "chat", Text: "good luck"}))
	g[1].await("the chat", func(v view) bool {
		return slices.ContainsFunc(v.heard, func(m client.Message) bool { return m.Text == "good luck" })
	})

	first := client.MoveCommand("sent to both nodes", "f2f3", 0)
	check(t, g[0].do(first))
	check(t, secondTab.do(first))
	g[0].awaitPly(1)
	g.play("e7e5", "g2g4", "d8h4")
	for _, page := range []*tab{g[0], g[1], secondTab} {
		check(t, equal("the result", page.awaitResult(), client.Result{Winner: "black", Reason: "checkmate"}))
		wantMoves(t, page.now().Game, "f2f3", "e7e5", "g2g4", "d8h4")
	}
}

func TestTwoWhoAskAtOnceOnDifferentNodesMeet(t *testing.T) {
	t.Parallel()
	a, b := startTwoNodes(t)
	for round := range int64(20) {
		clock := &client.TimeControl{InitialMs: 300_000 + 1000*round}
		var rooms [2]client.Room
		var both errgroup.Group
		sessions := [2]client.Session{a.newSession("Ann"), b.newSession("Bo")}
		for i, n := range []*node{a, b} {
			both.Go(func() (err error) {
				rooms[i], err = n.api().Pair(t.Context(), sessions[i], clock)
				return err
			})
		}
		check(t, both.Wait())
		check(t, equal("Ann's room", rooms[0].Name, rooms[1].Name))
	}
}

func TestPlayersOfADeadNodeCarryOnThroughAnother(t *testing.T) {
	t.Parallel()
	a, b := startTwoNodes(t)
	g := startGame(a, b, &client.TimeControl{InitialMs: 300_000})
	g.play("e2e4", "e7e5")

	a.kill()
	g[1].await("White to go offline", func(v view) bool { return !v.White.Online })
	awaitLobby(1, g[0].name, b)

	g[0] = b.reopen(g[0])
	g[1].await("White to return", func(v view) bool { return v.White.Online })
	g.play("g1f3", "b8c6")
	wantMoves(t, g[0].now().Game, "e2e4", "e7e5", "g1f3", "b8c6")
}

// A middlegame that is in no opening book, so that the strongest level thinks for seconds.
const middlegame = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/P2P1B1P/2P1PN2/1P1N1PP1/R2QKB1R w KQ - 0 9"

func TestComputerThatWasThinkingOnADeadNodeStillMoves(t *testing.T) {
	onEachStore(t, func(t *testing.T, store storage) {
		thinker := startNode(t, store)
		ann := thinker.newSession("Ann")
		settings := client.Settings{Color: "white", FEN: middlegame, Computer: &client.Computer{Level: 8}}
		room, err := thinker.api().CreateRoom(t.Context(), ann, settings)
		check(t, err)
		page := thinker.open(ann, room.Name)
		check(t, page.do(client.MoveCommand("", "f1d3", 0)))
		wantMoves(t, page.awaitPly(1).Game, "f1d3")
		thinker.kill()

		page = startNode(t, store).reopen(page)
		wantMoves(t, page.now().Game, "f1d3")
		v := page.awaitPly(2)
		check(t, page.do(client.MoveCommand("", v.Game.Legal[0], 2)))
	})
}

func TestFlagFallsOnceWithItsNodeDeadAndNobodyConnected(t *testing.T) {
	t.Parallel()
	redis := newRedis(t)
	a, b, c := startNode(t, redis), startNode(t, redis), startNode(t, redis)
	g := startGame(a, a, &client.TimeControl{InitialMs: 3000})
	g.play("e2e4", "e7e5")
	before := g[0].now().Room
	a.kill()

	// A list of ended games shows the fall without asking any node to load the room.
	eventually(t, "the flag to fall", func() error {
		ended, err := b.api().EndedGames(t.Context(), g[0].session)
		return errors.Join(err, equal("the number of ended games", len(ended), 1))
	})
	for _, n := range []*node{b, c} {
		room := n.room(before.Name)
		check(t, equal("the result", *room.Game.Result, client.Result{Winner: "black", Reason: "timeout"}))
		check(t, equal("Black's score", room.Score[before.Black.ID], 1))
		check(t, equal("the number of stored changes", room.Seq, before.Seq+1))
	}
}
