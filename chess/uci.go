package chess

// UCI returns the move in coordinates, such as "e2e4" or "e7e8q". Castling is the king's two-square
// move in standard chess, and king-takes-rook in Chess960. NullMove and NoMove are "0000".
func (p *Position) UCI(m Move) string {
	if m != NoMove && m != NullMove && m.Promotion() == NoPieceType {
		at := 4 * (64*int(m.From()) + int(m.writtenTo(p.variant)))
		return squarePairs[at : at+4]
	}
	var buf [5]byte
	return string(m.appendUCI(buf[:0], p.variant))
}

// squarePairs is "a1a1a1b1…h8h8". Most moves' names are parts of it, and so allocate nothing.
var squarePairs = func() string {
	var pairs []byte
	for from := range Square(64) {
		for to := range Square(64) {
			pairs = to.appendName(from.appendName(pairs))
		}
	}
	return string(pairs)
}()

func (m Move) appendUCI(dst []byte, v Variant) []byte {
	if m == NoMove || m == NullMove {
		return append(dst, "0000"...)
	}
	dst = m.writtenTo(v).appendName(m.From().appendName(dst))
	if t := m.Promotion(); t != NoPieceType {
		dst = append(dst, pieceLetters[NewPiece(Black, t)])
	}
	return dst
}

// writtenTo returns the destination that coordinate notation gives the move.
func (m Move) writtenTo(v Variant) Square {
	if m.IsCastling() && v == Standard {
		kingTo, _ := castlingTargets(m.From(), m.To())
		return kingTo
	}
	return m.To()
}

// ParseUCI returns the legal move that text names, as UCI writes it. Castling may be written
// king-takes-rook in both variants.
func (p *Position) ParseUCI(text string) (Move, error) {
	if !looksLikeUCI(text) {
		return NoMove, moveError(ErrIllegalMove, text)
	}
	want := pattern{from: parseSquare(text[:2]).Bitboard(), to: parseSquare(text[2:4])}
	if len(text) == 5 {
		want.promotion = typeFromLetter(text[4])
	}
	m, err := p.find(want)
	if err != nil {
		return NoMove, moveError(err, text)
	}
	return m, nil
}

func looksLikeUCI(text string) bool {
	return (len(text) == 4 || len(text) == 5 && typeFromLetter(text[4]) != NoPieceType) &&
		parseSquare(text[:2]) != NoSquare && parseSquare(text[2:4]) != NoSquare
}
