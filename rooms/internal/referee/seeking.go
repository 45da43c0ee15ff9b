package referee

import (
	"errors"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

const (
	// seekingLife is how long a search waits for a seeker who is away.
	seekingLife = hour
	// transferLease is how long a transfer is left to the node that began it.
	transferLease = 2 * second
)

// errOpponentFound refuses to stop a search whose seeker is already on the way to a game.
var errOpponentFound = words.Refuse(ErrNotAllowed, words.New("room.opponentFound", "an opponent has just been found"))

// seeking is a wait for any opponent, by someone who will follow the server to another room. It
// belongs to one game, so whoever waits in that room later is not moved.
type seeking struct {
	player   string // empty if the game was not sought
	since    Instant
	transfer *Transfer // set from when it begins, unless it fails
	arrived  bool
}

// Transfer is a seeker's way into another room's free seat. It holds only while that room's log ends
// at After, so once it has failed it can never succeed, whichever node tries it and however late.
type Transfer struct {
	Room  string `json:"room"`
	Game  string `json:"game"`
	After string `json:"after"` // the id of an entry
}

// OpenSeeking returns the first events of the room in which player looks for an opponent.
func OpenSeeking(name string, clock *TimeControl, player string, dice Dice) ([]Event, error) {
	_, first, err := Open(Options{Name: &name, Clock: clock, Pairing: new(false), AskToSit: true}, player, dice)
	return append(first, &sought{Player: player}), err
}

// isSeeking reports whether the seeker still waits here, perhaps with a transfer under way.
func (s *State) isSeeking() bool { return s.game.status() == Waiting && s.IsSeated(s.seeking.player) }

// SoughtBy returns the pool in which player asked for this room's game, or "" if they did not.
func (s *State) SoughtBy(player string) string {
	if s.seeking.player != player {
		return ""
	}
	return poolFor(s.settings.Clock)
}

// movedTo names the room in which the seeker now plays, if that is another.
func (s *State) movedTo() string {
	if !s.seeking.arrived {
		return ""
	}
	return s.seeking.transfer.Room
}

// guardTransfer keeps the seats as they are from the moment that a transfer begins.
func (s *State) guardTransfer(player string, cmd *Command) error {
	switch seeker := player == s.seeking.player; {
	case s.seeking.transfer == nil:
		return nil
	case cmd.Type == Leave && seeker:
		return errOpponentFound
	case cmd.Type == Sit && !s.IsSeated(player):
		return ErrRoomFull
	default:
		return nil
	}
}

// StopSeeking returns the events that end player's search: none once it has found someone.
func (s *State) StopSeeking(player string) []Event {
	color, seated := s.colorOf(player)
	if !seated || !s.isSeeking() || s.seeking.transfer != nil {
		return nil
	}
	return []Event{&vacated{Color: color}}
}

// BeginTransfer returns the events that take player out of pool: none unless they seek here.
func (s *State) BeginTransfer(player, pool string, to Transfer, f *Facts) []Event {
	if s.SoughtBy(player) != pool || s.pool() != pool || !f.online(player) {
		return nil
	}
	return []Event{&transferBegan{to}}
}

// PendingTransfer returns the transfer that has begun and not ended, with its seeker, or nil.
func (s *State) PendingTransfer() (*Transfer, string) {
	if s.seeking.arrived {
		return nil, ""
	}
	return s.seeking.transfer, s.seeking.player
}

// Admit returns the events that seat a seeker from another room: none unless the seat is free.
func (s *State) Admit(player string) []Event {
	if s.pool() == "" || s.IsSeated(player) {
		return nil
	}
	free := chess.White
	if !s.seats[free].isFree() {
		free = chess.Black
	}
	return []Event{&seated{Color: free, Player: player}, &started{}}
}

// EndTransfer returns the events that empty the room if the seeker got the seat, and else put them
// back in the pool. There are none unless to is the pending transfer.
func (s *State) EndTransfer(to Transfer, arrived bool) []Event {
	pending, seeker := s.PendingTransfer()
	if pending == nil || *pending != to {
		return nil
	}
	events := []Event{&transferEnded{Arrived: arrived}}
	if color, seated := s.colorOf(seeker); arrived && seated {
		events = append(events, &vacated{Color: color})
	}
	return events
}

type sought struct {
	Player string `json:"player"`
}

func (*sought) name() string { return "sought" }

func (e *sought) apply(s *State, at Instant) error {
	s.seeking = seeking{player: e.Player, since: at}
	return nil
}

type transferBegan struct{ Transfer }

func (*transferBegan) name() string { return "transferBegan" }

func (e *transferBegan) apply(s *State, _ Instant) error {
	s.seeking.transfer = &e.Transfer
	return nil
}

type transferEnded struct {
	Arrived bool `json:"arrived"`
}

func (*transferEnded) name() string { return "transferEnded" }

func (e *transferEnded) apply(s *State, _ Instant) error {
	if s.seeking.transfer == nil {
		return errors.New("a transfer ends that has not begun")
	}
	if s.seeking.arrived = e.Arrived; !e.Arrived {
		s.seeking.transfer = nil
	}
	return nil
}
