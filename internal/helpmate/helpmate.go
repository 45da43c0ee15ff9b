// Package helpmate decides whether a side could mate by any series of legal moves. If it could not,
// its opponent's flag or resignation is a draw (FIDE articles 6.9 and 5.1.2).
package helpmate

import "github.com/chessroom/chessroom/chess"

// The search gives up when the positions that it has met cost more than its budget. Behind locked
// pawns, where a proof is likely but needs every placing of the kings, it may meet many. Anywhere else
// only a forced line can be proved, and that takes few.
const (
	budget     = 1 << 14
	lockedCost = 1
	openCost   = 64
)

// Possible reports false only if it has visited every position that can follow p, and side mates in
// none. It stops at those where side lacks the material, and ignores draws by repetition and by the
// fifty-move rule. Where there are too many to visit, it reports true.
func Possible(p *chess.Position, side chess.Color) bool {
	seen := map[uint64]bool{p.Key(): true}
	var buf [chess.MaxMoves]chess.Move
	for pending, spent := []chess.Position{*p}, 0; len(pending) > 0; {
		here := pending[0]
		pending = pending[1:]
		moves := here.AppendLegalMoves(buf[:0])
		if len(moves) == 0 && here.InCheck() && here.Turn() != side {
			return true
		}
		if !here.CanMate(side) {
			continue
		}
		for _, m := range moves {
			next := here.Play(m)
			if seen[next.Key()] {
				continue
			}
			if spent += cost(&next); spent > budget {
				return true
			}
			seen[next.Key()], pending = true, append(pending, next)
		}
	}
	return false
}

// cost is a guess, which decides how soon the search gives up and never what it proves.
func cost(p *chess.Position) int {
	const fewestInAWall = 3 // pairs of pawns, head to head
	rammed := p.Pieces(chess.White, chess.Pawn).Forward(chess.White) & p.Pieces(chess.Black, chess.Pawn)
	if rammed.Count() >= fewestInAWall && p.ByType(chess.Knight)|p.ByType(chess.Rook)|p.ByType(chess.Queen) == 0 {
		return lockedCost
	}
	return openCost
}
