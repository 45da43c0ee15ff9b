package lessons

import "github.com/chessroom/chessroom/chess"

// A drill is an exercise in which White moves again and again. It is a comparable value.
type drill struct {
	goal         Goal
	board        board
	stars, fixed chess.Bitboard
}

func newDrill(e Exercise) (table, []Frame) {
	d := drill{goal: e.Goal, board: readBoard(e.Drill), stars: setOf(e.Stars), fixed: setOf(e.Fixed)}
	return d, []Frame{{FEN: d.board.fen()}}
}

func (d drill) men() *board     { return &d.board }
func (d drill) offered() []move { return d.board.moves(d.fixed) }
func (d drill) draw(s *Scene)   { s.Stars = namesOf(d.stars) }

func (d drill) try(m move) (table, Answer) {
	next, verdict := d.after(m)
	answer := Answer{Verdict: verdict, Frames: []Frame{d.board.frame(m)}}
	if verdict == Taken {
		answer.punish(next.board)
	}
	return next, answer
}

func (d drill) after(m move) (drill, Verdict) {
	next := d
	next.board, next.stars = d.board.after(m), d.stars&^m.to.Bitboard()
	switch {
	case len(next.board.threats()) > 0:
		return next, Taken
	case d.goal == GoalStars && next.stars != 0, d.goal == GoalTakeAll && next.board.men(chess.Black) != 0:
		return next, Onward
	case d.goal == GoalPrize && d.board.worthOn(m.to) < d.bestPrize():
		return next, LesserPrize
	default:
		return next, Solved
	}
}

// bestPrize is the most that White can take and keep.
func (d drill) bestPrize() (most int) {
	for _, m := range d.offered() {
		if next := d.board.after(m); len(next.threats()) == 0 {
			most = max(most, d.board.worthOn(m.to))
		}
	}
	return most
}

// hint searches breadth first. A drill has few men and stars, and so some thousands of boards at most.
func (d drill) hint() (move, bool) {
	firstMoves := map[drill]move{d: {}}
	for queue := []drill{d}; len(queue) > 0; queue = queue[1:] {
		now := queue[0]
		first := firstMoves[now]
		for _, m := range now.offered() {
			if now == d {
				first = m
			}
			next, verdict := now.after(m)
			if verdict == Solved {
				return first, true
			}
			if _, seen := firstMoves[next]; verdict == Onward && !seen {
				firstMoves[next], queue = first, append(queue, next)
			}
		}
	}
	return move{}, false
}
