package ai

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

// MaxDepth is the greatest Depth that can be asked for.
const MaxDepth = 30

// Options says how to search. A zero field sets no limit, so that with the zero Options a search
// goes on at full strength until its context ends or there is nothing left to find.
type Options struct {
	// Level is a strength from 1 to MaxLevel, with limits of its own. Levels 1 to 3 make mistakes
	// on purpose, and report only the line that they chose.
	Level int
	// Depth, from 1 to MaxDepth, searches that many plies. It finds the shortest mate, for either
	// side, within that many plies or five, whichever is fewer.
	Depth int
	// Mate searches until it finds a mate within that many moves, or has proved that there is none. The
	// proof takes very long beyond five moves or so.
	Mate int
	// Nodes and MoveTime cap any search, though the first depth is completed in all but absurd positions.
	Nodes    int64
	MoveTime time.Duration

	// Remaining and Increment are the clock of the side to move, from which the search takes a
	// share. MovesToGo, if set, is the number of moves until more time is added.
	Remaining, Increment time.Duration
	MovesToGo            int

	MultiPV int          // How many of the best moves to report, if more than one.
	Moves   []chess.Move // If not empty, only these legal moves are considered.
	Book    bool         // Play from the opening book while it has a move.
	// Seed varies a level's play and the choice from the book. With 0, the book gives its main line.
	Seed uint64

	// Threads, if more than one, search together, but no more than there are cores. Then no search gives the
	// same answer twice. Levels below MaxLevel ignore it.
	Threads int
	// Keep lets a search with a Depth or a Mate gain from earlier ones. After Clear, the same series of
	// searches, with no limit of time, gives the same answers on every machine. Levels below MaxLevel ignore it.
	Keep bool

	// Progress is called after each depth, on the goroutine that searches.
	Progress func(Result)
	// Pause is called there too, many times a second. While it blocks, a search on one thread uses no processor,
	// and only its clock runs.
	Pause func()
}

func (o *Options) check(p *chess.Position) error {
	switch {
	case o.Level < 0 || o.Level > MaxLevel:
		return fmt.Errorf("level %d is not from 1 to %d", o.Level, MaxLevel)
	case o.Depth < 0 || o.Depth > MaxDepth:
		return fmt.Errorf("depth %d is not from 1 to %d", o.Depth, MaxDepth)
	case o.Threads < 0 || o.Threads > search.MaxThreads:
		return fmt.Errorf("%d threads are not from 1 to %d", o.Threads, search.MaxThreads)
	case o.Mate < 0 || o.Nodes < 0 || o.MoveTime < 0 || o.Increment < 0 || o.MovesToGo < 0 || o.MultiPV < 0:
		return errors.New("a limit of the search is negative")
	}
	for _, m := range o.Moves {
		if !p.IsLegal(m) {
			return fmt.Errorf("%w: %s", chess.ErrIllegalMove, p.UCI(m))
		}
	}
	return nil
}

// limits combines the options with their level's limits.
func (o *Options) limits(game *chess.Game) search.Limits {
	lv := &levels[o.Level]
	l := search.Limits{
		Depth: tighter(o.Depth, lv.depth), Nodes: tighter(o.Nodes, lv.nodesFor(game.Position())),
		Time: tighter(o.MoveTime, lv.time), Lines: o.MultiPV, Moves: o.Moves, Noise: lv.noise,
		Mate: min(o.Mate, search.MaxDepth/2), Pause: o.Pause,
	}
	if l.Classical = lv.handicapped(); !l.Classical {
		l.Threads = min(o.Threads, runtime.GOMAXPROCS(0)) // With more, the one that watches the clock would wait for a core.
	}
	if !facesLoneKing(game.Position()) {
		l.Naivety = lv.naivety
	}
	l.Thorough = l.Depth > 0 || l.Mate > 0
	l.Fresh = l.Thorough && !o.Keep || lv.handicapped()
	if o.Seed != 0 {
		l.Seed = mix(o.Seed, uint64(len(game.Moves())), game.Position().Key())
	}
	if lv.time > 0 {
		l.Target = l.Time * 2 / 5
	}
	if o.Remaining != 0 {
		target, most := o.shareOfClock()
		if l.Time = tighter(l.Time, most); !l.Fresh {
			l.Target = tighter(l.Target, target)
		}
	}
	if o.Progress != nil {
		l.Progress = func(found search.Result) { o.Progress(newResult(found)) }
	}
	return l
}

// shareOfClock returns how long an ordinary move should take, and the most that any may.
func (o *Options) shareOfClock() (target, most time.Duration) {
	const (
		leastReserve, mostReserve = 100 * time.Millisecond, time.Second
		movesToPlan               = 22
	)
	// The reserve is for passing the move on, and for a busy machine. With an increment the clock
	// hovers just above it for the rest of a long game, so it must be larger.
	reserve := min(mostReserve, leastReserve+10*o.Increment)
	usable := max(o.Remaining-reserve, o.Remaining/4, time.Microsecond)
	target = usable/time.Duration(tighter(o.MovesToGo, movesToPlan)+1) + o.Increment/2
	most = min(5*target, usable/2)
	return min(target, most), most
}

// tighter returns the lower of two limits, where 0 is none.
func tighter[T ~int | ~int64](a, b T) T {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// mix hashes numbers into one that is not 0.
func mix(numbers ...uint64) (hash uint64) {
	for _, n := range numbers {
		hash = (hash ^ n) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	return max(1, hash)
}
