package practice

import (
	"cmp"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/learn/review"
)

const (
	suspectsPerGame = 8
	mistakesPerGame = 3
	// Past these, the oldest make way.
	maxSuspects = 10 * suspectsPerGame
	maxMistakes = 100
	maxGames    = 500
)

// returnsAfter has the days after which a mistake returns, for each time that it is missed. The last repeats.
var returnsAfter = []int{1, 3, 7, 14, 30}

// slack has a mistake ready for a lesson that begins at the same hour as the one in which it was missed.
const slack = 4 * time.Hour

// origin is a game that has ended.
type origin struct {
	Game string `json:"game"`
	At   int64  `json:"at"`
}

// suspect is a move that a review has marked, and that may make a puzzle. Like a mistake, it holds all
// that it needs of its game, which may be pruned.
type suspect struct {
	origin
	Ply     int           `json:"ply"` // of Played, from 1
	FEN     string        `json:"fen"` // before Lead
	Variant chess.Variant `json:"variant,omitempty"`
	Lead    string        `json:"lead,omitempty"` // the opponent's move before it
	Played  string        `json:"played"`
}

// mistake is a puzzle from a player's own game.
type mistake struct {
	origin
	Ply    int           `json:"ply"`
	Played analysis.Move `json:"played"`
	Puzzle puzzle.Puzzle `json:"puzzle"`
	Also   []string      `json:"also,omitempty"` // moves that are as good as its solution
	Misses int           `json:"misses,omitempty"`
	DueAt  int64         `json:"dueAt,omitempty"`
}

func (m *mistake) isDue(now time.Time) bool { return m.DueAt <= now.UnixMilli() }

// suspectsIn returns a side's worst moves, the worst first.
func suspectsIn(from origin, verdict *review.Review, side chess.Color) []suspect {
	var plies []int
	for i, m := range verdict.Moves {
		if m.Color == side && (m.Mark == review.Mistake || m.Mark == review.Blunder || missesMateInOne(m)) {
			plies = append(plies, i)
		}
	}
	slices.SortStableFunc(plies, func(a, b int) int { return cmp.Compare(verdict.Moves[b].Drop, verdict.Moves[a].Drop) })

	suspects := make([]suspect, min(len(plies), suspectsPerGame))
	for n, i := range plies[:len(suspects)] {
		s := suspect{origin: from, Ply: i + 1, FEN: verdict.InitialFEN, Variant: verdict.Variant, Played: verdict.Moves[i].UCI}
		if i > 0 {
			s.Lead = verdict.Moves[i-1].UCI
		}
		if i > 1 {
			s.FEN = verdict.Moves[i-2].FEN
		}
		suspects[n] = s
	}
	return suspects
}

// missesMateInOne is a clear error even in a won game, where a review calls it an inaccuracy.
func missesMateInOne(m review.Move) bool {
	if m.Better == nil || m.Better.Score.Mate == nil {
		return false
	}
	if m.Color == chess.Black {
		return *m.Better.Score.Mate == -1
	}
	return *m.Better.Score.Mate == 1
}

// suspect adds a game's suspects, once. A game older than all that are remembered may have been added before.
func (r *record) suspect(from origin, suspects []suspect) {
	if slices.Contains(r.Games, from) || len(r.Games) == maxGames && from.At <= r.Games[0].At {
		return
	}
	r.Games = append(r.Games, from)
	slices.SortStableFunc(r.Games, func(a, b origin) int { return cmp.Compare(a.At, b.At) })
	r.Games = newest(r.Games, maxGames)
	r.Suspects = newest(append(r.Suspects, suspects...), maxSuspects)
}

// convict puts the mistakes that were found in a game in place of its suspects, once.
func (r *record) convict(from origin, found []mistake) {
	before := len(r.Suspects)
	if r.Suspects = slices.DeleteFunc(r.Suspects, func(s suspect) bool { return s.origin == from }); len(r.Suspects) == before {
		return
	}
	for _, m := range found {
		if r.placeOf(&m) < 0 {
			r.Mistakes = append(r.Mistakes, m)
		}
	}
	r.Mistakes = newest(r.Mistakes, maxMistakes)
}

// placeOf returns the index of the mistake with m's position, or -1.
func (r *record) placeOf(m *mistake) int {
	return slices.IndexFunc(r.Mistakes, func(other mistake) bool { return other.Puzzle.ID == m.Puzzle.ID })
}

// dueMistake returns a copy of a mistake that is due and not dealt, from the latest game that has one, or nil.
func (r *record) dueMistake(now time.Time) (due *mistake) {
	for _, m := range r.Mistakes {
		isDealt := func(d *deal) bool { return d.Mistake != nil && d.Mistake.Puzzle.ID == m.Puzzle.ID && d.isOpen() }
		if m.isDue(now) && (due == nil || m.At > due.At) && r.find(isDealt) == nil {
			due = &m
		}
	}
	return due
}

// scoreMistake retires a mistake that was solved unaided, and otherwise puts it off for longer than before.
func (r *record) scoreMistake(dealt *mistake, unaided bool, now time.Time) {
	place := r.placeOf(dealt)
	switch {
	case unaided:
		r.Totals.Mended++
		if place >= 0 {
			r.Mistakes = slices.Delete(r.Mistakes, place, place+1)
		}
	case place >= 0:
		days := returnsAfter[min(dealt.Misses, len(returnsAfter)-1)]
		dealt.Misses++
		dealt.DueAt = now.Add(time.Duration(days)*24*time.Hour - slack).UnixMilli()
		r.Mistakes[place] = *dealt
	}
}
