package main

import (
	"context"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

const (
	randomPlies = 8   // Or one more. They make every game different, and often unbalanced.
	lopsided    = 400 // An opening that is already this bad for one side is thrown away.

	// A game is given up, or agreed drawn, once the scores have said so for several plies.
	resignScore, resignPlies = 800, 4
	drawScore, drawPlies     = 8, 12
	earliestDraw, latestDraw = 70, 300
)

// addGames saves as it goes, so that it can be interrupted.
func addGames(name string, count int, nodes int64, seed uint64) error {
	const gamesPerSave = 200
	searcher, random := search.New(2), rand.New(rand.NewPCG(seed, 0))
	var games []game
	for played := 0; played < count; {
		g, ok := playGame(searcher, nodes, random)
		if !ok {
			continue
		}
		games = append(games, g)
		if played++; len(games) == gamesPerSave || played == count {
			if err := appendGames(name, games); err != nil {
				return err
			}
			games = games[:0]
			log.Printf("%d games", played)
		}
	}
	return nil
}

// playGame reports false if the random opening was no use.
func playGame(searcher *search.Searcher, nodes int64, random *rand.Rand) (record game, ok bool) {
	g := chess.NewGame(chess.Start())
	play := func(m chess.Move, opinion byte) {
		record.moves = append(record.moves, byte(slices.Index(sortedMoves(g.Position()), m)))
		record.opinions = append(record.opinions, opinion)
		g.Play(m)
	}
	opening := randomPlies + random.IntN(2)
	for len(record.moves) < opening && g.Ending() == chess.Ongoing {
		moves := sortedMoves(g.Position())
		play(moves[random.IntN(len(moves))], 0)
	}

	searcher.Clear()
	record.halfPoints = 1
	for decided, level := 0, 0; g.Ending() == chess.Ongoing && len(record.moves) < latestDraw; {
		best := searcher.Search(context.Background(), g, search.Limits{Nodes: nodes, Classical: true}).Lines[0]
		score, size := best.Score, max(best.Score, -best.Score)
		if g.Position().Turn() == chess.Black {
			score = -score
		}
		if len(record.moves) == opening && size > lopsided {
			return record, false
		}
		play(best.Moves[0], packOpinion(score))

		decided, level = streak(decided, size >= resignScore), streak(level, size <= drawScore)
		if decided >= resignPlies || g.Ending() == chess.Checkmate {
			if record.halfPoints = 0; score > 0 {
				record.halfPoints = 2
			}
			break
		}
		if level >= drawPlies && len(record.moves) >= earliestDraw {
			break
		}
	}
	return record, len(record.moves) > opening
}

func streak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}
