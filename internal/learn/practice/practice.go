// Package practice is the solving of puzzles. A [Try] follows one person through any one puzzle. The
// [Service] keeps each player's own practice: their rating, the puzzles that suit it, and the mistakes
// from their reviewed games.
package practice

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrStale refuses a step in a puzzle that another has replaced.
var ErrStale = words.Error("practice.stale", "another puzzle has taken this one's place")

// Service keeps nothing in memory, so any node serves any player. It is safe for concurrent use.
type Service struct {
	records *document.Collection[record]
	people  store.Players
	pool    *searchpool.Pool
	log     *slog.Logger
	noted   chan struct{} // wakes Run

	now          func() time.Time
	draw         func(n int) int
	examineNodes int64
}

// New returns the practice in a store. Mistakes become puzzles only while some node calls [Service.Run].
func New(s store.Store, pool *searchpool.Pool, now func() time.Time, log *slog.Logger) *Service {
	return &Service{
		records: recordKind.In(s, log), people: s, pool: pool, log: log, noted: make(chan struct{}, 1),
		now: now, draw: rand.IntN, examineNodes: examineNodes,
	}
}

// State is a player's practice, and the puzzle that is before them.
type State struct {
	Summary Summary `json:"summary"`
	Dealt   *Dealt  `json:"dealt"` // nil if there is none to give
}

// Dealt is a puzzle that a player has been given.
type Dealt struct {
	Answer
	Number int     `json:"number"`
	Change *int    `json:"change,omitempty"` // in their rating, once it has counted
	Source *Source `json:"source,omitempty"` // of an own mistake
}

// Source is where an own mistake was made.
type Source struct {
	Game      string        `json:"game"`
	At        int64         `json:"at"`  // when the game ended
	Ply       int           `json:"ply"` // of Played, from 1
	Played    analysis.Move `json:"played"`
	ReturnsAt int64         `json:"returnsAt,omitempty"` // once it has been missed this time
}

// Next returns the puzzle of a choice that the player has yet to finish, or else a new one. First it gives
// up the puzzle with the number skip, if that is still open. A second call changes nothing.
func (s *Service) Next(ctx context.Context, player string, choice Choice, skip int) (state State, err error) {
	if err := choice.check(); err != nil {
		return state, err
	}
	err = s.change(ctx, player, func(r *record, now time.Time) error {
		r.skip(skip, now)
		state = r.state(r.next(choice, now, s.draw), now)
		return nil
	})
	return state, err
}

// Take applies a step to the puzzle with a number, as [Try.Take] does, or returns ErrStale.
func (s *Service) Take(ctx context.Context, player string, number int, step Step) (state State, err error) {
	var wrong *puzzle.Verdict
	err = s.change(ctx, player, func(r *record, now time.Time) (err error) {
		d := r.numbered(number)
		if d == nil {
			return ErrStale
		}
		p, exists := d.puzzle()
		if !exists {
			return ErrStale
		}
		wrong, err = r.take(d, p, step, now)
		state = r.state(d, now)
		return err
	})
	if err == nil {
		state.Dealt.Wrong = Refute(ctx, s.pool, wrong)
	}
	return state, err
}

func (r *record) state(d *deal, now time.Time) State {
	state := State{Summary: r.summary(now)}
	if d == nil {
		return state
	}
	p, _ := d.puzzle()
	state.Dealt = &Dealt{Answer: Answer{Puzzle: d.Try.View(p)}, Number: d.Number, Change: d.Change}
	if m := d.Mistake; m != nil {
		state.Dealt.Source = &Source{Game: m.Game, At: m.At, Ply: m.Ply, Played: m.Played}
		if d.Try.Missed() {
			state.Dealt.Source.ReturnsAt = m.DueAt
		}
	}
	return state
}

// Report is a Summary with its details.
type Report struct {
	Summary
	Themes []ThemeCount `json:"themes"` // those that have been tried
	Curve  []Point      `json:"curve"`  // oldest first
}

// ThemeCount is how a player has done with one theme.
type ThemeCount struct {
	Theme puzzle.Theme `json:"theme"`
	Count
}

// Report returns a player's practice, and stores nothing.
func (s *Service) Report(ctx context.Context, player string) (Report, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	r, err := s.records.Get(ctx, player)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) {
		r, err = newRecord(player), nil
	}
	report := Report{Summary: r.summary(s.now()), Themes: []ThemeCount{}, Curve: append([]Point{}, r.Curve...)}
	for _, theme := range puzzle.Themes() {
		if count, tried := r.Themes[theme]; tried {
			report.Themes = append(report.Themes, ThemeCount{theme, count})
		}
	}
	return report, err
}

// Reviewed notes the errors of one side of a game that ended at a time, for [Service.Run] to examine.
// A game counts once for a player, however often its review is read.
func (s *Service) Reviewed(ctx context.Context, player string, side chess.Color, game string, ended time.Time, verdict *review.Review) error {
	from := origin{Game: game, At: ended.UnixMilli()}
	suspects := suspectsIn(from, verdict, side)
	if len(suspects) == 0 {
		return nil
	}
	err := s.change(ctx, player, func(r *record, _ time.Time) error {
		r.suspect(from, suspects)
		return nil
	})
	select {
	case s.noted <- struct{}{}:
	default:
	}
	return err
}

// change edits a player's record, which it creates if need be. One that is damaged begins again, or
// its player could never have another puzzle.
func (s *Service) change(ctx context.Context, player string, edit func(*record, time.Time) error) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	created := false
	apply := func(r *record, exists bool) error {
		if !exists {
			*r, created = newRecord(player), true
		}
		return edit(r, s.now())
	}
	_, err := s.records.Change(ctx, player, apply)
	if errors.Is(err, store.ErrDamaged) {
		s.log.Warn("a player's practice is damaged, and begins again", "player", player, "error", err)
		if err = s.records.Delete(ctx, player); err == nil {
			_, err = s.records.Change(ctx, player, apply)
		}
	}
	if err != nil || !created {
		return err
	}
	// An erasure that overtook the write has missed the record.
	found, err := s.people.Players(ctx, []string{player})
	if person, known := found[player]; err == nil && (!known || person.Erased) {
		err = errors.Join(players.ErrUnknown, s.records.Delete(ctx, player))
	}
	return err
}
