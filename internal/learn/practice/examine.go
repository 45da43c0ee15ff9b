package practice

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/store"
)

const (
	examineNodes = 300_000
	// A move is wrong only if it leaves this many points of winning chances fewer than the best.
	clearMargin = 10
	// A position with more right moves than this has no answer to find.
	maxRightMoves = 3
	// Below these winning chances, the best move only loses more slowly.
	hopeless = 20

	// examineLease is how long other nodes leave a record to the one that has claimed it.
	examineLease = 30 * time.Second
	examineEvery = 15 * time.Second
)

// Run examines the suspects of all players until ctx ends: at once those that this node has noted, and
// soon those that a restart or a busy engine has left.
func (s *Service) Run(ctx context.Context) {
	for failing := false; ; {
		err := s.examineDue(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.log.Warn("upkeep is failing", "job", "making puzzles of mistakes", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-s.noted:
		case <-time.After(examineEvery):
		}
	}
}

// examineDue takes one game at a time, so that it never has more than one search in the pool.
func (s *Service) examineDue(ctx context.Context) error {
	for {
		bounded, cancel := context.WithTimeout(ctx, store.Timeout)
		due, err := s.records.Claim(bounded, s.now(), examineLease, 1)
		cancel()
		if err != nil || len(due) == 0 {
			return err
		}
		if err := s.examineGame(ctx, &due[0].Value); err != nil {
			return err
		}
	}
}

func (s *Service) examineGame(ctx context.Context, r *record) error {
	from := r.Suspects[len(r.Suspects)-1].origin
	var found []mistake
	for _, one := range r.Suspects {
		if one.origin != from || len(found) == mistakesPerGame {
			continue
		}
		m, err := s.examine(ctx, one)
		if err != nil {
			return err
		}
		if m != nil {
			found = append(found, *m)
		}
	}
	_, err := s.records.Update(ctx, r.Player, func(r *record) error {
		r.convict(from, found)
		return nil
	})
	if errors.Is(err, store.ErrNotFound) { // The player has been erased.
		return nil
	}
	return err
}

// examine returns nil unless the position has a clear answer, and the move that was played is clearly worse.
func (s *Service) examine(ctx context.Context, one suspect) (*mistake, error) {
	start, lead, played, readable := one.moves()
	if !readable {
		return nil, nil
	}
	game := chess.NewGame(start)
	if lead != chess.NoMove {
		game.Play(lead)
	}
	right, err := s.answersTo(ctx, game)
	if err != nil {
		return nil, err
	}
	if len(right) == 0 || slices.Contains(right, played) {
		return nil, nil
	}
	position := game.Position()
	m := &mistake{origin: one.origin, Ply: one.Ply, Played: analysis.Describe(position, played)}
	for _, other := range right[1:] {
		m.Also = append(m.Also, position.UCI(other))
	}
	m.Puzzle, err = puzzle.New(start, lead, right[:1])
	return m, err
}

func (s suspect) moves() (start chess.Position, lead, played chess.Move, readable bool) {
	start, err := chess.ParseFEN(s.FEN, s.Variant)
	faced := start
	if err == nil && s.Lead != "" {
		if lead, err = start.ParseUCI(s.Lead); err == nil {
			faced.Apply(lead)
		}
	}
	if err == nil {
		played, err = faced.ParseUCI(s.Played)
	}
	return start, lead, played, err == nil
}

// answersTo returns the right moves in a game's position, the best first, or none if there is no clear answer.
func (s *Service) answersTo(ctx context.Context, game *chess.Game) ([]chess.Move, error) {
	mates := slices.DeleteFunc(game.Position().LegalMoves(), func(m chess.Move) bool {
		return chess.NewGame(game.Position().Play(m)).Ending() != chess.Checkmate
	})
	if len(mates) > 0 { // The puzzle then asks for mate, however well other moves win.
		return mates, nil
	}
	// The depth that the nodes cut short may lack some of its lines.
	var lines []ai.Line
	_, err := s.pool.Analyse(ctx, game, ai.Options{
		Depth: ai.MaxDepth, Nodes: s.examineNodes, MultiPV: maxRightMoves + 1, Progress: func(r ai.Result) { lines = r.Lines },
	})
	return rightMoves(lines), err
}

// rightMoves returns the moves that stand clear of all others, the best first, or none.
func rightMoves(lines []ai.Line) (right []chess.Move) {
	if len(lines) == 0 || analysis.WinPercent(lines[0].Score) < hopeless {
		return nil
	}
	for _, line := range lines {
		if analysis.WinPercent(lines[0].Score)-analysis.WinPercent(line.Score) >= clearMargin {
			return right
		}
		right = append(right, line.PV[0])
	}
	return nil
}
