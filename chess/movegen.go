package chess

// MaxMoves is room enough for the legal moves of any Position, even one with fifteen queens a side.
const MaxMoves = 15*27 + 8 + 2

// LegalMoves returns the legal moves in a new slice, in no promised order.
func (p *Position) LegalMoves() []Move {
	var buf [MaxMoves]Move
	return append([]Move(nil), p.AppendLegalMoves(buf[:0])...)
}

// AppendLegalMoves appends the legal moves to dst. It allocates nothing if dst has room for them.
func (p *Position) AppendLegalMoves(dst []Move) []Move { return p.generate(dst, true, true) }

// AppendNoisyMoves appends the legal moves that capture or promote.
func (p *Position) AppendNoisyMoves(dst []Move) []Move { return p.generate(dst, true, false) }

// AppendQuietMoves appends the legal moves that neither capture nor promote.
func (p *Position) AppendQuietMoves(dst []Move) []Move { return p.generate(dst, false, true) }

// generate makes only legal moves: a check narrows the squares that the men may go to, and a pin
// keeps a man on the line through its king.
func (p *Position) generate(dst []Move, noisy, quiet bool) []Move {
	ours, theirs := p.ByColor(p.turn), p.ByColor(p.turn.Other())
	occupied, king := ours|theirs, p.King(p.turn)&63
	var targets Bitboard
	if noisy {
		targets = theirs
	}
	if quiet {
		targets |= ^occupied
	}

	for b := KingAttacks(king) & targets; b != 0; b = b.Rest() {
		// The king is lifted, or it would shield the squares behind it.
		if to := b.First(); !p.attacked(to, theirs, occupied^king.Bitboard()) {
			dst = append(dst, newMove(king, to))
		}
	}
	if quiet && p.checkers == 0 && p.castling&ours != 0 {
		dst = p.appendCastling(dst, king)
	}
	allowed := p.answersToCheck(king)
	targets &= allowed

	pawns := ours & p.byType[Pawn]
	dst = p.appendPawnMoves(dst, pawns&^p.pinned, allowed, noisy, quiet)
	for b := pawns & p.pinned; b != 0; b = b.Rest() {
		dst = p.appendPawnMoves(dst, b&-b, allowed&line[king][b.First()&63], noisy, quiet)
	}
	if noisy && p.enPassant != NoSquare {
		for b := p.enPassantCapturers(p.enPassant); b != 0; b = b.Rest() {
			dst = append(dst, newMove(b.First(), p.enPassant)|enPassantFlag)
		}
	}

	for b := ours & p.byType[Knight] &^ p.pinned; b != 0; b = b.Rest() {
		from := b.First()
		dst = appendMoves(dst, from, KnightAttacks(from)&targets)
	}
	for b := ours & p.diagonalSliders(); b != 0; b = b.Rest() {
		from := b.First()
		dst = appendMoves(dst, from, BishopAttacks(from, occupied)&targets&p.pinLine(king, from))
	}
	for b := ours & p.straightSliders(); b != 0; b = b.Rest() {
		from := b.First()
		dst = appendMoves(dst, from, RookAttacks(from, occupied)&targets&p.pinLine(king, from))
	}
	return dst
}

// answersToCheck returns the squares on which a man other than the king leaves no check standing.
func (p *Position) answersToCheck(king Square) Bitboard {
	switch {
	case p.checkers == 0:
		return allSquares
	case p.checkers.Rest() == 0:
		return p.checkers | between[king&63][p.checkers.First()&63]
	}
	return 0
}

// pinLine returns the squares to which the man on from may go without exposing its king.
func (p *Position) pinLine(king, from Square) Bitboard {
	if p.pinned.Has(from) {
		return line[king&63][from&63]
	}
	return allSquares
}

func appendMoves(dst []Move, from Square, targets Bitboard) []Move {
	for ; targets != 0; targets = targets.Rest() {
		dst = append(dst, newMove(from, targets.First()))
	}
	return dst
}

