package rooms

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
)

func (s *state) sit(player string, f *facts) ([]event, error) {
	if player == "" {
		return nil, ErrNoPlayer
	}
	if s.isSeated(player) {
		return nil, nil
	}

	// Everyone who has gone is cleared, so that a newcomer never faces an empty chair.
	seats := s.seats
	for _, color := range colors {
		if wait, away := s.untilReplaceable(color, f); away && wait == 0 {
			seats[color] = seats[color].vacated()
		}
	}
	free := slices.IndexFunc(seats[:], seat.isFree)
	if free < 0 {
		return nil, ErrRoomFull
	}
	if s.game.status() == Waiting && !s.isDeserted() {
		return []event{&seated{Color: colors[free], Player: player}, &started{}}, nil
	}
	seats[free].Player = player
	return s.nextGame(seats, f.dice), nil
}

// untilReplaceable is the time until a newcomer may take color's seat. It reports false unless
// color is away from a finished game: a host who is waiting keeps their seat, since a friend may
// open the link while the host's phone is locked.
func (s *state) untilReplaceable(color chess.Color, f *facts) (millis, bool) {
	if s.game.status() != Finished {
		return 0, false
	}
	return f.untilAwayFor(s.seats[color], f.grace, s.game.startedAt)
}

func (s *state) leave(color chess.Color, f *facts) []event {
	left := &vacated{Color: color}
	switch g := &s.game; {
	case g.status() != Playing:
		return []event{left}
	case g.canAbort():
		return []event{g.end(Result{Reason: Aborted}, f), left}
	default:
		return []event{g.end(winFor(color.Other(), Abandoned), f), left}
	}
}
