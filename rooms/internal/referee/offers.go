package referee

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

func (s *State) offer(kind Kind, by chess.Color, f *Facts) ([]Event, error) {
	if err := s.mayOffer(kind, by); err != nil {
		return nil, err
	}
	switch {
	case s.isOffered(kind, by):
		return nil, nil
	// Two takebacks that cross ask for different moves, so neither answers the other.
	case s.isOffered(kind, by.Other()) && kind != Takeback:
		return s.grant(Offer{Kind: kind, By: by.Other()}, f), nil
	case !f.Unlimited && s.game.offersMade[by] >= offersAllowed(kind):
		return nil, words.Refuse(ErrNotAllowed, words.New("room.tooManyOffers", "you have made too many offers in this game"))
	}

	offer := Offer{Kind: kind, By: by}
	switch {
	case s.seats[by.Other()].Computer == nil && !s.game.isSameDevice():
		return []Event{&offered{offer}}, nil
	case kind == Draw && s.hasComputer():
		return []Event{&offered{offer}, &declined{offer}}, nil
	case kind == Rematch:
		return s.grant(offer, f), nil
	default:
		return append([]Event{&offered{offer}}, s.grant(offer, f)...), nil
	}
}

// offersAllowed is how many offers a player may have made before one of kind. It keeps some back, so
// that a game in which the others have run out can still go on or be played again.
func offersAllowed(kind Kind) int {
	if kind == Resume || kind == Rematch {
		return 2 * maxOffers
	}
	return maxOffers
}

// mayOffer checks that an offer makes sense at this point of the game.
func (s *State) mayOffer(kind Kind, by chess.Color) error {
	switch g := &s.game; {
	case kind != Resume && !g.allowsOffer(kind):
		return words.Refuse(ErrNotAllowed, words.New("room.offerForbidden", "this game allows no %s offer",
			words.Arg("kind", string(kind))))
	case kind == Rematch && g.status() != Finished:
		return words.Refuse(ErrNotAllowed, words.New("room.rematchTooEarly", "a rematch can be offered once the game is over"))
	case kind == Rematch && s.hasFreeSeat():
		return words.Refuse(ErrNotAllowed, words.New("room.opponentLeft", "your opponent has left"))
	case kind != Rematch && g.status() != Playing:
		return ErrNotPlaying
	case kind == Takeback && g.plies() < g.pliesToTakeBack(by):
		return words.Refuse(ErrNotAllowed, words.New("room.nothingToTakeBack", "you have no move to take back"))
	case kind == Pause && g.paused:
		return words.Refuse(ErrNotAllowed, words.New("room.alreadyPaused", "the game is already paused"))
	case kind == Resume && !g.paused:
		return words.Refuse(ErrNotAllowed, words.New("room.notPaused", "the game is not paused"))
	default:
		return nil
	}
}

// answer accepts or declines an offer. One that stands can always be granted: whatever would spoil
// it also ends it.
func (s *State) answer(cmd *Command, color chess.Color, f *Facts) ([]Event, error) {
	offer := Offer{Kind: cmd.Kind, By: color.Other()}
	switch {
	case !s.isOffered(offer.Kind, offer.By):
		return nil, ErrNoOffer
	case cmd.Type == Decline:
		return []Event{&declined{offer}}, nil
	default:
		return s.grant(offer, f), nil
	}
}

func (s *State) grant(offer Offer, f *Facts) []Event {
	switch g := &s.game; offer.Kind {
	case Draw:
		return []Event{g.end(Result{Reason: Agreement}, f)}
	case Takeback:
		plies := g.pliesToTakeBack(offer.By)
		return []Event{&tookBack{Plies: plies, Left: g.clocksAt(g.plies() - plies)}}
	case Pause:
		return []Event{&paused{Left: g.clocks(f)}}
	case Resume:
		return []Event{&resumed{}}
	default:
		return s.nextGame([2]seat{s.seats[chess.Black], s.seats[chess.White]}, f.Dice)
	}
}
