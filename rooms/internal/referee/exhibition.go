package referee

import "github.com/chessroom/chessroom/internal/words"

// direct pauses, resumes, steps, paces, ends or restarts a game that the computer plays against itself.
func (s *State) direct(player string, cmd *Command, f *Facts) ([]Event, error) {
	g := &s.game
	switch {
	case !s.isExhibition() || player != s.settings.Director:
		return nil, words.Refuse(ErrNotAllowed, words.New("room.notDirector", "only whoever set up a game between computers can direct it"))
	case cmd.Kind == Restart:
		return s.nextGame(s.seats, f.Dice), nil
	case cmd.Kind == End && g.status() == Playing:
		return []Event{g.end(Result{Reason: Unfinished}, f)}, nil
	case s.receipts.length >= maxDirections:
		return nil, words.Refuse(ErrNotAllowed, words.New("room.tooManyDirections", "this game has had too many directions; restart it"))
	case cmd.Kind == Pace:
		return []Event{&paced{Pace: millis(cmd.PaceMs)}}, nil
	case g.status() != Playing:
		return nil, ErrNotPlaying
	case cmd.Kind == Step && !g.stepping:
		return []Event{&stepped{}}, nil
	case cmd.Kind == Pause && !g.paused:
		return []Event{&paused{}}, nil
	case cmd.Kind == Resume && g.paused:
		return []Event{&resumed{}}, nil
	default:
		return nil, nil
	}
}
