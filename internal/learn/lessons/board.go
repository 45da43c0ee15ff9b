package lessons

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/chess"
)

// A board knows how the men move, and nothing of turns or check. Unlike a chess.Position it can do
// without kings, and can show a move that the rules forbid.
type board [64]chess.Piece

// A move is one on a board. Castling is the king's two steps.
type move struct {
	from, to  chess.Square
	promotion chess.PieceType
}

const (
	pieceLetters = "-pnbrqk" // by chess.PieceType
	lastRank     = 7
)

// worth is in pawns, as beginners are taught it. The king's is above any trade.
var worth = [...]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9, chess.King: 100}

func (m move) uci() string {
	if m.promotion == chess.NoPieceType {
		return m.from.String() + m.to.String()
	}
	return m.from.String() + m.to.String() + string(pieceLetters[m.promotion])
}

func squareNamed(name string) chess.Square {
	return chess.NewSquare(int(name[0]-'a'), int(name[1]-'1'))
}

func setOf(names []string) (set chess.Bitboard) {
	for _, name := range names {
		set |= squareNamed(name).Bitboard()
	}
	return set
}

func namesOf(set chess.Bitboard) (names []string) {
	for ; set != 0; set = set.Rest() {
		names = append(names, set.First().String())
	}
	return names
}

// readBoard reads the first field of a FEN that is known to be good.
func readBoard(placement string) (b board) {
	for row, text := range strings.Split(placement, "/") {
		file := 0
		for _, c := range text {
			kind := strings.Index(pieceLetters, strings.ToLower(string(c)))
			if kind < 0 {
				file += int(c - '0')
				continue
			}
			color := chess.White
			if c >= 'a' {
				color = chess.Black
			}
			b[chess.NewSquare(file, lastRank-row)] = chess.NewPiece(color, chess.PieceType(kind))
			file++
		}
	}
	return b
}

func boardOf(p *chess.Position) (b board) {
	for s := range chess.NoSquare {
		b[s] = p.PieceAt(s)
	}
	return b
}

// fen has White to move, whoever moved last.
func (b *board) fen() string {
	var text strings.Builder
	for rank := lastRank; rank >= 0; rank-- {
		for file := range 8 {
			text.WriteString(b[chess.NewSquare(file, rank)].String())
		}
		text.WriteByte('/')
	}
	placement := strings.TrimSuffix(text.String(), "/")
	for empty := 8; empty > 0; empty-- {
		placement = strings.ReplaceAll(placement, strings.Repeat("-", empty), strconv.Itoa(empty))
	}
	return placement + " w - - 0 1"
}

func (b *board) men(c chess.Color) (set chess.Bitboard) {
	for s, piece := range b {
		if piece != chess.NoPiece && piece.Color() == c {
			set |= chess.Square(s).Bitboard()
		}
	}
	return set
}

func attacks(piece chess.Piece, from chess.Square, occupied chess.Bitboard) chess.Bitboard {
	switch piece.Type() {
	case chess.Pawn:
		return chess.PawnAttacks(piece.Color(), from)
	case chess.Knight:
		return chess.KnightAttacks(from)
	case chess.Bishop:
		return chess.BishopAttacks(from, occupied)
	case chess.Rook:
		return chess.RookAttacks(from, occupied)
	case chess.Queen:
		return chess.BishopAttacks(from, occupied) | chess.RookAttacks(from, occupied)
	default:
		return chess.KingAttacks(from)
	}
}

// attacksOn returns each way in which side c could capture on a square.
func (b *board) attacksOn(target chess.Square, c chess.Color) (captures []move) {
	own := b.men(c)
	occupied := own | b.men(c.Other())
	for ; own != 0; own = own.Rest() {
		if from := own.First(); attacks(b[from], from, occupied).Has(target) {
			captures = append(captures, move{from: from, to: target})
		}
	}
	return captures
}

// moves returns White's, but for those of the men on fixed.
func (b *board) moves(fixed chess.Bitboard) (moves []move) {
	white, black := b.men(chess.White), b.men(chess.Black)
	for movers := white &^ fixed; movers != 0; movers = movers.Rest() {
		from := movers.First()
		targets, isPawn := attacks(b[from], from, white|black)&^white, b[from].Type() == chess.Pawn
		if isPawn {
			pushes := from.Bitboard().Forward(chess.White) &^ (white | black)
			if from.Rank() == 1 {
				pushes |= pushes.Forward(chess.White) &^ (white | black)
			}
			targets = targets&black | pushes
		}
		for ; targets != 0; targets = targets.Rest() {
			to := targets.First()
			if !isPawn || to.Rank() != lastRank {
				moves = append(moves, move{from: from, to: to})
				continue
			}
			for kind := chess.Queen; kind >= chess.Knight; kind-- {
				moves = append(moves, move{from, to, kind})
			}
		}
	}
	return moves
}

func (b *board) after(m move) board {
	next := *b
	next[m.from], next[m.to] = chess.NoPiece, b[m.from]
	if m.promotion != chess.NoPieceType {
		next[m.to] = chess.NewPiece(chess.White, m.promotion)
	}
	return next
}

// threats returns the captures by which Black wins something: those of a man who has no guard, or
// who is worth more than his taker. The greatest victim comes first.
func (b *board) threats() (captures []move) {
	if b.men(chess.Black) == 0 {
		return nil
	}
	for white := b.men(chess.White); white != 0; white = white.Rest() {
		for _, m := range b.attacksOn(white.First(), chess.Black) {
			next := b.after(m)
			if b.worthOn(m.to) > b.worthOn(m.from) || len(next.attacksOn(m.to, chess.White)) == 0 {
				captures = append(captures, m)
			}
		}
	}
	slices.SortStableFunc(captures, func(x, y move) int { return b.worthOn(y.to) - b.worthOn(x.to) })
	return captures
}

func (b *board) worthOn(s chess.Square) int { return worth[b[s].Type()] }

// frame shows m being made.
func (b *board) frame(m move) Frame {
	next := b.after(m)
	return Frame{FEN: next.fen(), Move: m.uci(), Piece: b[m.from].Type().String(), Takes: kindName(b[m.to].Type())}
}

func kindName(kind chess.PieceType) string {
	if kind == chess.NoPieceType {
		return ""
	}
	return kind.String()
}

func ucis(moves []move) (all []string) {
	for _, m := range moves {
		all = append(all, m.uci())
	}
	return all
}
