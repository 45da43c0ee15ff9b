// Package ledger gives the club's ratings. They are never stored: they are a fold of the results in
// the rated tournaments, as standings are of one. So there is no second write for a crash to lose or
// repeat, and whatever corrects, deletes or restores a tournament has done so for the ratings too.
//
// Each node keeps the fold in memory, and brings it up to date when it is asked.
package ledger

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"math"
	"slices"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/store/document"
)

// provisionalAbove is the deviation past which a rating is still a rough guess.
const provisionalAbove = 110

// Rating is a player's, as people are shown it.
type Rating struct {
	Value       int  `json:"value"`
	Games       int  `json:"games"`
	Provisional bool `json:"provisional,omitempty"`
}

// Step is a rating after a round, or after an arena.
type Step struct {
	At         int64  `json:"at"` // when that started
	Value      int    `json:"value"`
	Change     int    `json:"change"`
	Tournament string `json:"-"` // whoever has its id can see it
}

// Line is a player's place in the list of ratings.
type Line struct {
	Player string
	Rating Rating
}

// Ledger is safe for concurrent use.
type Ledger struct {
	turn   chan struct{} // guards the rest
	mirror *document.Mirror[tournament.State]
	book   *book
}

// Open returns the ratings of a store, which can be asked for until n closes. It reads nothing yet.
func Open(ctx context.Context, n *node.Node, s document.Store, log *slog.Logger) (*Ledger, error) {
	mirror, stop, err := director.Kind.In(s, log).Mirror(ctx, director.RatedTag)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(n.Context(), stop)
	return &Ledger{turn: make(chan struct{}, 1), mirror: mirror, book: newBook()}, nil
}

// read gives use every player's entries, once they are up to date. It must not keep them.
func (l *Ledger) read(ctx context.Context, use func(map[string][]entry)) error {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	changed := map[string][]period{}
	err := l.mirror.Sync(ctx, func(id string, s *tournament.State) {
		if changed[id] = nil; s != nil {
			changed[id] = periodsOf(s)
		}
	})
	if l.book.replace(changed); err == nil { // What was read before an error is not told again.
		use(l.book.entries)
	}
	return err
}

// Now returns the ratings of those of ids who have one.
func (l *Ledger) Now(ctx context.Context, ids []string) (map[string]int, error) {
	return l.Before(ctx, ids, math.MaxInt64)
}

// Before is Now without the rounds that started at or after a time, in Unix milliseconds.
func (l *Ledger) Before(ctx context.Context, ids []string, at int64) (map[string]int, error) {
	values := map[string]int{}
	err := l.read(ctx, func(entries map[string][]entry) {
		for _, id := range ids {
			earlier, _ := slices.BinarySearchFunc(entries[id], at, func(e entry, at int64) int { return cmp.Compare(e.at, at) })
			if earlier > 0 {
				values[id] = entries[id][earlier-1].shown().Value
			}
		}
	})
	return values, err
}

// Of returns a player's rating, or nil if they have none, and the steps by which they came to it.
func (l *Ledger) Of(ctx context.Context, player string) (now *Rating, steps []Step, err error) {
	steps = []Step{}
	err = l.read(ctx, func(entries map[string][]entry) {
		for i, e := range entries[player] {
			now = new(e.shown())
			before := latest(entries[player][:i]).shown()
			steps = append(steps, Step{e.at, now.Value, now.Value - before.Value, e.tournament})
		}
	})
	return now, steps, err
}

// All returns everyone who has a rating, the highest first.
func (l *Ledger) All(ctx context.Context) (lines []Line, err error) {
	err = l.read(ctx, func(entries map[string][]entry) {
		for _, id := range slices.Sorted(maps.Keys(entries)) {
			lines = append(lines, Line{id, latest(entries[id]).shown()})
		}
	})
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
	return lines, err
}

func (e entry) shown() Rating {
	return Rating{int(math.Round(e.rating.Value)), e.games, e.rating.Deviation > provisionalAbove}
}
