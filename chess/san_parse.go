package chess

import (
	"strings"
	"unicode/utf8"
)

// ParseSAN returns the legal move that text names in algebraic notation. It reads what people type
// and programs write, as long as only one move fits:
//
//   - castling with zeros or small letters: 0-0, o-o-o, OO
//   - promotions as e8=Q, e8Q, e8(Q) or e8/Q
//   - figurines, and letters in either case: ♘f3, nf3, E4
//   - more than is needed, or coordinates alone: Ngf3, Ng1-f3, Pe4, g1f3
//   - a pawn's capture by its files alone: ef, exf, gh=Q
//   - castling as the king's taking its own rook: e1h1
//   - with or without the marks x, +, #, !, ? and e.p., which are not checked
//
// A small b is the b-file whenever a pawn there could make the move, and otherwise a bishop. In a
// move that is all capitals, B is whichever of the two is legal, and ambiguous if both are.
// ParseSAN allocates only to report an error.
func (p *Position) ParseSAN(text string) (Move, error) {
	var buf [len("Ng1f3Q")]byte
	letters, capture := essentials(buf[:0], text)
	m, err := p.readSAN(letters, capture)
	if err != nil {
		return NoMove, moveError(err, text)
	}
	return m, nil
}

// essentials appends to dst the letters and digits that identify a move, and reports whether it was
// marked as a capture. It returns nothing if they do not fit in dst or text holds anything strange.
func essentials(dst []byte, text string) (letters []byte, capture bool) {
	for _, r := range trimSuffixes(text) {
		switch {
		case r == 'x' || r == 'X' || r == ':' || r == '×':
			capture = true
		case isDash(r) || r == '=' || r == '(' || r == ')' || r == '/' || r == ' ' || r == '\ufe0e' || r == '\ufe0f':
		case len(dst) == cap(dst):
			return nil, false
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		case '♔' <= r && r <= '♟':
			dst = append(dst, "KQRBNP"[(r-'♔')%6])
		default:
			return nil, false
		}
	}
	return dst, capture
}

func trimSuffixes(text string) string {
	for text != "" {
		switch last := text[len(text)-1]; {
		case last == '+' || last == '#' || last == '!' || last == '?' || last <= ' ':
			text = text[:len(text)-1]
		case last == '.' && strings.HasSuffix(text, "p."):
			text = strings.TrimSuffix(text, ".")
		case last == 'p' && strings.HasSuffix(text, "e.p"):
			text = strings.TrimSuffix(text, "e.p")
		case last == 'p' && strings.HasSuffix(text, "ep"):
			text = strings.TrimSuffix(text, "ep")
		default:
			return text
		}
	}
	return text
}

// readSAN reads a move's essentials: [piece] [file] [rank] square [promotion], or castling.
func (p *Position) readSAN(s []byte, capture bool) (Move, error) {
	if len(s) < 2 {
		return NoMove, ErrIllegalMove
	}
	if isCastlingText(s) {
		if m := p.castlingMove(len(s) == 2); m != NoMove && !capture {
			return m, nil
		}
		return NoMove, ErrIllegalMove
	}

	if len(s) <= len("ghQ") && isFile(s[0]) && isFile(s[1]) && !isRank(s[len(s)-1]) {
		return p.readShortCapture(s)
	}

	want := pattern{from: allSquares}
	if want.promotion = typeFromLetter(s[len(s)-1]); want.promotion != NoPieceType {
		s = s[:len(s)-1]
	}
	n := len(s) - 2
	if n < 0 || !isFile(lower(s[n])) || !isRank(s[n+1]) {
		return NoMove, ErrIllegalMove
	}
	want.to = NewSquare(int(lower(s[n])-'a'), int(s[n+1]-'1'))
	origin, allCapitals := s[:n], s[n] != lower(s[n])

	if n == 1 && origin[0] == 'B' && allCapitals {
		pawn, bishop := want, want
		pawn.piece, pawn.from, bishop.piece = Pawn, (fileA<<1)&PawnAttacks(p.turn.Other(), want.to), Bishop
		return p.findOneOf(pawn, bishop)
	}
	if n > 0 && p.namesPiece(origin, want.to, capture, allCapitals) {
		want.piece, origin = typeFromLetter(origin[0]), origin[1:]
	}
	hasFile := len(origin) > 0 && isFile(lower(origin[0]))
	if hasFile {
		want.from, origin = fileA<<(lower(origin[0])-'a'), origin[1:]
	}
	hasRank := len(origin) > 0 && isRank(origin[0])
	if hasRank {
		want.from, origin = want.from&(rank1<<(8*(origin[0]-'1'))), origin[1:]
	}
	if len(origin) > 0 || want.piece == NoPieceType && hasRank && !hasFile {
		return NoMove, ErrIllegalMove
	}

	if want.piece == NoPieceType && !hasRank {
		want.piece = Pawn
	}
	if want.piece == Pawn {
		// For a pawn, advancing and capturing are different moves, and the text must mean the right one.
		switch file := fileA << want.to.File(); {
		case capture:
			want.from &^= file
		case !hasFile:
			want.from &= file
		}
	}
	return p.find(want)
}

