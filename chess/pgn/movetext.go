package pgn

import (
	"errors"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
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
}

// readLine reads moves up to the token that ends them, which it gives back. If there are no moves,
// it returns the comments that stood in their place.
func (r *Reader) readLine(start chess.Position) (moves []Move, comments []string, err error) {
	l := line{moves: r.lines[r.depth][:0], after: start}
	for {
		t, err := r.nextInGame(false)
		if err != nil {
			return nil, nil, err
		}
		if r.endsLine(&l, &t) {
			r.giveBack(t)
			break
		}
		if err := r.addToLine(&l, t); err != nil {
			return nil, nil, err
		}
	}
	if len(l.moves) == 0 {
		return nil, l.coming.Before, nil
	}
	last := &l.moves[len(l.moves)-1]
	last.Comments = append(last.Comments, l.coming.Before...)
	moves = slices.Clone(l.moves)
	clear(l.moves)
	r.lines[r.depth] = l.moves
	return moves, nil, nil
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
		if t.text == "0-0" && r.depth == 0 && r.game.Tag("Result") == "0-0" {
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
		if err := l.addWord(t.text); err != nil {
			return r.fail(t, err)
		}
	case commentToken:
		if len(l.moves) == 0 || l.detached {
			l.coming.Before = appendComment(l.coming.Before, t.text)
		} else {
			last := &l.moves[len(l.moves)-1]
			last.Comments = appendComment(last.Comments, t.text)
		}
	case numberToken:
		l.detached = true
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

func (l *line) addWord(word string) error {
	text, symbols := splitWord(word)
	if text != "" {
		m, err := ParseMove(&l.after, text)
		if err != nil {
			return withoutText(err)
		}
		l.coming.Move = m
		l.moves = append(l.moves, l.coming)
		l.before, l.coming, l.detached = l.after, Move{}, false
		l.after.Apply(m)
	}
	if symbols == "" {
		return nil
	}
	annotated := &l.coming // As in "($142 5. Nf3": better is 5. Nf3.
	if len(l.moves) > 0 {
		annotated = &l.moves[len(l.moves)-1]
	}
	var err error
	annotated.NAGs, err = appendNAGs(annotated.NAGs, symbols)
	return err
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
	moves, comments, err := r.readLine(l.before)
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
