package uci

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// request is a "go" command.
type request struct {
	ai.Options
	untilStopped bool // The move may not be given before "stop".
	limited      bool // The command names a limit.
	perft        int
}

func readRequest(args []string, p *chess.Position) (r request, err error) {
	for len(args) > 0 {
		word := args[0]
		args = args[1:]
		switch word {
		case "infinite", "ponder":
			r.untilStopped = true
		case "searchmoves":
			for ; len(args) > 0 && strings.ContainsAny(args[0], "12345678"); args = args[1:] {
				m, err := p.ParseUCI(args[0])
				if err != nil {
					return r, err
				}
				r.Moves = append(r.Moves, m)
			}
		case "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft":
			if len(args) == 0 {
				return r, fmt.Errorf("%s needs a number", word)
			}
			n, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return r, fmt.Errorf("%s needs a number, not %.40q", word, args[0])
			}
			r.setLimit(word, n, p.Turn())
			args = args[1:]
		}
	}
	return r, nil
}

// setLimit brings a number into range: programs send a clock at or below 0, and depths such as 99.
func (r *request) setLimit(word string, n int64, turn chess.Color) {
	const most = 1 << 30
	count := int(max(1, min(n, most)))
	switch mine := turn.String()[:1]; word {
	case mine + "time":
		r.Remaining = time.Duration(count) * time.Millisecond
	case mine + "inc":
		r.Increment = time.Duration(max(0, min(n, most))) * time.Millisecond
		return
	case "movestogo":
		r.MovesToGo = int(max(0, min(n, most)))
		return
	case "depth":
		r.Depth = min(count, ai.MaxDepth)
	case "mate":
		r.Mate = count
	case "nodes":
		r.Nodes = max(1, n)
	case "movetime":
		r.MoveTime = time.Duration(count) * time.Millisecond
	case "perft":
		r.perft = min(count, ai.MaxDepth)
	default:
		return
	}
	r.limited = true
}

// allowFor takes from the time limits what a move needs to reach the clock.
func (r *request) allowFor(overhead time.Duration) {
	for _, limit := range []*time.Duration{&r.Remaining, &r.MoveTime} {
		if *limit > 0 {
			*limit = max(time.Millisecond, *limit-overhead)
		}
	}
	r.Increment = max(0, r.Increment-overhead)
}

// thought is a search under way.
type thought struct {
	cancel       context.CancelFunc
	done         chan struct{}
	untilStopped bool
}

// start answers "go". Even a bad one gets a bestmove, since the program is waiting for it.
func (s *session) start(ctx context.Context, args []string) error {
	r, err := request{}, errors.New("there is no position to search")
	if s.game != nil {
		r, err = readRequest(args, s.game.Position())
	}
	switch {
	case err != nil:
		s.say("info string error: %v\nbestmove 0000", err)
		return nil
	case r.perft > 0:
		return s.perft(ctx, s.game.Position(), r.perft)
	}

	r.MultiPV, r.Book, r.Seed = s.settings.multiPV, s.settings.ownBook && !r.untilStopped && r.Mate == 0, s.seed
	r.Threads = s.settings.threads
	r.allowFor(time.Duration(s.settings.overheadMs) * time.Millisecond)
	// The top level is full strength, and its five seconds apply only if nothing else does.
	if s.settings.level < ai.MaxLevel || !r.limited && !r.untilStopped {
		r.Level = s.settings.level
	}
	s.prepareEngine()
	ctx, cancel := context.WithCancel(ctx)
	t, engine, game := &thought{cancel, make(chan struct{}), r.untilStopped}, s.engine, s.game
	s.thinking = t
	go func() {
		defer close(t.done)
		defer cancel()
		best := s.think(ctx, engine, game, r.Options)
		if r.untilStopped {
			<-ctx.Done()
		}
		s.say("bestmove %s", game.Position().UCI(best))
	}()
	return nil
}

func (s *session) think(ctx context.Context, engine *ai.Engine, game *chess.Game, opts ai.Options) chess.Move {
	p, reported := game.Position(), int64(-1)
	opts.Progress = func(r ai.Result) {
		s.report(p, r)
		reported = r.Nodes
	}
	result, err := engine.Search(ctx, game, opts)
	switch {
	case errors.Is(err, ai.ErrGameOver) && p.InCheck():
		s.say("info depth 0 score mate 0")
	case errors.Is(err, ai.ErrGameOver):
		s.say("info depth 0 score cp 0")
	case err != nil:
		s.say("info string error: %v", err)
	case result.Nodes != reported:
		s.report(p, result)
	}
	return result.Move
}

func (s *session) report(p *chess.Position, r ai.Result) {
	speed := int64(float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds())
	for i, line := range r.Lines {
		score := "cp " + strconv.Itoa(line.Score.CP)
		if line.Score.Mate != 0 {
			score = "mate " + strconv.Itoa(line.Score.Mate)
		}
		moves := make([]string, len(line.PV))
		for j, m := range line.PV {
			moves[j] = p.UCI(m)
		}
		s.say("info depth %d multipv %d score %s nodes %d nps %d time %d pv %s",
			r.Depth, i+1, score, r.Nodes, speed, r.Elapsed.Milliseconds(), strings.Join(moves, " "))
	}
}

// stop ends the search, if there is one, and waits for its move.
func (s *session) stop() {
	if s.thinking != nil {
		s.thinking.cancel()
	}
	s.settle()
}

// settle waits for the search to end by itself, unless it never would.
func (s *session) settle() {
	if t := s.thinking; t != nil {
		if t.untilStopped {
			t.cancel()
		}
		<-t.done
		s.thinking = nil
	}
}

// perft prints the count below each move, and the total.
func (s *session) perft(ctx context.Context, p *chess.Position, depth int) error {
	var total int64
	for _, m := range p.LegalMoves() {
		count := countLeaves(ctx, p.Play(m), depth-1)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.say("%s: %d", p.UCI(m), count)
		total += count
	}
	s.say("\nNodes searched: %d", total)
	return nil
}

// countLeaves is Perft in pieces, between which it can be interrupted.
func countLeaves(ctx context.Context, p chess.Position, depth int) (count int64) {
	const pieceDepth = 4
	if depth <= pieceDepth {
		return p.Perft(depth)
	}
	for _, m := range p.LegalMoves() {
		if ctx.Err() == nil {
			count += countLeaves(ctx, p.Play(m), depth-1)
		}
	}
	return count
}
