package referee

import (
	"errors"
	"slices"

	"github.com/chessroom/chessroom/chess"
)

const chess960Starts = 960

var colors = [2]chess.Color{chess.White, chess.Black}

// State is a room: the fold of its log. It never changes; see [State.After].
type State struct {
	*household
	game      game
	offers    []Offer        // replaced, never changed in place
	receipts  trail[Receipt] // of the commands stored during this game
	changedAt Instant
}

// household is the part of a room that no move changes, so that the states of a game can share it.
type household struct {
	settings      settings
	seats         [2]seat // by colour
	requests      requests
	score         map[string]float64 // by scoreKey; replaced, never changed in place
	seeking       seeking
	olderReceipts []Receipt // of the commands stored during the game before
}

// settings are chosen when a room is created.
type settings struct {
	Name    string        `json:"name"`
	Private bool          `json:"private,omitempty"`
	Variant chess.Variant `json:"variant"`
	FEN     string        `json:"fen,omitempty"` // empty for the variant's own start
	Clock   *TimeControl  `json:"clock,omitempty"`
	Pace    millis        `json:"pace,omitempty"`
	// NoPairing keeps quick pairing from filling a free seat.
	NoPairing bool `json:"noPairing,omitempty"`
	// Director is the creator of an exhibition, and empty in any other room.
	Director string `json:"director,omitempty"`
	Terms    *Terms `json:"terms,omitempty"` // nil unless the game was arranged
	AskToSit bool   `json:"askToSit,omitempty"`
}

// seat is one side of the board.
type seat struct {
	Player   string    `json:"player,omitempty"` // empty while free
	Computer *Strength `json:"computer,omitempty"`
	// Initial and Odds stay with the seat when colours swap, so that each player keeps their own.
	Initial millis `json:"initial,omitempty"`
	Odds    Odds   `json:"odds,omitempty"`
	Sharer  sharer `json:"sharer,omitzero"` // set in both seats of a game on one device
}

func (s seat) isFree() bool   { return s.Player == "" }
func (s seat) isPerson() bool { return !s.isFree() && s.Computer == nil }
func (s seat) vacated() seat  { return seat{Initial: s.Initial, Odds: s.Odds} }

// startFEN is the position from which the room's next game, between seats, starts.
func (s settings) startFEN(seats [2]seat, dice Dice) string {
	switch {
	case s.FEN != "":
		return s.FEN
	case s.Variant == chess.Chess960:
		start := chess.Start960(dice.IntN(chess960Starts))
		return start.FEN()
	default:
		return standardStart(seats)
	}
}

func (s settings) hasCustomStart(seats [2]seat) bool { return s.FEN != "" || hasOdds(seats) }

// After returns the state that follows e, and leaves s as it is. s is nil for a new room.
func (s *State) After(e *Entry) (*State, error) {
	var next State
	switch {
	case s != nil:
		next = *s
	case !e.OpensGame():
		return nil, errors.New("the log does not begin with a game")
	}
	if err := next.apply(e); err != nil {
		return nil, err
	}
	return &next, nil
}

// apply changes s by e, in place.
func (s *State) apply(e *Entry) error {
	for _, event := range e.Events {
		if _, isMove := event.(*moved); !isMove && s.household != nil {
			s.household, s.game.fixture = new(*s.household), new(*s.game.fixture)
		}
		if err := event.apply(s, e.At); err != nil {
			return err
		}
	}
	if e.Receipt != NoReceipt {
		s.receipts = s.receipts.with(e.Receipt)
	}
	s.changedAt = e.At
	return nil
}

// Remembers reports whether a command was stored during this game or the one before.
func (s *State) Remembers(r Receipt) bool {
	return slices.Contains(s.receipts.all(), r) || slices.Contains(s.olderReceipts, r)
}

// colorOf finds a person's seat: White's, if they have both.
func (s *State) colorOf(player string) (chess.Color, bool) {
	for _, color := range colors {
		if s.seats[color].isPerson() && s.seats[color].Player == player {
			return color, true
		}
	}
	return chess.White, false
}

// IsSeated reports whether a person has a seat.
func (s *State) IsSeated(player string) bool {
	_, seated := s.colorOf(player)
	return seated
}

func (s *State) isExhibition() bool { return s.settings.Director != "" }

func (s *State) hasFreeSeat() bool { return slices.ContainsFunc(s.seats[:], seat.isFree) }

// HasSameSeats reports whether the same players have the same colours.
func (s *State) HasSameSeats(other *State) bool {
	return slices.EqualFunc(s.seats[:], other.seats[:], func(a, b seat) bool { return a.Player == b.Player })
}

// IsDeserted reports whether the last person has left.
func (s *State) IsDeserted() bool {
	return !s.isExhibition() && !slices.ContainsFunc(s.seats[:], seat.isPerson)
}

func (s *State) hasComputer() bool {
	return s.seats[chess.White].Computer != nil || s.seats[chess.Black].Computer != nil
}

func (s *State) isOffered(kind Kind, by chess.Color) bool {
	return slices.Contains(s.offers, Offer{Kind: kind, By: by})
}

func (s *State) dropOffers(drop func(Offer) bool) {
	s.offers = slices.DeleteFunc(slices.Clone(s.offers), drop)
}

// nextGame sets up a new game between seats. The score runs on for as long as the same two play.
func (s *State) nextGame(seats [2]seat, dice Dice) []Event {
	next := &opened{
		Settings: s.settings, Seats: seats, Receipts: s.receipts.all(),
		Game: dice.GameID(), FEN: s.settings.startFEN(seats, dice),
	}
	_, whiteScored := s.score[seats[chess.White].scoreKey()]
	_, blackScored := s.score[seats[chess.Black].scoreKey()]
	if whiteScored && blackScored {
		next.Score = s.score
	}
	return next.andStart()
}
