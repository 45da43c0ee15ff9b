package referee

import (
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// ComputerTurn identifies what a search is for. When it changes, the search is of no use.
type ComputerTurn struct {
	game  string
	plies int
	start Instant
	pace  millis
}

// ComputerTurn identifies the present turn.
func (s *State) ComputerTurn() ComputerTurn {
	turn := ComputerTurn{game: s.game.id, plies: s.game.plies(), start: s.game.turnStart}
	if !s.game.stepping {
		turn.pace = s.settings.Pace
	}
	return turn
}

// searchOptions are the engine's orders for the side to move.
func (g *game) searchOptions(dice Dice) ai.Options {
	strength := g.mover().Computer
	opts := ai.Options{Level: strength.Level, Depth: strength.Depth, Book: true, Seed: dice.Seed()}
	if g.clockTicks() {
		opts.Remaining, opts.Increment = g.left[g.turn()].duration(), millis(g.control.IncrementMs).duration()
	}
	return opts
}

// WantsComputer reports whether the computer should be thinking.
func (s *State) WantsComputer(f *Facts) bool {
	g := &s.game
	if g.status() != Playing || g.mover().Computer == nil || g.paused && !g.stepping {
		return false
	}
	return !s.isExhibition() || len(f.Presence.Online) > 0
}

// PlaysComputer reports whether the computer has a game in progress here.
func (s *State) PlaysComputer() bool { return s.hasComputer() && s.game.status() == Playing }

// Search is the work of finding the computer's next move.
type Search struct {
	Game    *chess.Game // the searcher's own copy
	Options ai.Options
	Wait    time.Duration // from now, before the move may be played
}

// Search returns what the engine is to do, while [State.WantsComputer].
func (s *State) Search(f *Facts) Search {
	wait := s.ComputerTurn().pace
	if !s.isExhibition() { // A person does not answer to a metronome.
		wait = wait*2/3 + millis(f.Dice.IntN(int(wait*2/3+1)))
	}
	wait -= f.Now.since(s.game.turnStart)
	return Search{Game: s.game.board.replay(), Options: s.game.searchOptions(f.Dice), Wait: wait.duration()}
}

// PlayFound returns the events of the computer's move, which took spent to find.
func (s *State) PlayFound(move chess.Move, spent time.Duration) []Event {
	return s.game.play(move, millisOf(spent))
}
