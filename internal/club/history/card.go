package history

import (
	"errors"
	"fmt"

	"github.com/chessroom/chessroom/chess"
)

// ErrInvalid is a history that cannot have happened. It is a fault of the program that made it.
var ErrInvalid = errors.New("invalid tournament history")

// Entry is a board as one of its players saw it.
type Entry struct {
	Opponent int         `json:"opponent"` // or Nobody
	Color    chess.Color `json:"color"`    // meaningless without an opponent
	Outcome  Outcome     `json:"outcome"`
}

// Paired reports whether the player took part in the round's pairing.
func (e Entry) Paired() bool { return e.Opponent != Nobody || e.Outcome == LeftOver }

// Card is one player's entries, oldest first.
type Card []Entry

// Points returns the card's total.
func (c Card) Points() (total Points) {
	for _, e := range c {
		total += e.Outcome.Points()
	}
	return total
}

// Cards returns each player's card, with one entry for every round.
func (h History) Cards() ([]Card, error) { return h.deal(true) }

// ArenaCards returns each player's card, with one entry for every board that they were on.
func (h History) ArenaCards() ([]Card, error) { return h.deal(false) }

func (h History) deal(oneEachRound bool) ([]Card, error) {
	if err := CheckSize(h.Players, len(h.Rounds)); err != nil {
		return nil, err
	}
	cards := make([]Card, h.Players)
	for r, round := range h.Rounds {
		for i, b := range round {
			if !b.enter(cards) {
				return nil, fmt.Errorf("%w: round %d, board %d is %+v", ErrInvalid, r+1, i+1, b)
			}
		}
		if !oneEachRound {
			continue
		}
		for player, card := range cards {
			if len(card) > r+1 {
				return nil, fmt.Errorf("%w: round %d has player %d twice", ErrInvalid, r+1, player)
			}
			if len(card) == r {
				cards[player] = append(card, Entry{Opponent: Nobody, Outcome: Absent})
			}
		}
	}
	return cards, nil
}

// enter writes the board on its players' cards. It reports false if the board makes no sense.
func (b Board) enter(cards []Card) bool {
	if b.White < 0 || b.White >= len(cards) || b.Black < Nobody || b.Black >= len(cards) || b.White == b.Black {
		return false
	}
	if b.Black == Nobody {
		outcome, ok := byeOutcomes[b.Result]
		cards[b.White] = append(cards[b.White], Entry{Opponent: Nobody, Outcome: outcome})
		return ok
	}
	outcomes, ok := gameOutcomes[b.Result]
	cards[b.White] = append(cards[b.White], Entry{b.Black, chess.White, outcomes[0]})
	cards[b.Black] = append(cards[b.Black], Entry{b.White, chess.Black, outcomes[1]})
	return ok
}
