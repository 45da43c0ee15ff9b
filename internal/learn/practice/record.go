package practice

import (
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/store/document"
)

const maxCurve = 200

// record is all of a player's practice, so that a step and what it earns are one write.
type record struct {
	Player string  `json:"player"`
	Rating rating  `json:"rating"`
	Curve  []Point `json:"curve,omitempty"`
	Totals Totals  `json:"totals"`

	Themes map[puzzle.Theme]Count `json:"themes,omitempty"`

	Dealt int      `json:"dealt"`          // the number of the last deal
	Deals []deal   `json:"deals"`          // the last of each Choice
	Seen  []string `json:"seen,omitempty"` // the ids of built-in puzzles, the longest ago first

	Games    []origin  `json:"games,omitempty"` // whose reviews have been read, oldest first
	Suspects []suspect `json:"suspects,omitempty"`
	Mistakes []mistake `json:"mistakes,omitempty"`
}

var recordKind = document.Kind[record]{Name: "practice", Index: func(r record) document.Index {
	index := document.Index{Owner: r.Player}
	if len(r.Suspects) > 0 {
		index.Due = time.UnixMilli(1) // At once, by any node's clock.
	}
	return index
}}

func newRecord(player string) record {
	return record{Player: player, Rating: rating{Value: firstRating}}
}

// Count is of built-in puzzles.
type Count struct {
	Tried   int `json:"tried"`
	Unaided int `json:"unaided"` // solved with no wrong move, and no hint beyond the idea
}

// Totals are what a player has done.
type Totals struct {
	Count
	Solved     int   `json:"solved"` // built-in puzzles, with any help
	Mended     int   `json:"mended"` // own mistakes that were solved unaided
	Stars      int   `json:"stars"`
	Streak     int   `json:"streak"` // solved unaided in a row
	BestStreak int   `json:"bestStreak"`
	LastAt     int64 `json:"lastAt,omitempty"`
}

// Point is the rating after a puzzle.
type Point struct {
	At     int64 `json:"at"`
	Value  int   `json:"value"`
	Change int   `json:"change"`
}

// Summary is where a player's practice stands.
type Summary struct {
	Totals
	Rating   int          `json:"rating"`
	Mistakes MistakeCount `json:"mistakes"`
}

// MistakeCount is of the own mistakes that are yet to be solved.
type MistakeCount struct {
	Due       int   `json:"due"`
	Later     int   `json:"later"`
	NextAt    int64 `json:"nextAt,omitempty"`    // when the first of Later is due
	Examining bool  `json:"examining,omitempty"` // more may join in a moment
}

func (r *record) summary(now time.Time) Summary {
	s := Summary{Totals: r.Totals, Rating: r.Rating.Value, Mistakes: MistakeCount{Examining: len(r.Suspects) > 0}}
	for _, m := range r.Mistakes {
		if m.isDue(now) {
			s.Mistakes.Due++
		} else if s.Mistakes.Later++; s.Mistakes.Later == 1 || m.DueAt < s.Mistakes.NextAt {
			s.Mistakes.NextAt = m.DueAt
		}
	}
	return s
}

// take applies a step to a deal. A puzzle is scored at its first miss, so leaving it then saves nothing.
func (r *record) take(d *deal, p puzzle.Puzzle, step Step, now time.Time) (wrong *puzzle.Verdict, err error) {
	wasSolved := d.Try.Solved()
	if wrong, err = d.Try.Take(p, step, d.also()...); err != nil || wasSolved {
		return wrong, err
	}
	if d.Try.Missed() || d.Try.Solved() {
		r.score(d, p, !d.Try.Missed(), now)
	}
	if d.Try.Solved() {
		r.Totals.Stars += d.Try.Stars()
		if d.Mistake == nil {
			r.Totals.Solved++
		}
	}
	return wrong, nil
}

// score counts a deal once.
func (r *record) score(d *deal, p puzzle.Puzzle, unaided bool, now time.Time) {
	if d.Scored {
		return
	}
	d.Scored, r.Totals.LastAt = true, now.UnixMilli()
	if r.Totals.Streak++; !unaided {
		r.Totals.Streak = 0
	}
	r.Totals.BestStreak = max(r.Totals.BestStreak, r.Totals.Streak)
	if d.Mistake != nil {
		r.scoreMistake(d.Mistake, unaided, now)
		return
	}
	r.Totals.Count = r.Totals.plus(unaided)
	if r.Themes == nil {
		r.Themes = map[puzzle.Theme]Count{}
	}
	for _, theme := range p.Themes {
		r.Themes[theme] = r.Themes[theme].plus(unaided)
	}
	if !d.Repeat {
		before := r.Rating
		r.Rating = before.after(p.Rating, unaided, d.Try.Hints > 0)
		d.Change = new(r.Rating.Value - before.Value)
		r.Curve = newest(append(r.Curve, Point{At: now.UnixMilli(), Value: r.Rating.Value, Change: *d.Change}), maxCurve)
	}
}

func (c Count) plus(unaided bool) Count {
	if c.Tried++; unaided {
		c.Unaided++
	}
	return c
}

// newest returns up to n items from the end.
func newest[T any](items []T, n int) []T { return slices.Delete(items, 0, max(0, len(items)-n)) }