// readShortCapture reads two files, and perhaps a promotion.
func (p *Position) readShortCapture(s []byte) (Move, error) {
	promotion := NoPieceType
	if len(s) > 2 {
		promotion = typeFromLetter(s[2])
	}
	if s[0] == s[1] || len(s) > 2 && promotion == NoPieceType {
		return NoMove, ErrIllegalMove
	}
	var byRank [8]pattern
	for rank := range byRank {
		byRank[rank] = pattern{Pawn, fileA << (s[0] - 'a'), NewSquare(int(s[1]-'a'), rank), promotion}
	}
	return p.findOneOf(byRank[:]...)
}

func isCastlingText(s []byte) bool {
	for _, c := range s {
		if c != '0' && lower(c) != 'o' {
			return false
		}
	}
	return len(s) <= 3
}

// namesPiece reports whether what precedes the destination starts with a piece's letter. The hard
// case is b, which is also a file.
func (p *Position) namesPiece(origin []byte, to Square, capture, allCapitals bool) bool {
	if caseIsNoGuide := origin[0] == 'b' || origin[0] == 'B' && allCapitals; !caseIsNoGuide {
		return typeFromLetter(origin[0]) != NoPieceType
	}
	if len(origin) > 1 {
		return !isRank(origin[1])
	}
	pawn := p.Pieces(p.turn, Pawn) & PawnAttacks(p.turn.Other(), to) & (fileA << 1)
	return pawn == 0 || !capture && p.candidates(Pawn, to)&pawn == 0
}

// pattern is what a written move says about itself.
type pattern struct {
	piece     PieceType // NoPieceType if from is one square, and whatever stands there is meant.
	from      Bitboard
	to        Square
	promotion PieceType
}

// findOneOf returns the only legal move that fits any of the readings of a text.
func (p *Position) findOneOf(readings ...pattern) (Move, error) {
	found, foundErr, fits := NoMove, ErrIllegalMove, 0
	for _, want := range readings {
		if m, err := p.find(want); err != ErrIllegalMove { //nolint:errorlint // The errors that wrap it mean that a move fits.
			found, foundErr, fits = m, err, fits+1
		}
	}
	if fits > 1 {
		return NoMove, ErrAmbiguousMove
	}
	return found, foundErr
}

// find returns the only legal move that fits want.
func (p *Position) find(want pattern) (Move, error) {
	if want.piece == NoPieceType {
		want.piece = p.PieceAt(want.from.First()).Type()
		if want.piece == King && want.promotion == NoPieceType {
			m := p.castlingMove(want.to > want.from.First())
			if m != NoMove && want.from.Has(m.From()) && (m.writtenTo(p.variant) == want.to || m.To() == want.to) {
				return m, nil
			}
		}
	}
	unnamedPromotion := want.piece == Pawn && (rank1 | rank8).Has(want.to) && want.promotion == NoPieceType
	if unnamedPromotion {
		want.promotion = Queen // To tell an incomplete move from an impossible one.
	}

	found := NoMove
	for b := p.candidates(want.piece, want.to) & want.from; b != 0; b = b.Rest() {
		m := newMove(b.First(), want.to).promoting(want.promotion)
		if want.piece == Pawn && want.to == p.enPassant {
			m |= enPassantFlag
		}
		if m.Promotion() != want.promotion || !p.IsLegal(m) {
			continue
		}
		if found != NoMove {
			return NoMove, ErrAmbiguousMove
		}
		found = m
	}
	switch {
	case found == NoMove:
		return NoMove, ErrIllegalMove
	case unnamedPromotion:
		return NoMove, ErrNeedsPromotion
	}
	return found, nil
}

// candidates is origins with the pawns that stand ready to capture en passant.
func (p *Position) candidates(t PieceType, to Square) Bitboard {
	if t == Pawn && to == p.enPassant {
		return PawnAttacks(p.turn.Other(), to) & p.Pieces(p.turn, Pawn)
	}
	return p.origins(t, to)
}

// typeFromLetter returns the kind of piece that a letter of either case names, or NoPieceType.
func typeFromLetter(letter byte) PieceType { return typesByLetter[lower(letter)] }

var typesByLetter = [256]PieceType{'p': Pawn, 'n': Knight, 'b': Bishop, 'r': Rook, 'q': Queen, 'k': King}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
