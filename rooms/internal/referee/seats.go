package referee

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

func (s *State) sit(player string, f *Facts) ([]Event, error) {
	if player == "" {
		return nil, ErrNoPlayer
	}
	if s.IsSeated(player) {
		return nil, nil
	}
	if s.isArranged() {
		return nil, words.Refuse(ErrNotAllowed, words.New("room.seatsArranged", "this room's players were chosen beforehand"))
	}

	// Everyone who has gone is cleared, so that a newcomer never faces an empty chair.
	seats := s.seats
	for _, color := range colors {
		if s.canBeTaken(color, f) {
			seats[color] = seats[color].vacated()
		}
	}
	free := slices.IndexFunc(seats[:], seat.isFree)
	if free < 0 {
		return nil, ErrRoomFull
	}
	if s.needsConsent(f) {
		return nil, errAskFirst
	}
	if s.game.status() == Waiting && !s.IsDeserted() {
		return []Event{&seated{Color: colors[free], Player: player}, &started{}}, nil
	}
	seats[free].Player = player
	return s.nextGame(seats, f.Dice), nil
}

// canBeTaken reports whether color's seat is free, or its player has been gone for long enough.
func (s *State) canBeTaken(color chess.Color, f *Facts) bool {
	wait, away := s.untilReplaceable(color, f)
	return s.seats[color].isFree() || away && wait == 0
}

// untilReplaceable is the time until a newcomer may take color's seat. It reports false unless
// color is away from a finished game: a host who is waiting keeps their seat, since a friend may
// open the link while the host's phone is locked.
func (s *State) untilReplaceable(color chess.Color, f *Facts) (millis, bool) {
	if s.game.status() != Finished || s.isArranged() || s.game.isDaily() || s.game.isSameDevice() {
		return 0, false
	}
	return f.untilAwayFor(s.seats[color], millisOf(f.Grace), s.game.startedAt)
}

func (s *State) leave(color chess.Color, f *Facts) []Event {
	left := &vacated{Color: color}
	switch g := &s.game; {
	case g.isSameDevice():
		return s.leaveBothSeats(f)
	case g.status() != Playing:
		return []Event{left}
	case g.canAbort() && g.allowsAbort():
		return []Event{g.end(Result{Reason: Aborted}, f), left}
	case g.canAbort():
		return []Event{g.end(winFor(color.Other(), Forfeit), f), left}
	default:
		return []Event{g.end(g.winIfAble(color.Other(), Abandoned), f), left}
	}
}
