package practice

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

const day = 24 * time.Hour

func need[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newPool(t *testing.T) *searchpool.Pool {
	pool := searchpool.New(searchpool.Config{})
	t.Cleanup(pool.Close)
	return pool
}

// puzzleOf makes a puzzle whose first move is the opponent's.
func puzzleOf(fen, moves string) puzzle.Puzzle {
	game := need(analysis.Replay(fen, chess.Standard, strings.Fields(moves)))
	return need(puzzle.New(game.Start(), game.Moves()[0], game.Moves()[1:]))
}

// pupil is one player on a real store, with a clock that the test moves.
type pupil struct {
	*Service
	t     *testing.T
	id    string
	store store.Store
	clock time.Time
}

func newPupil(t *testing.T) *pupil {
	t.Parallel()
	p := &pupil{t: t, id: "ann", clock: time.Date(2030, 3, 4, 15, 0, 0, 0, time.UTC)}
	p.store = need(sqlitestore.Open(t.Context(), t.TempDir(), sqlitestore.Options{Serving: true}))
	t.Cleanup(func() { p.check(p.store.Close()) })
	p.check(p.store.AddPlayer(t.Context(), store.Player{ID: p.id, Name: "Ann", Created: p.clock}))
	p.Service = New(p.store, newPool(t), func() time.Time { return p.clock }, slog.New(slog.DiscardHandler))
	p.draw, p.examineNodes = rand.New(rand.NewPCG(1, 2)).IntN, 20_000
	return p
}

func (p *pupil) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *pupil) next(choice Choice) State { return need(p.Next(p.t.Context(), p.id, choice, 0)) }

func (p *pupil) summary() Summary { return need(p.Report(p.t.Context(), p.id)).Summary }

func (p *pupil) step(d *Dealt, step Step) State {
	step.Ply = len(d.Puzzle.Moves)
	return need(p.Take(p.t.Context(), p.id, d.Number, step))
}

// solution looks where no solver can.
func (p *pupil) solution(d *Dealt) []string {
	r := need(p.records.Get(p.t.Context(), p.id))
	found, _ := r.numbered(d.Number).puzzle()
	return found.Solution
}

func (p *pupil) solve(d *Dealt) (state State) {
	for pair := range slices.Chunk(p.solution(d), 2) {
		state = p.step(d, Step{Move: pair[0]})
		d = state.Dealt
	}
	return state
}

// review has the pupil's side of a game examined, after a review that called some plies, from 1, blunders.
func (p *pupil) review(id string, side chess.Color, fen, moves string, blunders ...int) {
	game := need(analysis.Replay(fen, chess.Standard, strings.Fields(moves)))
	start := game.Start()
	verdict := &review.Review{InitialFEN: fen}
	for i, m := range analysis.DescribeAll(start, game.Moves()) {
		judged := review.Move{Move: m, Color: start.Turn()}
		if i%2 == 1 {
			judged.Color = start.Turn().Other()
		}
		if slices.Contains(blunders, i+1) {
			judged.Mark = review.Blunder
		}
		verdict.Moves = append(verdict.Moves, judged)
	}
	p.check(p.Reviewed(p.t.Context(), p.id, side, id, time.UnixMilli(1), verdict))
	p.check(p.examineDue(p.t.Context()))
}
