package review

import (
	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
)

// Mark is how bad a move was.
type Mark string

// The marks, and the drop in winning chances that earns each.
const (
	Inaccuracy Mark = "inaccuracy"
	Mistake    Mark = "mistake"
	Blunder    Mark = "blunder"

	inaccuracyDrop = 5
	mistakeDrop    = 10
	blunderDrop    = 15
)

// shortMate is the longest mate, in moves, that it is always a fault to miss or to allow.
const shortMate = 3

const shownPlies = 8 // of a line

// view is a position as the side to move sees it: its best line, or how the game has ended.
type view struct {
	ai.Line
	ending chess.Ending
}

// precededBy returns the line that begins with the move that led to v, for the side that played it.
func (v view) precededBy(m chess.Move) ai.Line {
	score := ai.Score{CP: -v.Score.CP, Mate: -v.Score.Mate}
	if v.ending == chess.Checkmate || v.Score.Mate < 0 {
		score.Mate++
	}
	return ai.Line{Score: score, PV: append([]chess.Move{m}, v.PV...)}
}

func (v view) forWhite(turn chess.Color) (score analysis.Score, win float64) {
	if v.ending == chess.Checkmate {
		mated := analysis.ForWhite(ai.Score{Mate: -1}, turn)
		return analysis.Score{Mate: new(0)}, analysis.Tenths(analysis.WinPercent(mated))
	}
	white := analysis.ForWhite(v.Score, turn)
	return analysis.ScoreOf(white), analysis.Tenths(analysis.WinPercent(white))
}

// step is one move of a game. Both lines start in position, and are scored for the mover.
type step struct {
	position     chess.Position
	best, played ai.Line
	after        view
	// suspected has the reasons that earlier searches gave. One about material must be among them.
	suspected []string
}

func (s *step) isPass() bool { return s.played.PV[0] == chess.NullMove }

// loss is how many points of winning chances the move gave up. It is negative if the move proved
// better than the engine's.
func (s *step) loss() float64 {
	return analysis.WinPercent(s.best.Score) - analysis.WinPercent(s.played.Score)
}

func (s *step) drop() float64 {
	if s.isPass() {
		return 0
	}
	return max(0, s.loss())
}

// missedMate returns the length of a mate that the move let go or put off, or 0.
func (s *step) missedMate() int {
	if had, has := s.best.Score.Mate, s.played.Score.Mate; had > 0 && (has <= 0 || has > had) {
		return had
	}
	return 0
}

// allowedMate returns the length of a mate that the best move would have avoided or put off, or 0.
func (s *step) allowedMate() int {
	if faced, faces := -s.best.Score.Mate, -s.played.Score.Mate; faces > 0 && (faced <= 0 || faced > faces) {
		return faces
	}
	return 0
}

func isShort(mate int) bool { return 0 < mate && mate <= shortMate }

func (s *step) mark() Mark {
	switch drop := s.drop(); {
	case s.isPass():
		return ""
	case drop >= blunderDrop:
		return Blunder
	case drop >= mistakeDrop:
		return Mistake
	case drop >= inaccuracyDrop || isShort(s.missedMate()) || isShort(s.allowedMate()):
		return Inaccuracy
	}
	return ""
}

func (s *step) judge() Move {
	p, m := &s.position, s.played.PV[0]
	verdict := Move{
		Move: analysis.Describe(p, m), Color: p.Turn(), Best: !s.isPass() && m == s.best.PV[0], Mark: s.mark(),
		Drop: analysis.Tenths(s.drop()), Accuracy: analysis.Tenths(moveAccuracy(s.drop())),
	}
	verdict.Score, verdict.Win = s.after.forWhite(p.Turn().Other())
	if verdict.Mark != "" {
		verdict.Better = new(analysis.DescribeLine(p, s.best, shownPlies))
		verdict.Refutation = analysis.DescribeAll(p.Play(m), s.after.PV[:min(shownPlies, len(s.after.PV))])
		if reason := s.confirmedReason(); reason != nil {
			verdict.Reason, verdict.ReasonKey, verdict.ReasonArgs = reason.Text, reason.Key, reason.Args
		}
	}
	return verdict
}
