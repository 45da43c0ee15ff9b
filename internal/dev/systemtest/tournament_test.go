//go:build linux

package systemtest

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// catchUp is the time after a restart within which rooms and results are promised.
const catchUp = 10 * time.Second

// startCup returns a cup whose first round has started, with the boards of that round.
func startCup(n *node, settings client.TournamentSettings, players int) (*cup, []client.Board) {
	n.t.Helper()
	k := emptyClub(n).newCup(n.newHost(), settings, players, newRandom(n.t, 0).Uint64())
	if k.isArena() {
		n.t.Cleanup(k.attend())
	}
	return k, k.nextRound(1)
}

func (k *cup) nextRound(round int) []client.Board {
	k.t.Helper()
	check(k.t, k.start(round))
	boards, err := k.awaitRooms(round)
	check(k.t, err)
	return boards
}

// sitDown opens a board's room for both of its players.
func (k *cup) sitDown(b client.Board) game {
	k.t.Helper()
	return game{k.nodes[0].open(k.session(b.White), b.Room), k.nodes[0].open(k.session(*b.Black), b.Room)}
}

func TestOutageCausesNoForfeitAndEatsNoArenaTime(t *testing.T) {
	inEachOutage(t, func(t *testing.T, n *node, breakDown fault) {
		ms := allowance.Milliseconds()
		c, host := emptyClub(n), n.newHost()
		swiss := c.newCup(host, client.TournamentSettings{Format: "swiss", Rounds: 1, NoShowMs: ms}, 4, 1)
		arena := c.newCup(host, client.TournamentSettings{Format: "arena", DurationMs: ms, NoShowMs: ms}, 2, 1)
		defer arena.attend()()
		began := time.Now()
		arenaBoard, boards := arena.nextRound(1)[0], swiss.nextRound(1)
		swiss.sitDown(boards[1]).play("e2e4") // Here it is Black who has yet to show.

		breakDown(func() { time.Sleep(outage) })
		n.awaitReady()

		eventually(t, "the outage to be given back", func() error {
			return within("the arena", arena.read().TimeLeftMs, max(allowance-(time.Since(began)-outage)-mostCharged, time.Millisecond))
		})
		swiss.sitDown(boards[0]).play("e2e4", "e7e5")
		swiss.sitDown(boards[1]).play("e7e5")
		arena.sitDown(arenaBoard).play("e2e4", "e7e5")
		check(t, equal("the Swiss's open boards", swiss.read().OpenBoards, 2))
		check(t, equal("the arena's open boards", arena.read().OpenBoards, 1))
	})
}

func TestRoomsAndResultsFollowARestart(t *testing.T) {
	onEachStore(t, func(t *testing.T, on storage) {
		// Each start deletes every game that has ended.
		n := startNode(t, on, "--keep-games=1ms")
		k, boards := startCup(n, client.TournamentSettings{Format: "swiss", Rounds: 2}, 8)
		var games []game
		for _, b := range boards {
			games = append(games, k.sitDown(b))
			games[len(games)-1].play("e2e4", "e7e5")
		}
		restartAnd := func(what string, holds func(client.Tournament) bool) client.Tournament {
			n.restart()
			began := time.Now()
			after := k.must(k.await(what, holds))
			if took := time.Since(began); took > catchUp {
				t.Errorf("%s took %s", what, took)
			}
			return after
		}

		// The tournament rests after it has copied the first result, so the kill leaves the others behind.
		for _, g := range games {
			check(t, g[0].do(client.Command{Type: "resign"}))
		}
		for _, b := range restartAnd("the results", func(t client.Tournament) bool { return t.OpenBoards == 0 }).Games() {
			check(t, equal("a result", b.Result, "0-1"))
		}
		k.awaitPruning(boards)

		check(t, k.start(2))
		restartAnd("the rooms", func(t client.Tournament) bool {
			return !slices.ContainsFunc(t.Rounds[1].Boards, func(b client.Board) bool { return b.Room == "" })
		})
		for _, player := range k.players {
			check(t, equal("the number of games of "+player.Player.Name, len(k.listedGames(player)), 1))
		}
	})
}

func (k *cup) awaitPruning(boards []client.Board) {
	k.t.Helper()
	for _, b := range boards {
		eventually(k.t, "an ended game to be deleted", func() error {
			_, err := k.nodes[0].api().Game(k.ctx, b.Game)
			return equal("the answer", client.Code(err), "game_not_found")
		})
	}
}

func TestTournamentSurvivesAMoveRetentionAndAnErasure(t *testing.T) {
	eachWayBetweenStores(t, func(t *testing.T, from, to storage) {
		source := startNode(t, from)
		k, first := startCup(source, client.TournamentSettings{Format: "swiss", Rounds: 3}, 6)
		check(t, k.playAll(first, nil))
		second := k.nextRound(2)
		k.sitDown(second[0]).play("e2e4", "e7e5")
		check(t, k.playAll(second[1:], nil))
		k.must(k.await("two results", func(t client.Tournament) bool { return t.OpenBoards == 1 }))
		source.restart() // Its ratings may be a moment behind.
		before := k.table()

		file := filepath.Join(t.TempDir(), "backup")
		from.run(t, "backup", file)
		source.kill()
		to.run(t, "restore", file)
		n := startNode(t, to, "--keep-games=1ms")
		k.club = emptyClub(n)
		k.awaitPruning(slices.Concat(first, second[1:]))
		check(t, equal("the table after the move", k.table(), before))

		// White is erased in the middle of the game, and Black plays on alone.
		erased, black := k.session(second[0].White), k.session(*second[0].Black)
		others := slices.DeleteFunc(slices.Clone(k.players), func(s client.Session) bool { return s == erased })
		ratings := func() (text string) {
			for _, player := range others {
				text += fmt.Sprint(k.ratingOf(player))
			}
			return text
		}
		before = ratings()
		to.run(t, "admin", "erase", erased.Player.ID)
		page := n.open(black, second[0].Room)
		page.await("the name to go", func(v view) bool { return v.Game.White.Name != erased.Player.Name })
		check(t, equal("the others' ratings", ratings(), before))
		check(t, page.do(client.Command{Type: "resign"}))
		k.must(k.awaitResults(2))

		check(t, k.playAll(k.nextRound(3), nil))
		final := k.must(k.awaitResults(3))
		check(t, equal("the status", final.Status, "finished"))
		check(t, equal("the number of games", len(final.Games()), 3+3+2))
		for _, b := range final.Games() {
			want := k.resultOf(b)
			if placeOf(b) == placeOf(second[0]) {
				want = "1-0"
			}
			check(t, equal(fmt.Sprint("the result of ", placeOf(b)), b.Result, want))
		}
		for _, file := range []string{"", "/trf", "/pgn", "/csv"} {
			text := n.get("/api/v1/tournaments/" + k.settings.ID + file)
			wantMention(t, "the tournament"+file, text, erased.Player.Name, false)
			wantMention(t, "the tournament"+file, text, black.Player.Name, true)
		}
	})
}