// appendPawnMoves moves a whole set of pawns at once, to allowed squares and not en passant.
func (p *Position) appendPawnMoves(dst []Move, pawns, allowed Bitboard, noisy, quiet bool) []Move {
	const lastRanks = rank1 | rank8
	us, empty := p.turn, ^p.Occupied()
	up := Square(8 - 16*us) // Wraps round for Black, as does the subtraction that uses it.
	ahead := pawns.Forward(us)
	steps := ahead & empty
	if quiet {
		dst = appendSteps(dst, steps&allowed&^lastRanks, up)
		dst = appendSteps(dst, (steps&relativeRank(us, 2)).Forward(us)&empty&allowed, 2*up)
	}
	if noisy {
		victims := p.ByColor(us.Other()) & allowed
		west, east := (ahead&^fileA)>>1&victims, (ahead&^fileH)<<1&victims
		dst = appendSteps(dst, west&^lastRanks, up-1)
		dst = appendSteps(dst, east&^lastRanks, up+1)
		if ahead&lastRanks != 0 {
			dst = appendPromotions(dst, steps&allowed&lastRanks, up)
			dst = appendPromotions(dst, west&lastRanks, up-1)
			dst = appendPromotions(dst, east&lastRanks, up+1)
		}
	}
	return dst
}

func appendSteps(dst []Move, targets Bitboard, stride Square) []Move {
	for ; targets != 0; targets = targets.Rest() {
		to := targets.First()
		dst = append(dst, newMove(to-stride, to))
	}
	return dst
}

func appendPromotions(dst []Move, targets Bitboard, stride Square) []Move {
	for ; targets != 0; targets = targets.Rest() {
		m := newMove(targets.First()-stride, targets.First())
		dst = append(dst, m.promoting(Queen), m.promoting(Knight), m.promoting(Rook), m.promoting(Bishop))
	}
	return dst
}

// IsLegal reports whether m is among the legal moves, without listing them. Any value is safe to ask about.
func (p *Position) IsLegal(m Move) bool {
	us, from, to := p.turn, m.From(), m.To()
	if !p.ByColor(us).Has(from) {
		return false
	}
	if m.IsCastling() {
		return m == p.castlingMove(to > from)
	}
	if m.IsEnPassant() {
		return to == p.enPassant && p.enPassantCapturers(to).Has(from)
	}
	t := p.board[from].Type()
	if t == Pawn && (rank1 | rank8).Has(to) {
		if m.Promotion() < Knight || m.Promotion() > Queen {
			return false
		}
	} else if m&flagMask != 0 {
		return false
	}
	if !p.origins(t, to).Has(from) {
		return false
	}
	if t == King {
		return !p.attacked(to, p.ByColor(us.Other()), p.Occupied()^from.Bitboard())
	}
	king := p.King(us)
	return (p.answersToCheck(king) & p.pinLine(king, from)).Has(to)
}

// origins returns the men of kind t of the side to move that could go to a square if checks and
// pins did not count. It leaves out castling and en passant.
func (p *Position) origins(t PieceType, to Square) Bitboard {
	us, occupied := p.turn, p.Occupied()
	if p.ByColor(us).Has(to) {
		return 0
	}
	var from Bitboard
	switch t {
	case Pawn:
		if occupied.Has(to) {
			from = PawnAttacks(us.Other(), to)
		} else {
			from = to.Bitboard().Forward(us.Other())
			from |= (from & relativeRank(us, 2) &^ occupied).Forward(us.Other())
		}
	case Knight:
		from = KnightAttacks(to)
	case Bishop:
		from = BishopAttacks(to, occupied)
	case Rook:
		from = RookAttacks(to, occupied)
	case Queen:
		from = BishopAttacks(to, occupied) | RookAttacks(to, occupied)
	default:
		from = KingAttacks(to)
	}
	return from & p.Pieces(us, t)
}

// Perft counts the sequences of legal moves that are depth plies long. The counts of many positions
// are published, which makes it the usual test of a move generator.
func (p *Position) Perft(depth int) int64 {
	if depth <= 0 {
		return 1
	}
	frames := make([]perftFrame, depth)
	frames[0].pos = *p
	return perft(frames)
}

// perftFrame is the memory of one ply. A local Position would escape to the heap in the recursion.
type perftFrame struct {
	pos   Position
	moves [MaxMoves]Move
}

func perft(frames []perftFrame) (count int64) {
	f := &frames[0]
	moves := f.pos.AppendLegalMoves(f.moves[:0])
	if len(frames) == 1 {
		return int64(len(moves))
	}
	for _, m := range moves {
		frames[1].pos = f.pos
		frames[1].pos.Apply(m)
		count += perft(frames[1:])
	}
	return count
}
