package rooms

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
)

var colors = [2]chess.Color{chess.White, chess.Black}

// state is a room: the fold of its log. A state that has been shared is never changed; see after.
type state struct {
	settings settings
	seats    [2]seat // by colour
	game     game
	score    map[string]float64 // by player; replaced, never changed in place
	offers   []Offer            // replaced, never changed in place

	receipts      []receipt // of the commands stored during this game
	olderReceipts []receipt // and during the one before
	changedAt     instant
}

// settings are chosen when a room is created.
type settings struct {
	Name    string        `json:"name"`
	Private bool          `json:"private,omitempty"`
	Variant chess.Variant `json:"variant"`
	FEN     string        `json:"fen,omitempty"` // empty for the variant's own start
	Clock   *TimeControl  `json:"clock,omitempty"`
	Pace    millis        `json:"pace,omitempty"`
	// Director is the creator of an exhibition, and empty in any other room.
	Director string `json:"director,omitempty"`
}

// seat is one side of the board.
type seat struct {
	Player   string    `json:"player,omitempty"` // empty while free
	Computer *Strength `json:"computer,omitempty"`
	// Initial stays with the seat when colours swap, so that each player keeps their odds.
	Initial millis `json:"initial,omitempty"`
}

func (s seat) isFree() bool   { return s.Player == "" }
func (s seat) isPerson() bool { return !s.isFree() && s.Computer == nil }
func (s seat) vacated() seat  { return seat{Initial: s.Initial} }

// startFEN is the position from which the room's next game starts.
func (s settings) startFEN(dice dice) string {
	switch {
	case s.FEN != "":
		return s.FEN
	case s.Variant == chess.Chess960:
		start := chess.Start960(dice.start960())
		return start.FEN()
	default:
		return chess.StartFEN
	}
}

// after returns the state that follows e, and leaves s as it is. The two share arrays that are
// only appended to, so of all the states that follow one, only the latest may be kept.
func (s *state) after(e *entry) (*state, error) {
	next := *s
	if s.game.board != nil {
		next.game.board = new(*s.game.board)
	}
	return &next, next.apply(e)
}

// apply changes s by e, in place.
func (s *state) apply(e *entry) error {
	for _, event := range e.Events {
		if err := event.apply(s, e.At); err != nil {
			return err
		}
	}
	if e.Receipt != noReceipt {
		s.receipts = append(s.receipts, e.Receipt)
	}
	s.changedAt = e.At
	return nil
}

func (s *state) remembers(r receipt) bool {
	return slices.Contains(s.receipts, r) || slices.Contains(s.olderReceipts, r)
}

// colorOf finds a person's seat.
func (s *state) colorOf(player string) (chess.Color, bool) {
	for _, color := range colors {
		if s.seats[color].isPerson() && s.seats[color].Player == player {
			return color, true
		}
	}
	return chess.White, false
}

func (s *state) isSeated(player string) bool {
	_, seated := s.colorOf(player)
	return seated
}

func (s *state) isExhibition() bool { return s.settings.Director != "" }

func (s *state) hasFreeSeat() bool { return slices.ContainsFunc(s.seats[:], seat.isFree) }

func (s *state) hasSameSeats(other *state) bool {
	return slices.EqualFunc(s.seats[:], other.seats[:], func(a, b seat) bool { return a.Player == b.Player })
}

// isDeserted reports whether the last person has left.
func (s *state) isDeserted() bool {
	return !s.isExhibition() && !slices.ContainsFunc(s.seats[:], seat.isPerson)
}

func (s *state) hasComputer() bool {
	return s.seats[chess.White].Computer != nil || s.seats[chess.Black].Computer != nil
}

func (s *state) isOffered(kind Kind, by chess.Color) bool {
	return slices.Contains(s.offers, Offer{Kind: kind, By: by})
}

func (s *state) dropOffers(drop func(Offer) bool) {
	s.offers = slices.DeleteFunc(slices.Clone(s.offers), drop)
}

// nextGame sets up a new game between seats. The score runs on for as long as the same two play.
func (s *state) nextGame(seats [2]seat, dice dice) []event {
	next := &opened{
		Settings: s.settings, Seats: seats, Receipts: s.receipts,
		Game: dice.gameID(), FEN: s.settings.startFEN(dice),
	}
	_, whiteScored := s.score[seats[chess.White].Player]
	_, blackScored := s.score[seats[chess.Black].Player]
	if whiteScored && blackScored {
		next.Score = s.score
	}
	return next.andStart()
}
