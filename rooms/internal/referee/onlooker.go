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
		ID: g.id, White: *forOnlookers(white), Black: *forOnlookers(black), StartedAt: g.startedAt.Time(),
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

// Glimpse costs the same however long the game is.
func (s *State) Glimpse(names Names, visitors []string) onlooker.Glimpse {
	return onlooker.Glimpse{
		Name: s.settings.Name, Private: s.settings.Private, Status: string(s.game.status()), Plies: s.game.plies(), Visitors: visitors,
		White: forOnlookers(names.player(s.seats[chess.White])), Black: forOnlookers(names.player(s.seats[chess.Black])),
	}
}

func forOnlookers(p *Player) *onlooker.Player {
	if p == nil {
		return nil
	}
	return &onlooker.Player{ID: p.ID, Name: p.Name, Computer: p.Computer, Former: p.Former, Bot: p.Bot, Level: p.Level, Depth: p.Depth}
}
