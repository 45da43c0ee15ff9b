package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// MaxLines is the most lines that live analysis follows.
const MaxLines = 5

const (
	liveTime  = 20 * time.Second
	livePlies = 16 // of each line; the rest is guesswork
)

// Lines is the best lines at one depth, best first.
type Lines struct {
	Source
	Depth  int    `json:"depth"`
	Nodes  int64  `json:"nodes"`
	TimeMs int64  `json:"timeMs"`
	Lines  []Line `json:"lines"`
}

// Live calls show with the best lines as the search deepens, until its time is up, ai.MaxDepth is
// reached or show fails. A slow show misses some depths, and never holds up the search.
func (s *Service) Live(ctx context.Context, game *chess.Game, lines int, show func(Lines) error) error {
	if err := CanMove(game); err != nil {
		return err
	}
	_, err := Consult(s.outside, func(source Source) (any, error) { return nil, s.deepen(ctx, source, game, lines, show) })
	return err
}

func (s *Service) deepen(ctx context.Context, source Source, game *chess.Game, lines int, show func(Lines) error) error {
	analyse := s.pool.Analyse
	if source.Outside {
		analyse = s.outside.Analyse
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	latest := make(chan ai.Result, 1)
	replaceLatest := func(r ai.Result) {
		select {
		case <-latest:
		default:
		}
		latest <- r
	}
	var searchErr error // set before latest is closed
	go func() {
		defer close(latest)
		_, searchErr = analyse(ctx, game, ai.Options{MultiPV: lines, MoveTime: liveTime, Progress: replaceLatest})
	}()

	shown := false
	for found := range latest {
		update := Lines{Source: source, Depth: found.Depth, Nodes: found.Nodes, TimeMs: found.Elapsed.Milliseconds()}
		for _, line := range found.Lines {
			update.Lines = append(update.Lines, DescribeLine(game.Position(), line, livePlies))
		}
		if err := show(update); err != nil || found.Depth >= ai.MaxDepth {
			return err
		}
		shown = true
	}
	if shown && errors.Is(searchErr, searchpool.ErrBusy) {
		return nil // Others need the engine, and this caller has an answer.
	}
	return searchErr
}
