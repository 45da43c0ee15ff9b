package eval

import "github.com/chessroom/chessroom/chess"

const (
	fileA       = chess.Bitboard(0x0101010101010101)
	fileH       = fileA << 7
	queenside   = fileA * 0x0f
	centreFiles = fileA * 0x3c
	centre      = chess.Bitboard(0x0000001818000000)
	darkSquares = chess.Bitboard(0xaa55aa55aa55aa55)
)

// Sets of ranks, by color.
var (
	thirdRank    = [2]chess.Bitboard{0x0000000000ff0000, 0x0000ff0000000000}
	homeRanks    = [2]chess.Bitboard{0x00000000ffffff00, 0x00ffffff00000000} // Second to fourth.
	outpostRanks = [2]chess.Bitboard{0x0000ffffff000000, 0x000000ffffff0000} // Fourth to sixth.
	camp         = [2]chess.Bitboard{0x000000ffffffffff, 0xffffffffff000000} // First to fifth.
)

var (
	// kingZones holds the nine squares round a king, moved in from the edge, and its own neighbours.
	kingZones [64]chess.Bitboard
	// kingWings holds the files on which an attack on a king gathers, by the king's file.
	kingWings = [8]chess.Bitboard{
		fileA * 0x07, queenside, queenside, centreFiles, centreFiles, ^queenside, ^queenside, fileA * 0xe0,
	}
	distances [64][64]uint8
)

func init() {
	for s := range chess.NoSquare {
		middle := chess.NewSquare(max(1, min(6, s.File())), max(1, min(6, s.Rank())))
		kingZones[s] = chess.KingAttacks(middle) | middle.Bitboard()
		for t := range chess.NoSquare {
			distances[s][t] = uint8(max(abs(s.File()-t.File()), abs(s.Rank()-t.Rank())))
		}
	}
}

// distance counts a king's steps.
func distance(a, b chess.Square) int { return int(distances[a&63][b&63]) }

func west(b chess.Bitboard) chess.Bitboard     { return (b &^ fileA) >> 1 }
func east(b chess.Bitboard) chess.Bitboard     { return (b &^ fileH) << 1 }
func sideways(b chess.Bitboard) chess.Bitboard { return west(b) | east(b) }

func fileOf(s chess.Square) chess.Bitboard { return fileA << (s & 7) }

// inFront returns all squares ahead of those in b, as side c moves.
func inFront(b chess.Bitboard, c chess.Color) chess.Bitboard {
	if c == chess.White {
		b |= b << 8
		b |= b << 16
		return (b | b<<32) << 8
	}
	b |= b >> 8
	b |= b >> 16
	return (b | b>>32) >> 8
}

func sameColorAs(s chess.Square) chess.Bitboard {
	if darkSquares.Has(s) {
		return darkSquares
	}
	return ^darkSquares
}

// fromEdge counts the files or ranks between a coordinate and the nearer edge.
func fromEdge(coordinate int) int { return min(coordinate, 7-coordinate) }

func abs(n int) int { return max(n, -n) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
