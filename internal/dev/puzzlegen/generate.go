// Package puzzlegen makes the built-in puzzles from games between the engine's levels, estimates their
// difficulty, and checks them against an engine and a labelled set that had no part in choosing them.
package puzzlegen

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// players are the levels that meet, drawn evenly. The weak ones make a child's mistakes, and the
// others keep a game level until the ending.
var players = []int{2, 4, 5, 6, 6, 7}

const (
	hastyDepth = 2 // Plies. It makes a game ten times cheaper, and leaves more tactics in it.

	firstPly, lastPly = 6, 130
	// A game is given up once a side has been hopelessLead pawns ahead for hopelessPlies.
	hopelessLead, hopelessPlies = 7, 4
	// pliesApart keeps two puzzles of one game from looking alike.
	pliesApart = 8
)

// Generator plays games and collects their puzzles. The same seed, games and ai.Version give the same set.
type Generator struct {
	Collection
	seed          uint64
	player, judge *ai.Engine
}

// New returns a generator that has played no game.
func New(seed uint64) *Generator {
	return &Generator{Collection: newCollection(), seed: seed, player: ai.New(1), judge: ai.New(4)}
}

// Play plays the game with a number, and collects what it offers.
func (g *Generator) Play(number int) {
	random := rand.New(rand.NewPCG(g.seed, uint64(number)))
	levels := [2]int{players[random.IntN(len(players))], players[random.IntN(len(players))]}
	options := ai.Options{Book: true, Depth: hastyDepth, Seed: random.Uint64()}
	game := chess.NewGame(chess.Start())
	g.judge.Clear()
	for ply, nextPuzzle, lopsided := 0, firstPly+random.IntN(pliesApart), 0; ply < lastPly && lopsided < hopelessPlies; ply++ {
		before := *game.Position()
		options.Level = levels[before.Turn()]
		played := search(g.player, game, options).Move
		if game.Play(played); game.Ending() != chess.Ongoing {
			return
		}
		if ply >= nextPuzzle && g.examine(before, played) {
			nextPuzzle = ply + pliesApart
		}
		if lead := puzzle.Material(game.Position(), chess.White); max(lead, -lead) >= hopelessLead {
			lopsided++
		} else {
			lopsided = 0
		}
	}
}

// examine collects the first wanted puzzle that a tempting move sets, and reports whether there was one.
func (g *Generator) examine(before chess.Position, played chess.Move) bool {
	const (
		// A solver who is further ahead has nothing to find, and one who is in check little to choose from.
		mostAhead  = 5
		oldestPlay = 40 // Plies since a capture or a pawn move, so that the fifty-move rule plays no part.
	)
	var tried []chess.Move // A blow that fails as a puzzle after one lead rarely passes after the next.
	for _, lead := range tempting(&before, played) {
		position := before.Play(lead)
		if position.InCheck() || puzzle.Material(&position, position.Turn()) > mostAhead || position.HalfMoveClock() > oldestPlay {
			continue
		}
		line, prove := byChecks.onlyMate(position), g.proveMate
		if line == nil {
			line, prove = scout(&position, enoughFor(&before)), g.proveWin
		}
		if line == nil || slices.Contains(tried, line[0]) {
			continue
		}
		tried = append(tried, line[0])
		if p, sound := prove(before, lead, line); sound && g.add(p) {
			return true
		}
	}
	return false
}

// look returns the judge's best lines. It knows nothing of the game before, as a solver does not.
func (g *Generator) look(position chess.Position, nodes int64, lines int) []ai.Line {
	return search(g.judge, chess.NewGame(position), ai.Options{Nodes: nodes, MultiPV: lines}).Lines
}

func search(engine *ai.Engine, game *chess.Game, options ai.Options) ai.Result {
	result, err := engine.Search(context.Background(), game, options)
	if err != nil {
		panic(err) // The options are ours, and the game is not over.
	}
	return result
}
