package pgn

import (
	"errors"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/letters"
	"github.com/chessroom/chessroom/internal/words"
)

var (
	errTooDeep       = words.New("pgn.tooDeep", "variations are nested more than %d deep", words.Arg("max", MaxNesting))
	errOpenVariation = words.Error("pgn.openVariation", "the variation is never closed")
	errNoVariation   = words.Error("pgn.noVariation", "no variation is open")
	errNoMove        = words.Error("pgn.noMove", "there is no move for this to belong to")
	errRenumbered    = words.Error("pgn.renumbered", "the moves are numbered from 1 again")
	errNoBeginning   = words.Error("pgn.noBeginning", "the game's first moves, or its FEN tag, are missing")
)

// line is a main line or a variation as it is being read.
type line struct {
	moves         []Move
	before, after chess.Position // the last move
	// coming holds what has been written ahead of the next move.
	coming Move
	// detached is set once a number or a variation stands between the last move and what follows.
	detached bool
	// number stands ahead of the next move, and counted ahead of the last move that had one.
	number, counted moveNumber
	// mayBeResult is set if the last move is a 0-0 that is also what the Result tag says.
	mayBeResult bool
}

// readLine reads moves up to the token that ends them, which it gives back. If there are no moves,
// it returns the comments that stood in their place. With an error, it returns the moves before that.
func (r *Reader) readLine(start chess.Position, counted moveNumber) (moves []Move, comments []string, err error) {
	spare := &r.lines[r.depth]
	l := line{moves: (*spare)[:0], after: start, counted: counted}
	for {
		t, err := r.nextInGame(false)
		if err != nil {
			return handOver(l.moves, spare), nil, err
		}
		if r.endsLine(&l, &t) {
			r.giveBack(t)
			if l.mayBeResult && t.kind != resultToken {
				l.dropLastMove()
			}
			break
		}
		if err := r.addToLine(&l, t); err != nil {
			return handOver(l.moves, spare), nil, err
		}
	}
	if len(l.moves) == 0 {
		return nil, l.coming.Before, nil
	}
	last := &l.moves[len(l.moves)-1]
	last.Comments = append(last.Comments, l.coming.Before...)
	return handOver(l.moves, spare), nil, nil
}

// longLine is more moves than any real game has.
const longLine = 1024

// roomForMove lets a long main line grow in a few large steps. The small steps of append would leave
// four times its size as garbage. A game has only one, so the slack does not add up.
func roomForMove(mainLine []Move) []Move {
	const growth, mostMoves = 8, MaxGameBytes / len("e4 ")
	if n := len(mainLine); n >= longLine && n == cap(mainLine) && n < mostMoves {
		return append(make([]Move, 0, min(growth*n, mostMoves)), mainLine...)
	}
	return mainLine
}

// handOver returns the moves of a line for the caller to keep. Their buffer becomes the spare for the
// next line, unless it is so long that a copy would cost more than it saves.
func handOver(buffer []Move, spare *[]Move) []Move {
	if len(buffer) >= longLine {
		*spare = nil
		return buffer
	}
	moves := slices.Clone(buffer)
	clear(buffer)
	*spare = buffer
	return moves
}

// dropLastMove keeps the move's comments.
func (l *line) dropLastMove() {
	last := l.moves[len(l.moves)-1]
	l.moves, l.coming.Before = l.moves[:len(l.moves)-1], slices.Concat(last.Before, last.Comments, l.coming.Before)
}

func (r *Reader) endsLine(l *line, t *token) bool {
	switch t.kind {
	case endToken, tagToken:
		return true
	case closeToken:
		return r.depth > 0
	case resultToken: // Annotators end variations with results too.
		return r.depth == 0
	case numberToken: // Games with neither tags nor results, one under the other.
		return t.breaks > 0 && r.startsAgain(l, *t)
	case wordToken:
		if r.depth == 0 && r.game.repeatsForfeit(t.text) {
			if _, err := l.after.ParseSAN(t.text); err != nil { // Not castling, but a double forfeit.
				t.kind, t.text = resultToken, "*"
				return true
			}
		}
	}
	return false
}

func (r *Reader) startsAgain(l *line, number token) bool {
	return number.text == "1." && r.depth == 0 && len(l.moves) >= 2
}

func (r *Reader) addToLine(l *line, t token) error {
	switch t.kind {
	case wordToken:
		return r.addWord(l, t)
	case commentToken:
		if len(l.moves) == 0 || l.detached {
			l.coming.Before = appendComment(l.coming.Before, t.text)
		} else {
			last := &l.moves[len(l.moves)-1]
			last.Comments = appendComment(last.Comments, t.text)
		}
	case numberToken:
		l.detached, r.hasMoves = true, true
		l.addNumber(t)
		if r.startsAgain(l, t) {
			return r.fail(t, errRenumbered)
		}
		if len(l.moves) == 0 && r.depth == 0 && len(r.game.Tags) == 0 && strings.TrimRight(t.text, ".…") != "1" {
			return r.fail(t, errNoBeginning)
		}
	case openToken:
		return r.readVariation(l, t)
	case closeToken:
		return r.fail(t, errNoVariation)
	}
	return nil
}

func (r *Reader) addWord(l *line, t token) error {
	word := t.text
	if r.letters != nil {
		if word = letters.Fold(word); word == "" {
			return nil
		}
	}
	m, symbols, err := r.readWord(&l.after, word)
	if err != nil {
		return r.fail(t, err)
	}
	if m != chess.NoMove {
		if m != chess.NullMove && l.after.PieceAt(m.From()).Type() == chess.Pawn && r.pawns.note(&l.after, &t) {
			return r.fail(r.pawns.suspect, r.lettersError())
		}
		l.mayBeResult = r.depth == 0 && l.number.text == "" && r.game.repeatsForfeit(t.text)
		if err := r.checkNumber(l); err != nil {
			return err
		}
		l.coming.Move = m
		if r.depth == 0 {
			l.moves = roomForMove(l.moves)
		}
		l.moves = append(l.moves, l.coming)
		l.before, l.coming, l.detached, r.hasMoves = l.after, Move{}, false, true
		l.after.Apply(m)
	}
	if symbols == "" {
		return nil
	}
	annotated := &l.coming // As in "($142 5. Nf3": better is 5. Nf3.
	if len(l.moves) > 0 {
		annotated = &l.moves[len(l.moves)-1]
	}
	if annotated.NAGs, err = appendNAGs(annotated.NAGs, symbols); err != nil {
		return r.fail(t, err)
	}
	return nil
}

// withoutText drops the move's text from an error, since an Error has it already.
func withoutText(err error) error {
	for _, cause := range []error{errNullCheck, chess.ErrAmbiguousMove, chess.ErrNeedsPromotion} {
		if errors.Is(err, cause) {
			return cause
		}
	}
	return chess.ErrIllegalMove
}

func (r *Reader) readVariation(l *line, open token) error {
	r.depth++
	switch {
	case len(l.moves) == 0:
		return r.fail(open, errNoMove)
	case r.depth > MaxNesting:
		return r.fail(open, errTooDeep)
	}
	moves, comments, err := r.readLine(l.before, l.counted)
	if err != nil {
		return err
	}
	if t := r.next(false); t.kind != closeToken {
		r.giveBack(t)
		return r.fail(open, errOpenVariation)
	}
	r.depth--

	last := &l.moves[len(l.moves)-1]
	if len(moves) == 0 {
		last.Comments = append(last.Comments, comments...)
		return nil
	}
	last.Variations, l.detached = append(last.Variations, moves), true
	return nil
}
