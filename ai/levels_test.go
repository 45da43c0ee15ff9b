package ai

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestLevelNamesAndDepths(t *testing.T) {
	var names []string
	for level := -1; level <= MaxLevel+1; level++ {
		names = append(names, LevelName(level))
	}
	if got := strings.Join(names, ","); got != ",,Beginner,Easy,Casual,Normal,Hard,Expert,Master,Maximum," {
		t.Errorf("got %s", got)
	}
	for level, depth := range map[int]int{2: 1, 4: 3, 5: 4} {
		if r := mustSearch(t, New(1), gameFrom(t, middlegame, ""), Options{Level: level}); r.Depth != depth {
			t.Errorf("%s searches %d plies, want %d", LevelName(level), r.Depth, depth)
		}
	}
}

func TestLowLevelsLeaveAQueenHangingLessOftenAtEachStep(t *testing.T) {
	skipIfShort(t)
	const tries = 200
	e, g := New(1), gameFrom(t, chess.StartFEN, "e4 d5 exd5 Qxd5 Nc3")
	previous := tries
	for level := 1; level <= 4; level++ {
		lost := 0
		for seed := range uint64(tries) {
			next := g.Position().Play(mustSearch(t, e, g, Options{Level: level, Seed: seed}).Move)
			if next.Attackers(next.Pieces(chess.Black, chess.Queen).First(), next.Occupied())&next.ByColor(chess.White) != 0 {
				lost++
			}
		}
		if lost >= previous || (lost == 0) != (level == 4) {
			t.Errorf("level %d loses its queen %d times in %d, and the level below %d", level, lost, tries, previous)
		}
		previous = lost
	}
}

func TestBeginnerBeatsARandomMover(t *testing.T) {
	const games = 30
	e, random := New(1), rand.New(rand.NewPCG(3, 4))
	randomMover := func(g *chess.Game) chess.Move {
		moves := g.Position().LegalMoves()
		return moves[random.IntN(len(moves))]
	}
	wins := 0
	for i := range games {
		var players [2]player
		players[i%2], players[1-i%2] = searcher(t, e, Options{Level: 1, Book: true, Seed: random.Uint64()}), randomMover
		if playOut(chess.NewGame(chess.Start()), players[0], players[1]) == float64(1-i%2) {
			wins++
		}
	}
	t.Logf("%d wins in %d games", wins, games)
	if wins < games*2/3 {
		t.Error("too few")
	}
}

func TestGamesVaryWithTheSeedEvenWithoutTheBook(t *testing.T) {
	e := New(1)
	for level := 1; level < MaxLevel; level++ {
		var keys [2]uint64
		for i := range keys {
			g, play := chess.NewGame(chess.Start960(7)), searcher(t, e, Options{Level: level, Seed: uint64(i + 1)})
			for range 8 {
				g.Play(play(g))
			}
			keys[i] = g.Position().Key()
		}
		if keys[0] == keys[1] {
			t.Errorf("level %d played the same game twice", level)
		}
	}
}

// The checksums are of games that the first release played. A change to them needs a match against it.
func TestTheWeakerLevelsPlayAsReleased(t *testing.T) {
	skipIfShort(t)
	e := New(1)
	for level, want := range map[int]uint32{
		1: 0x8c99d114, 2: 0xec8a5e30, 3: 0x29f4e966, 4: 0x2f5eebb3, 5: 0x70f44031, 6: 0xdd0a99d7, 7: 0x10030560,
	} {
		g, record := chess.NewGame(chess.Start()), crc32.NewIEEE()
		for g.Ending() == chess.Ongoing && len(g.Moves()) < 80 {
			r := mustSearch(t, e, g, Options{Level: level, Book: true, Seed: 9})
			fmt.Fprintln(record, r.Nodes, r.Lines)
			g.Play(r.Move)
		}
		if record.Sum32() != want {
			t.Errorf("level %d: got %#x, want %#x", level, record.Sum32(), want)
		}
	}
}
