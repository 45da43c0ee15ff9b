package lessons

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// MaxMoves is the most that one attempt can have.
const MaxMoves = 200

// The refusals of an attempt, beside those of a move that chess has.
var (
	ErrTooLong = words.Error("lesson.tooLong", "that is too many moves for one attempt; start the exercise again")
	ErrOver    = words.Refuse(chess.ErrIllegalMove, words.New("lesson.over", "no move can follow one that solved the exercise, or was wrong"))
)

// Verdict is what came of a move.
type Verdict string

// The first two verdicts let a move stand. Each of the others is a way of being wrong.
const (
	Onward Verdict = "onward"
	Solved Verdict = "solved"

	Taken          Verdict = "taken"       // Black wins a man
	Stuck          Verdict = "stuck"       // the goal is out of reach from here
	LesserPrize    Verdict = "lesserPrize" // there was more to take
	InCheck        Verdict = "inCheck"     // the move is illegal, as are the next two
	CastleAttacked Verdict = "castleAttacked"
	CastleMoved    Verdict = "castleMoved"
	NotCastling    Verdict = "notCastling"
	NotEnPassant   Verdict = "notEnPassant"
	NoCheck        Verdict = "noCheck"
	KingRuns       Verdict = "kingRuns" // from a check that was to be mate
	CheckBlocked   Verdict = "checkBlocked"
	Stalemated     Verdict = "stalemated"
	GaveCheck      Verdict = "gaveCheck" // where stalemate was asked for, as is the next
	StillMoves     Verdict = "stillMoves"
)

func (v Verdict) stands() bool { return v == Onward || v == Solved }

// Frame is a board to show, with the move that led to it, if any.
type Frame struct {
	FEN   string `json:"fen"`
	Move  string `json:"move,omitempty"`
	Piece string `json:"piece,omitempty"` // the kind that moved
	Takes string `json:"takes,omitempty"` // the kind that was captured
	Check bool   `json:"check,omitempty"` // of the side to move
}

// Answer is what the board says to a move.
type Answer struct {
	Verdict Verdict `json:"verdict"`
	// Frames are to be shown in turn: the move and any reply, or else how the exercise begins.
	Frames []Frame `json:"frames"`
	// Attacks are the arrows that explain the last frame, in UCI.
	Attacks []string `json:"attacks,omitempty"`
	// Barred are the squares beside a mated or stalemated king to which he cannot go.
	Barred []string `json:"barred,omitempty"`
}

// Scene is how an attempt stands. A wrong move is answered and then forgotten, so all but the
// Answer is as it was before that move.
type Scene struct {
	Goal   Goal     `json:"goal"`
	Par    int      `json:"par"`   // the most moves that get the full score
	Moves  []string `json:"moves"` // those that stand, in UCI
	Answer Answer   `json:"answer"`
	Board  Frame    `json:"board"`
	Stars  []string `json:"stars,omitempty"` // the squares of those that are left
	Guide  []string `json:"guide,omitempty"`
	// Threats are the attacks from which White has to find safety, where that is the goal.
	Threats []string `json:"threats,omitempty"`
	// Box is the squares among which a lone king is shut in.
	Box []string `json:"box,omitempty"`
	// Offered are the moves that may be tried. Where check or castling is the topic, some are illegal.
	Offered []string `json:"offered,omitempty"`
	Hint    string   `json:"hint,omitempty"`  // the first move of a shortest solution
	Score   int      `json:"score,omitempty"` // from 1 to MaxScore, once it is solved
}

// A table is an exercise in progress, under the rules of a drill or of a real position.
type table interface {
	men() *board
	offered() []move
	// try answers an offered move, and returns the table after it and any reply.
	try(m move) (table, Answer)
	// hint returns the first move of a shortest solution, if there is a solution.
	hint() (m move, found bool)
	// draw adds what only this kind of table has.
	draw(s *Scene)
}

func (e Exercise) begin() (table, []Frame) {
	if e.Drill != "" {
		return newDrill(e)
	}
	return newGame(e)
}

// Play judges the learner's moves, which are in UCI or as people type them. Only the last may be
// wrong. helped says that the learner was shown a move.
func (e Exercise) Play(moves []string, helped bool) (Scene, error) {
	if len(moves) > MaxMoves {
		return Scene{}, ErrTooLong
	}
	now, frames := e.begin()
	s := Scene{Goal: e.Goal, Par: e.par(), Moves: []string{}, Answer: Answer{Verdict: Onward, Frames: frames}}
	s.Board = frames[len(frames)-1]
	for i, text := range moves {
		if s.Answer.Verdict != Onward {
			return Scene{}, ErrOver
		}
		m, err := readMove(now, text)
		if err != nil {
			return Scene{}, err
		}
		var next table
		next, s.Answer = now.try(m)
		// A dead end stays one, so it is enough to look for a way on from the last move.
		if i == len(moves)-1 && s.Answer.Verdict == Onward {
			if hint, found := next.hint(); found {
				s.Hint = hint.uci()
			} else {
				s.Answer.Verdict = Stuck
			}
		}
		if s.Answer.Verdict.stands() {
			now, s.Board, s.Moves = next, s.Answer.Frames[len(s.Answer.Frames)-1], append(s.Moves, m.uci())
		}
	}
	now.draw(&s)
	if s.Answer.Verdict == Solved {
		s.Score = e.score(len(s.Moves), helped)
	} else {
		e.offerMore(&s, now)
	}
	return s, nil
}

// offerMore adds what a learner needs for the next move.
func (e Exercise) offerMore(s *Scene, now table) {
	s.Offered = ucis(now.offered())
	if len(s.Moves) == 0 {
		s.Guide = e.Guide
	}
	if e.Goal == GoalSafe {
		s.Threats = ucis(now.men().threats())
	}
	if s.Hint == "" {
		if hint, found := now.hint(); found {
			s.Hint = hint.uci()
		}
	}
}

// solvingMove returns the first move that solves an exercise at once.
func solvingMove(t table) (move, bool) {
	for _, m := range t.offered() {
		if _, answer := t.try(m); answer.Verdict == Solved {
			return m, true
		}
	}
	return move{}, false
}

// punish answers a move that has left something to be won on b, and reports whether it has.
func (a *Answer) punish(b board) bool {
	threats := b.threats()
	if len(threats) == 0 {
		return false
	}
	a.Verdict, a.Frames, a.Attacks = Taken, append(a.Frames, b.frame(threats[0])), ucis(threats[:1])
	return true
}
