package trf

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/words"
)

// assemble turns the players' lines into rounds, and checks that they tell one story.
func (r *reader) assemble() error {
	if len(r.entrants) == 0 {
		return words.Error("trf.noPlayers", "this is not a TRF file, or has no players: no line starts with 001")
	}
	if r.count > len(r.entrants) {
		return &Error{r.countLine, words.New("trf.playersMissing", "the file should have %d players, and has only %d",
			words.Arg("expected", r.count), words.Arg("count", len(r.entrants)))}
	}
	slices.SortStableFunc(r.entrants, func(a, b entrant) int { return cmp.Compare(a.Number, b.Number) })
	for i, e := range r.entrants {
		if i > 0 && e.Number == r.entrants[i-1].Number {
			return &Error{e.line, words.New("trf.numberTwice", "start number %d is also on line %d",
				words.Arg("number", e.Number), words.Arg("otherLine", r.entrants[i-1].line))}
		}
		r.Players = append(r.Players, e.Player)
	}
	for _, n := range r.notes {
		if err := r.applyNote(n); err != nil {
			return &Error{n.line, err}
		}
	}
	next := r.nextRound()
	for player, e := range r.entrants {
		for round := range e.cells {
			if err := r.addBoard(player, round, next); err != nil {
				return &Error{e.line, err}
			}
		}
	}
	if r.FirstColor == nil {
		r.FirstColor = r.shownFirstColor()
	}
	return nil
}

// nextRound returns the first round, counted from 0, in which nobody has been paired.
func (r *reader) nextRound() (round int) {
	for slices.ContainsFunc(r.entrants, func(e entrant) bool { return e.cell(round).paired() }) {
		round++
	}
	return round
}

func (r *reader) indexOf(number int) (int, error) {
	index, ok := slices.BinarySearchFunc(r.Players, number, func(p Player, n int) int { return cmp.Compare(p.Number, n) })
	if !ok {
		return 0, words.New("trf.unknownPlayer", "no player has start number %d", words.Arg("number", number))
	}
	return index, nil
}

func (r *reader) applyNote(n note) (err error) {
	players := make([]int, len(n.numbers))
	for i, number := range n.numbers {
		if players[i], err = r.indexOf(number); err != nil {
			return err
		}
	}
	slices.Sort(players)
	return n.apply(slices.Compact(players))
}

// giveByes writes a bye on the players' lines. Rounds count from 1 here, and 0 is the next one.
func (r *reader) giveByes(round int, outcome history.Outcome, players []int) error {
	if round == 0 {
		round = r.nextRound() + 1
	}
	for _, player := range players {
		e := &r.entrants[player]
		if written := e.cell(round - 1).outcome; written != "" && written != outcome {
			return words.New("trf.byeDisagrees", "line %d has something else for round %d", words.Arg("otherLine", e.line), words.Arg("round", round))
		}
		for len(e.cells) < round {
			e.cells = append(e.cells, cell{})
		}
		e.cells[round-1].outcome = outcome
	}
	return history.CheckSize(0, round)
}

// addBoard adds a player's bye, or their game if they had White.
func (r *reader) addBoard(player, round, next int) error {
	c := r.entrants[player].cells[round]
	if c.outcome == "" {
		return nil
	}
	if c.paired() && round > next {
		return words.New("trf.roundSkipped", "round %d is paired, but nobody was in round %d", words.Arg("round", round+1), words.Arg("skipped", next+1))
	}
	for len(r.Rounds) <= round {
		r.Rounds = append(r.Rounds, nil)
	}
	if bye, ok := history.ByeResult(c.outcome); ok {
		r.Rounds[round] = append(r.Rounds[round], history.Alone(player, bye))
		return nil
	}

	opponent, err := r.indexOf(c.opponent)
	if err != nil {
		return err
	}
	theirs, otherLine := r.entrants[opponent].cell(round), r.entrants[opponent].line
	result, fits := history.GameResult(c.outcome, theirs.outcome)
	switch {
	case opponent == player:
		return words.New("trf.ownOpponent", "in round %d the player is their own opponent", words.Arg("round", round+1))
	case theirs.opponent != r.Players[player].Number:
		return words.New("trf.opponentsDisagree", "the opponent of round %d, on line %d, does not have this player as theirs",
			words.Arg("round", round+1), words.Arg("otherLine", otherLine))
	case c.color == theirs.color && c.color != "":
		return words.New("trf.colorsDisagree", "the opponent of round %d, on line %d, has the same colour",
			words.Arg("round", round+1), words.Arg("otherLine", otherLine))
	case !fits:
		return words.New("trf.resultsDisagree", "the result of round %d does not fit the opponent's, on line %d",
			words.Arg("round", round+1), words.Arg("otherLine", otherLine))
	}
	// A forfeit may be written without colours, and then they do not matter.
	if c.color == "w" || theirs.color == "b" || c.color == theirs.color && player < opponent {
		r.Rounds[round] = append(r.Rounds[round], history.Board{White: player, Black: opponent, Result: result})
	}
	return nil
}

// shownFirstColor works the first colour out from round 1, where colours alternate down the list.
func (r *reader) shownFirstColor() *chess.Color {
	flipped := false
	for _, e := range r.entrants {
		switch c := e.cell(0); {
		case !c.paired():
		case c.color == "" || c.opponent == 0:
			flipped = !flipped
		case (c.color == "w") != flipped:
			return new(chess.White)
		default:
			return new(chess.Black)
		}
	}
	return nil
}
