package referee

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// Decide returns the events that a valid command from player causes: none if it changes nothing.
// The caller has already stored whatever was overdue.
func (s *State) Decide(player string, cmd *Command, f *Facts) ([]Event, error) {
	if err := s.CheckGame(cmd); err != nil {
		return nil, err
	}
	if err := s.guardTransfer(player, cmd); err != nil {
		return nil, err
	}
	switch cmd.Type {
	case Sit:
		return s.sit(player, f)
	case Request:
		return s.request(player, cmd, f)
	case Direct:
		return s.direct(player, cmd, f)
	}

	color, seated := s.colorOf(player)
	if !seated {
		return nil, ErrNotSeated
	}
	if s.game.isSameDevice() {
		color = s.game.sideFor(cmd)
	}
	switch cmd.Type {
	case Leave:
		return s.leave(color, f), nil
	case Propose:
		return s.offer(cmd.Kind, color, f)
	case Accept, Decline:
		return s.answer(cmd, color, f)
	}

	if s.game.status() != Playing {
		return nil, ErrNotPlaying
	}
	switch cmd.Type {
	case Play:
		return s.game.move(cmd, color, f)
	case Resign:
		return []Event{s.game.end(s.game.winIfAble(color.Other(), Resignation), f)}, nil
	case Abort:
		return s.game.abort(f)
	case Claim:
		return s.claim(cmd.Kind, color, f)
	}
	return nil, words.Refuse(ErrBadRequest, words.New("room.notAChange", "%s does not change a room",
		words.Arg("type", string(cmd.Type))))
}

// CheckGame refuses a command that is meant for another game.
func (s *State) CheckGame(cmd *Command) error {
	if cmd.Game != "" && cmd.Game != s.game.id {
		return ErrStaleGame
	}
	return nil
}

func (g *game) move(cmd *Command, color chess.Color, f *Facts) ([]Event, error) {
	switch {
	case g.paused:
		return nil, words.Refuse(ErrNotPlaying, words.New("room.paused", "the game is paused"))
	case color != g.turn():
		return nil, ErrNotYourTurn
	case *cmd.Ply != g.plies():
		return nil, words.Refuse(ErrStalePly, words.New("room.stalePly", "%d plies have been played, not %d",
			words.Arg("played", g.plies()), words.Arg("sent", *cmd.Ply)))
	}
	move, err := parseMove(&g.board.position, cmd)
	if err != nil {
		return nil, err
	}
	return g.play(move, g.turnTime(f)-allowance(cmd)), nil
}

func parseMove(position *chess.Position, cmd *Command) (chess.Move, error) {
	if cmd.UCI != "" {
		return position.ParseUCI(cmd.UCI)
	}
	return position.ParseMove(cmd.SAN)
}

// play returns the events of a legal move that is charged spent.
func (g *game) play(move chess.Move, spent millis) []Event {
	left := g.left
	left[g.turn()] = g.press(spent)
	events := []Event{&moved{UCI: g.board.position.UCI(move), Left: left[g.turn()]}}
	if result, over := g.resultOf(move); over {
		events = append(events, &ended{Result: result, Left: left})
	}
	return events
}

func (g *game) abort(f *Facts) ([]Event, error) {
	if !g.allowsAbort() {
		return nil, words.Refuse(ErrNotAllowed, words.New("room.abortForbidden", "this game cannot be aborted"))
	}
	if !g.canAbort() {
		return nil, words.Refuse(ErrNotAllowed, words.New("room.tooLateToAbort", "a game cannot be aborted once both sides have moved"))
	}
	return []Event{g.end(Result{Reason: Aborted}, f)}, nil
}

func (s *State) claim(kind Kind, color chess.Color, f *Facts) ([]Event, error) {
	barred := s.isRemoved(color.Other(), f.Names)
	if wait, away := s.untilClaimable(color.Other(), f); !barred && (!away || wait > 0) {
		return nil, ErrTooEarly
	}
	result := Result{Reason: Abandoned}
	if kind == Win {
		result = s.game.winIfAble(color, Abandoned)
	}
	return []Event{s.game.end(result, f)}, nil
}

// isRemoved reports whether color cannot come back to the game in progress, so that nobody need wait.
func (s *State) isRemoved(color chess.Color, names Names) bool {
	return s.game.status() == Playing && s.seats[color].isPerson() && names[s.seats[color].Player].Barred
}

// untilClaimable is the time until color's opponent may claim the game. It reports false unless
// color is away from a game in progress, and one that absence can lose.
func (s *State) untilClaimable(color chess.Color, f *Facts) (millis, bool) {
	if s.game.status() != Playing || s.game.isDaily() || s.game.isSameDevice() {
		return 0, false
	}
	wait := longAbsence
	if s.game.clockRuns() {
		wait = millisOf(f.Grace)
	}
	return f.untilAwayFor(s.seats[color], wait, s.game.graceStart)
}
