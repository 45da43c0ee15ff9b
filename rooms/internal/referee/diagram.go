package referee

// Diagram is a game as an onlooker sees it from across a hall. It does not say where it is played.
type Diagram struct {
	GameSummary
	LastMove string `json:"lastMove,omitempty"` // in UCI
	Clock    *Clock `json:"clock"`              // nil if untimed
	// ReadAt is when a running clock was read.
	ReadAt int64 `json:"readAt,omitempty"`
}

// Diagram is the room's game as it stands.
func (s *State) Diagram(names Names, f *Facts) *Diagram {
	g := &s.game
	d := &Diagram{GameSummary: g.summary(names), Clock: g.clockView(f)}
	if moves := g.board.moves.all(); len(moves) > 0 {
		d.LastMove = g.board.position.UCI(moves[len(moves)-1])
	}
	if g.clockRuns() {
		d.ReadAt = int64(f.Now)
	}
	return d
}
