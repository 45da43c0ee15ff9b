package chess

// SAN returns the legal move m in standard algebraic notation, such as "Nbd7", "exd8=Q+" or "O-O".
// NullMove is "--".
func (p *Position) SAN(m Move) string {
	var buf [8]byte
	return string(p.AppendSAN(buf[:0], m))
}

// AppendSAN appends what SAN returns to dst.
func (p *Position) AppendSAN(dst []byte, m Move) []byte {
	from, to := m.From(), m.To()
	switch {
	case m == NullMove || m == NoMove:
		return append(dst, "--"...)
	case m.IsCastling() && to > from:
		dst = append(dst, "O-O"...)
	case m.IsCastling():
		dst = append(dst, "O-O-O"...)
	default:
		t, captures := p.board[from].Type(), p.Captured(m) != NoPieceType
		if t != Pawn {
			dst = p.appendDisambiguation(append(dst, pieceLetters[t]), m)
		} else if captures {
			dst = append(dst, from.fileLetter())
		}
		if captures {
			dst = append(dst, 'x')
		}
		dst = to.appendName(dst)
		if m.Promotion() != NoPieceType {
			dst = append(dst, '=', pieceLetters[m.Promotion()])
		}
	}

	next := *p
	next.Apply(m)
	switch {
	case !next.InCheck():
		return dst
	case next.hasLegalMove():
		return append(dst, '+')
	}
	return append(dst, '#')
}

// appendDisambiguation tells the moving piece from others of its kind that could legally go to the
// same square: by file if that is enough, else by rank, else by both.
func (p *Position) appendDisambiguation(dst []byte, m Move) []byte {
	from := m.From()
	var rivals Bitboard
	for b := p.origins(p.board[from].Type(), m.To()) &^ from.Bitboard(); b != 0; b = b.Rest() {
		if p.IsLegal(newMove(b.First(), m.To())) {
			rivals |= b & -b
		}
	}
	switch {
	case rivals == 0:
		return dst
	case rivals&(fileA<<from.File()) == 0:
		return append(dst, from.fileLetter())
	case rivals&(rank1<<(8*from.Rank())) == 0:
		return append(dst, from.rankDigit())
	}
	return from.appendName(dst)
}
