package puzzlegen

import (
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
)

// tempting returns the move that was played, and then those that a beginner might have played instead:
// they look about the best if the opponent has no answer, and do not simply lose the man that moves.
func tempting(p *chess.Position, played chess.Move) []chess.Move {
	const most, worstLook = 20, 150 // moves, and centipawns below the best
	var moves []chess.Move
	looks := map[chess.Move]int{}
	for _, m := range p.LegalMoves() {
		after := p.Play(m)
		underpromotes := m.Promotion() != chess.NoPieceType && m.Promotion() != chess.Queen
		if !underpromotes && exchange(&after, m.To()) <= -puzzle.Material(p, p.Turn()) {
			moves, looks[m] = append(moves, m), -ai.Evaluate(&after)
		}
	}
	slices.SortStableFunc(moves, func(a, b chess.Move) int { return looks[b] - looks[a] })
	leads := []chess.Move{played}
	for _, m := range moves[:min(most, len(moves))] {
		if m != played && looks[m] >= looks[moves[0]]-worstLook {
			leads = append(leads, m)
		}
	}
	return leads
}

// exchange returns how far the side to move is ahead once all the captures on a square that pay are made.
func exchange(p *chess.Position, on chess.Square) int {
	ahead, cheapest := puzzle.Material(p, p.Turn()), chess.NoMove
	var room [usualMoves]chess.Move
	for _, m := range p.AppendNoisyMoves(room[:0]) {
		if m.To() == on && (cheapest == chess.NoMove || p.PieceAt(m.From()).Type() < p.PieceAt(cheapest.From()).Type()) {
			cheapest = m
		}
	}
	if cheapest == chess.NoMove {
		return ahead
	}
	after := p.Play(cheapest)
	return max(ahead, -exchange(&after, on))
}

// scout looks for one or two moves that leave the side to move enough pawns ahead. It counts only
// material, and so is rough, but it spares the engine nearly every position. It returns a line, or nil.
func scout(p *chess.Position, enough int) []chess.Move {
	if m := grab(p, enough); m != chess.NoMove {
		return []chess.Move{m}
	}
	for _, m := range p.LegalMoves() {
		after := p.Play(m)
		if rest := afterAnyReply(&after, enough); rest != nil {
			return append([]chess.Move{m}, rest...)
		}
	}
	return nil
}

// afterAnyReply returns one reply and the capture that follows, if every reply allows such a capture.
func afterAnyReply(p *chess.Position, enough int) []chess.Move {
	var room [usualMoves]chess.Move
	last, capture := chess.NoMove, chess.NoMove
	for _, last = range p.AppendLegalMoves(room[:0]) {
		next := p.Play(last)
		if capture = grab(&next, enough); capture == chess.NoMove {
			return nil
		}
	}
	if last == chess.NoMove {
		return nil
	}
	return []chess.Move{last, capture}
}

// grab returns a capture or promotion that leaves the side to move enough ahead, or chess.NoMove.
func grab(p *chess.Position, enough int) chess.Move {
	var room [usualMoves]chess.Move
	for _, m := range p.AppendNoisyMoves(room[:0]) {
		if after := p.Play(m); puzzle.Material(&after, p.Turn()) >= enough && -exchange(&after, m.To()) >= enough {
			return m
		}
	}
	return chess.NoMove
}
