package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
)

// Game is a finished game.
type Game struct {
	*chess.Game
	Names       [2]string   // By color.
	FirstPlays  chess.Color // The first player's color.
	WhiteHalves int         // White's half points: 0, 1 or 2.
	Reason      string
	Forfeit     bool // The loser crashed, moved illegally or ran out of time.
}

// PGN returns the game in export format.
func (g Game) PGN() []byte {
	record := pgn.Game{
		Tags: []pgn.Tag{
			{Name: "White", Value: g.Names[chess.White]},
			{Name: "Black", Value: g.Names[chess.Black]},
			{Name: "Termination", Value: g.Reason},
		},
		Start:  g.Start(),
		Result: [...]string{"0-1", "1/2-1/2", "1-0"}[g.WhiteHalves],
	}
	for _, m := range g.Moves() {
		record.Moves = append(record.Moves, pgn.Move{Move: m})
	}
	return record.Append(nil)
}

func (g Game) lostBy(c chess.Color, reason string) Game {
	g.WhiteHalves, g.Reason = 2*int(c), reason
	return g
}

func (g Game) drawn(reason string) Game {
	g.WhiteHalves, g.Reason = 1, reason
	return g
}

func (t *table) play(start chess.Position, firstPlays chess.Color) Game {
	g := Game{Game: chess.NewGame(start), FirstPlays: firstPlays}
	g.Names[firstPlays], g.Names[firstPlays.Other()] = t.engines[0].Name, t.engines[1].Name
	clocks := [2]time.Duration{t.Clock, t.Clock}
	var moves []string
	var referee adjudicator
	for g.Ending() == chess.Ongoing {
		turn := g.Position().Turn()
		m, answer, err := t.nextMove(g, moves, &clocks)
		if err != nil {
			g.Forfeit = true
			return g.lostBy(turn, err.Error())
		}
		moves = append(moves, answer.Move)
		g.Play(m)

		referee.hear(answer, turn)
		if loser, lost := referee.loser(); t.Adjudicate && lost {
			return g.lostBy(loser, "adjudication")
		}
		if t.Adjudicate && referee.dead(len(moves)) {
			return g.drawn("adjudication")
		}
	}
	if g.Ending() == chess.Checkmate {
		return g.lostBy(g.Position().Turn(), g.Ending().String())
	}
	return g.drawn(g.Ending().String())
}

var errOverstepped = errors.New("loss on time")

// nextMove asks the side to move, and charges its clock. An error is a forfeit.
func (t *table) nextMove(g Game, moves []string, clocks *[2]time.Duration) (chess.Move, uciclient.Answer, error) {
	start, turn := g.Start(), g.Position().Turn()
	player := turn ^ g.FirstPlays
	limits, patience := "", time.Minute
	if t.Clock > 0 {
		limits = fmt.Sprintf("wtime %d btime %d winc %d binc %[3]d ",
			clocks[chess.White].Milliseconds(), clocks[chess.Black].Milliseconds(), t.Increment.Milliseconds())
		patience = clocks[turn]
	}
	if t.MoveTime > 0 {
		limits += fmt.Sprintf("movetime %d ", t.MoveTime.Milliseconds())
	}
	if nodes := t.Players[player].Nodes; nodes > 0 {
		limits += fmt.Sprintf("nodes %d", nodes)
	}

	answer, err := t.engines[player].Search(start.FEN(), moves, limits, patience)
	if t.Clock > 0 && answer.Elapsed >= clocks[turn] {
		err = errOverstepped
	}
	if err != nil {
		return chess.NoMove, answer, err
	}
	clocks[turn] += t.Increment - answer.Elapsed
	m, err := g.Position().ParseUCI(answer.Move)
	return m, answer, err
}

// adjudicator counts the plies in a row for which the engines' scores have said the same.
type adjudicator struct {
	losing [2]int // By color.
	level  int
}

func (a *adjudicator) hear(answer uciclient.Answer, mover chess.Color) {
	const lostScore, levelScore = 700, 10
	extend := func(streak *int, continues bool) {
		if *streak++; !continues {
			*streak = 0
		}
	}
	extend(&a.losing[mover], answer.Mate < 0 || answer.CP <= -lostScore)
	extend(&a.losing[mover.Other()], answer.Mate > 0 || answer.CP >= lostScore)
	extend(&a.level, answer.Mate == 0 && max(answer.CP, -answer.CP) <= levelScore)
}

func (a *adjudicator) loser() (c chess.Color, lost bool) {
	const plies = 6
	if a.losing[chess.Black] >= plies {
		return chess.Black, true
	}
	return chess.White, a.losing[chess.White] >= plies
}

func (a *adjudicator) dead(played int) bool {
	const plies, earliest = 16, 70
	return a.level >= plies && played >= earliest
}
