// Package illegal says why a move cannot be made, for someone who is learning the rules.
package illegal

import (
	"regexp"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// Explanation is a sentence, and what to draw on the board beside it.
type Explanation struct {
	Key     string         `json:"key"` // with Args, as in a refusal
	Args    map[string]any `json:"args,omitempty"`
	Message string         `json:"message"` // the sentence in English
	// Attacks are the threats that forbid the move, each as two squares: "b4e1".
	Attacks []string `json:"attacks,omitempty"`
	// Obstacle is the square of a piece that is in the way.
	Obstacle string `json:"obstacle,omitempty"`
}

func because(why *words.Phrase) *Explanation {
	return &Explanation{Key: why.Key, Args: why.Args, Message: why.Text}
}

func (e *Explanation) attacked(target chess.Square, by chess.Bitboard) *Explanation {
	for ; by != 0; by = by.Rest() {
		e.Attacks = append(e.Attacks, by.First().String()+target.String())
	}
	return e
}

func (e *Explanation) at(obstacle chess.Square) *Explanation {
	e.Obstacle = obstacle.String()
	return e
}

var (
	castlingText = regexp.MustCompile(`^[Oo0]-?[Oo0](-?[Oo0])?[+#]?$`)
	moveText     = regexp.MustCompile(`^([KQRBNkqrn]?)([a-h]?)([1-8]?)[x-]?([a-h])([1-8])=?[QRBNqrbn]?[+#]?$`)
)

// Explain takes a move in UCI or SAN. It returns nil if the move is legal, cannot be read, or fits
// no piece of the side to move. Castling may be written in the way of either variant.
func Explain(p *chess.Position, text string) *Explanation {
	if long := castlingText.FindStringSubmatch(text); long != nil {
		return explainCastling(p, long[1] == "")
	}
	parts := moveText.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	to := chess.NewSquare(int(parts[4][0]-'a'), int(parts[5][0]-'1'))

	// Of several pieces that fit, the one that could have gone there but for its king says most.
	var best *Explanation
	for movers := moversFor(p, parts[1], parts[2], parts[3], to); movers != 0; movers = movers.Rest() {
		why := explainMove(p, movers.First(), to)
		if why == nil {
			return nil
		}
		if best == nil || why.detail() > best.detail() {
			best = why
		}
	}
	return best
}

func (e *Explanation) detail() int { return len(e.Obstacle)/len("a1") + 2*len(e.Attacks) }

// moversFor returns the pieces that a move's letter, file and rank may mean. Each may be empty.
func moversFor(p *chess.Position, letter, file, rank string, to chess.Square) (movers chess.Bitboard) {
	isSquare := file != "" && rank != ""
	if letter == "" && !isSquare {
		letter = "p"
		if file == "" {
			file = to.String()[:1]
		}
	}
	for own := p.ByColor(p.Turn()) &^ to.Bitboard(); own != 0; own = own.Rest() {
		from := own.First()
		name := from.String()
		if strings.HasPrefix(name, file) && strings.HasSuffix(name, rank) && (letter == "" || strings.EqualFold(letter, p.PieceAt(from).String())) {
			movers |= from.Bitboard()
		}
	}
	return movers
}

func explainMove(p *chess.Position, from, to chess.Square) *Explanation {
	if meansCastling(p, from, to) {
		return explainCastling(p, to > from)
	}
	if why := explainPath(p, from, to); why != nil {
		return why
	}
	return explainDanger(p, from, to)
}

// explainDanger is for a move that its piece can make, unless it leaves the king under attack.
func explainDanger(p *chess.Position, from, to chess.Square) *Explanation {
	king, taken := p.King(p.Turn()), to
	if isEnPassant(p, from, to) {
		taken = chess.NewSquare(to.File(), from.Rank())
	}
	exposed := king
	if from == king {
		exposed = to
	}
	occupied := p.Occupied()&^from.Bitboard()&^taken.Bitboard() | to.Bitboard()
	attackers := threats(p, exposed, occupied) &^ taken.Bitboard()
	if attackers == 0 {
		return nil
	}

	checkers := attackers & threats(p, king, p.Occupied())
	switch {
	case from == king:
		return because(words.New("illegal.intoCheck", "the %s would attack your king there",
			words.Arg("attacker", typeAt(p, attackers.First())))).attacked(to, attackers)
	case checkers != 0:
		return because(words.New("illegal.inCheck", "your king is in check from the %s, and this move does not stop it",
			words.Arg("attacker", typeAt(p, checkers.First())))).attacked(king, attackers)
	default:
		return because(words.New("illegal.pinned", "your %s is pinned: moving it would let the %s attack your king",
			words.Arg("piece", typeAt(p, from)), words.Arg("attacker", typeAt(p, attackers.First())))).attacked(king, attackers)
	}
}

// threats returns the opponent's pieces that would attack a square, if those squares were occupied.
func threats(p *chess.Position, target chess.Square, occupied chess.Bitboard) chess.Bitboard {
	return p.Attackers(target, occupied) & p.ByColor(p.Turn().Other())
}

func typeAt(p *chess.Position, s chess.Square) chess.PieceType { return p.PieceAt(s).Type() }
