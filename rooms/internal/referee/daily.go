package referee

import "github.com/chessroom/chessroom/internal/words"

// A daily game gives each move the same number of days. Its players are away nearly all the time, so
// absence costs them nothing: not the game, their seats, or their say in who sits down.

func (tc *TimeControl) isDaily() bool { return tc != nil && tc.DaysPerMove != 0 }

func (tc *TimeControl) perMove() millis { return millis(tc.DaysPerMove) * day }

func (tc *TimeControl) validateDaily() error {
	if *tc != (TimeControl{DaysPerMove: tc.DaysPerMove}) {
		return words.Refuse(ErrBadRequest, words.New("room.dailyAlone", "a clock has either daysPerMove or times in milliseconds"))
	}
	return CheckRange("daysPerMove", tc.DaysPerMove, 1, maxDaysPerMove)
}

func (g *game) isDaily() bool { return g.control.isDaily() }

// DailyPlayers returns the people of the room's game if it is a daily one that has not ended.
func (s *State) DailyPlayers() []string {
	if !s.game.isDaily() || s.game.status() == Finished {
		return nil
	}
	return peopleIn(s.game.players)
}

// IsDaily reports whether the room's games have days for each move.
func (s *State) IsDaily() bool { return s.game.isDaily() }

// waitsForSameMove reports whether two states of a daily game look the same in its players' lists.
func (g *game) waitsForSameMove(other *game) bool {
	return g.turnStart == other.turnStart && g.plies() == other.plies() && g.paused == other.paused
}
