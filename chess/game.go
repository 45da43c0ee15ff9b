package chess

import "slices"

// Game is a position together with the moves that led to it.
type Game struct {
	start, current Position
	moves          []Move
	keys           []uint64 // Of every position so far, so one more than there are moves.
}

// NewGame returns a game in which no move has been played yet.
func NewGame(start Position) *Game {
	return &Game{start: start, current: start, keys: []uint64{start.key}}
}

// Start returns the position in which the game began.
func (g *Game) Start() Position { return g.start }

// Position returns the current position, which changes with the game. The caller must not change it.
func (g *Game) Position() *Position { return &g.current }

// Moves returns the moves played. The slice is the game's own: read it before the next Undo.
func (g *Game) Moves() []Move { return slices.Clip(g.moves) }

// Keys returns the Key of every position from the start to the current one, on the same terms as Moves.
func (g *Game) Keys() []uint64 { return slices.Clip(g.keys) }

// Play makes the move m, which must be legal in the current position or be NullMove.
func (g *Game) Play(m Move) {
	g.current.Apply(m)
	g.moves = append(g.moves, m)
	g.keys = append(g.keys, g.current.key)
}

// Undo takes back the last move, if there is one. It replays the game, which spares every game
// from holding a position for each ply.
func (g *Game) Undo() {
	if len(g.moves) == 0 {
		return
	}
	g.moves, g.keys = g.moves[:len(g.moves)-1], g.keys[:len(g.keys)-1]
	g.current = g.start
	for _, m := range g.moves {
		g.current.Apply(m)
	}
}

// Clone returns a copy that shares nothing with g.
func (g *Game) Clone() *Game {
	return &Game{start: g.start, current: g.current, moves: slices.Clone(g.moves), keys: slices.Clone(g.keys)}
}
