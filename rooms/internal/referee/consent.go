package referee

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

var (
	errAskFirst        = words.Refuse(ErrRoomFull, words.New("room.askFirst", "a newcomer must ask for this seat"))
	errNoNeedToAsk     = words.Refuse(ErrNotAllowed, words.New("room.noNeedToAsk", "this seat is taken without asking"))
	errNotAsking       = words.Refuse(ErrNotAllowed, words.New("room.notAsking", "that player is not asking for the seat"))
	errTooManyRequests = words.Refuse(ErrNotAllowed, words.New("room.tooManyRequests", "this seat has been asked for too often"))
)

// Consent is a room's state while a newcomer must ask a player for a seat.
type Consent struct {
	Asking []Player `json:"asking"` // those who are there, oldest request first
	// LapsesInMs is set while no player is there: at zero, a newcomer may sit without asking.
	LapsesInMs *int64 `json:"lapsesInMs,omitempty"`
}

// requests are the newcomers' requests for a seat since the game ended. The lists are replaced,
// never changed in place.
type requests struct {
	standing []string
	made     []string // a player's id for each, standing or not
}

// untilConsentLapses is the time until the last player loses their say in who sits down. It reports
// false while one of them is there, or keeps a seat after a daily game.
func (s *State) untilConsentLapses(f *Facts) (millis, bool) {
	if s.game.isDaily() && !s.IsDeserted() {
		return 0, false
	}
	longest := millis(0)
	for _, seat := range s.seats {
		wait, away := f.untilAwayFor(seat, max(consentLife, millisOf(f.Grace)), s.game.startedAt)
		if seat.isPerson() && !away {
			return 0, false
		}
		longest = max(longest, f.withExcuse(seat.Player, wait))
	}
	return longest, true
}

func (s *State) needsConsent(f *Facts) bool {
	if !s.settings.AskToSit || s.game.status() != Finished {
		return false
	}
	wait, lapses := s.untilConsentLapses(f)
	return !lapses || wait > 0
}

// asking returns those whose request for a seat could be granted: they are still in the room.
func (s *State) asking(f *Facts) []string {
	return slices.DeleteFunc(slices.Clone(s.requests.standing), func(player string) bool { return !f.online(player) })
}

func (s *State) consentView(names Names, f *Facts) *Consent {
	if !s.needsConsent(f) {
		return nil
	}
	consent := &Consent{Asking: []Player{}, LapsesInMs: optional(s.untilConsentLapses(f))}
	for _, player := range s.asking(f) {
		consent.Asking = append(consent.Asking, *names.player(seat{Player: player}))
	}
	return consent
}

// request makes, withdraws or answers a request for a seat.
func (s *State) request(player string, cmd *Command, f *Facts) ([]Event, error) {
	color, seated := s.colorOf(player)
	switch {
	case cmd.Kind == Ask:
		return s.ask(player, f)
	case cmd.Kind == Withdraw:
		return s.endRequest(player), nil
	case !seated:
		return nil, ErrNotSeated
	case cmd.Kind == Refuse:
		return s.endRequest(cmd.Player), nil
	default:
		return s.admitTo(color.Other(), cmd.Player, f)
	}
}

func (s *State) ask(player string, f *Facts) ([]Event, error) {
	made := s.requests.made
	own := slices.DeleteFunc(slices.Clone(made), func(asker string) bool { return asker != player })
	switch {
	case player == "":
		return nil, ErrNoPlayer
	case s.IsSeated(player) || slices.Contains(s.requests.standing, player):
		return nil, nil
	case !s.canBeTaken(chess.White, f) && !s.canBeTaken(chess.Black, f):
		return nil, ErrRoomFull
	case !s.needsConsent(f):
		return nil, errNoNeedToAsk
	case len(own) >= maxOwnRequests || len(made) >= maxRequests:
		return nil, errTooManyRequests
	default:
		return []Event{&seatAsked{Player: player}}, nil
	}
}

func (s *State) endRequest(asker string) []Event {
	if !slices.Contains(s.requests.standing, asker) {
		return nil
	}
	return []Event{&requestEnded{Player: asker}}
}

// admitTo starts a new game with asker in color's seat.
func (s *State) admitTo(color chess.Color, asker string, f *Facts) ([]Event, error) {
	if !slices.Contains(s.asking(f), asker) {
		return nil, errNotAsking
	}
	if !s.canBeTaken(color, f) {
		return nil, ErrRoomFull
	}
	seats := s.seats
	seats[color].Player = asker
	return s.nextGame(seats, f.Dice), nil
}

type seatAsked struct {
	Player string `json:"player"`
}

func (*seatAsked) name() string { return "seatAsked" }

func (e *seatAsked) apply(s *State, _ Instant) error {
	r := &s.requests
	r.standing, r.made = append(slices.Clip(r.standing), e.Player), append(slices.Clip(r.made), e.Player)
	return nil
}

// requestEnded is a request for a seat that was withdrawn or refused.
type requestEnded struct {
	Player string `json:"player"`
}

func (*requestEnded) name() string { return "requestEnded" }

func (e *requestEnded) apply(s *State, _ Instant) error {
	r := &s.requests
	r.standing = slices.DeleteFunc(slices.Clone(r.standing), func(asker string) bool { return asker == e.Player })
	return nil
}
