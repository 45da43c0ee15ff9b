package referee

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/chessroom/chessroom/internal/arranged"
)

// Terms are the rules of a game that was arranged for its players.
type Terms = arranged.Terms

// Arrange returns the first events of the room with a name in which game is played.
func Arrange(game arranged.Game, name string, dice Dice) ([]Event, error) {
	if err := checkArrangement(game); err != nil {
		return nil, err
	}
	opts := Options{Name: &name, Private: new(!game.Listed), Variant: game.Variant, FEN: game.FEN, Clock: arrangedClock(game)}
	settings, err := opts.settings(dice)
	if err != nil {
		return nil, err
	}
	settings.Terms = &game.Terms

	first := &opened{Settings: settings, Game: game.ID, FEN: settings.startFEN([2]seat{}, dice)}
	for color, side := range []arranged.Side{game.White, game.Black} {
		taken := seat{Player: side.Player, Initial: millisOf(side.Time)}
		if settings.Clock.isDaily() {
			taken.Initial = settings.Clock.perMove()
		}
		if side.Player == "" {
			taken.Player, taken.Computer = computerID, &Strength{Level: side.Level}
		}
		if err := taken.Computer.validate(); err != nil {
			return nil, err
		}
		first.Seats[color] = taken
	}
	return first.andStart(), nil
}

// checkArrangement finds a caller's mistakes, which no person meets.
func checkArrangement(game arranged.Game) error {
	white, black, terms := game.White, game.Black, game.Terms
	switch {
	case game.ID == "" || len(game.ID) > maxGameID:
		return fmt.Errorf("%w: a game's id has 1 to %d bytes", ErrBadRequest, maxGameID)
	case white.Player == black.Player:
		return fmt.Errorf("%w: a game needs two people, or a person and the computer", ErrBadRequest)
	case white.Player != "" && white.Level != 0 || black.Player != "" && black.Level != 0:
		return fmt.Errorf("%w: only the computer has a level", ErrBadRequest)
	case (millisOf(white.Time) == 0) != (millisOf(black.Time) == 0):
		return fmt.Errorf("%w: both sides have a clock, or neither", ErrBadRequest)
	case max(len(terms.Event), len(terms.Round)) > maxTag || strings.ContainsFunc(terms.Event+terms.Round, unicode.IsControl):
		return fmt.Errorf("%w: an event or a round is one line of up to %d bytes", ErrBadRequest, maxTag)
	case terms.NoShowMs != 0:
		return CheckRange("noShowMs", millis(terms.NoShowMs), minNoShowWait, maxNoShowWait)
	default:
		return nil
	}
}

// arrangedClock takes White for the room's creator.
func arrangedClock(game arranged.Game) *TimeControl {
	if game.White.Time == 0 && game.Increment == 0 && game.DaysPerMove == 0 {
		return nil
	}
	clock := &TimeControl{InitialMs: game.White.Time.Milliseconds(), IncrementMs: game.Increment.Milliseconds(), DaysPerMove: game.DaysPerMove}
	if game.Black.Time != game.White.Time {
		clock.OpponentInitialMs = game.Black.Time.Milliseconds()
	}
	return clock
}

// ArrangedGame is the id of the room's game if it was arranged, and else empty.
func (s *State) ArrangedGame() string {
	if !s.isArranged() {
		return ""
	}
	return s.game.id
}

func (s *State) isArranged() bool { return s.settings.Terms != nil }

func (g *game) allowsAbort() bool { return g.terms == nil || g.terms.Abort }

func (g *game) allowsOffer(kind Kind) bool {
	if g.terms == nil {
		return true
	}
	switch kind {
	case Draw:
		return g.terms.Draw
	case Takeback:
		return g.terms.Takeback
	case Rematch:
		return g.terms.Rematch
	default:
		return g.terms.Pause
	}
}

// noShowWait is each side's time for its first move. It reports false if there is no limit.
func (g *game) noShowWait() (millis, bool) {
	switch {
	case g.terms != nil && g.terms.NoShowMs != 0:
		return millis(g.terms.NoShowMs), true
	case g.isDaily():
		return g.control.perMove(), true
	default:
		return firstMoveWait, g.isTimed() && !g.isSameDevice()
	}
}

// noShowResult is what it costs the side to move to have made no first move.
func (g *game) noShowResult(f *Facts) Result {
	if g.terms == nil || g.terms.NoShowAborts {
		return Result{Reason: Aborted}
	}
	other := g.players[g.turn().Other()]
	if g.terms.BothCanForfeit && g.plies() == 0 && other.isPerson() && !f.online(other.Player) && f.lastCameOrWent(other.Player) == 0 {
		return Result{Reason: Forfeit}
	}
	return winFor(g.turn().Other(), Forfeit)
}

// Outcome is the game's result as whoever arranged it counts it.
func (e EndedGame) Outcome() arranged.Outcome { return e.game.outcome() }

func (g *game) outcome() arranged.Outcome {
	result := g.result
	outcome := arranged.Outcome{Stage: arranged.Played, Winner: result.Winner, EndedAt: g.endedAt.Time()}
	if result.Reason == Forfeit {
		outcome.Stage = arranged.Forfeited
	} else if !result.counts() {
		outcome.Stage = arranged.CalledOff
	}
	return outcome
}
