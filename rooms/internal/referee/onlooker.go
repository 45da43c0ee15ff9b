package referee

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/onlooker"
)

// ForOnlookers is the room's game as it stands, or nil if it has not started.
func (s *State) ForOnlookers(names Names, f *Facts) *onlooker.Game {
	g := &s.game
	white, black := names.player(g.players[chess.White]), names.player(g.players[chess.Black])
	if g.startedAt == 0 || white == nil || black == nil {
		return nil
	}
	seen := &onlooker.Game{
		ID: g.id, White: forOnlookers(white), Black: forOnlookers(black), StartedAt: g.startedAt.Time(),
		Outcome: arranged.Outcome{Stage: arranged.Running}, FEN: g.board.position.FEN(), Clock: (*onlooker.Clock)(g.clockView(f)),
	}
	if g.result != nil {
		seen.Outcome = g.outcome()
	}
	if moves := g.board.moves.all(); len(moves) > 0 {
		seen.LastMove = g.board.position.UCI(moves[len(moves)-1])
	}
	if g.clockRuns() {
		seen.ReadAt = int64(f.Now)
	}
	return seen
}

func forOnlookers(p *Player) onlooker.Player {
	return onlooker.Player{ID: p.ID, Name: p.Name, Computer: p.Computer, Former: p.Former, Bot: p.Bot, Level: p.Level, Depth: p.Depth}
}
