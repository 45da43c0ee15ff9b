package rooms

import "github.com/chessroom/chessroom/internal/words"

// direct pauses, resumes, steps, paces or restarts a game that the computer plays against itself.
func (s *state) direct(player string, cmd *Command, f *facts) ([]event, error) {
	g := &s.game
	switch {
	case !s.isExhibition() || player != s.settings.Director:
		return nil, words.Refuse(ErrNotAllowed, words.New("room.notDirector", "only whoever set up a game between computers can direct it"))
	case cmd.Kind == Restart:
		return s.nextGame(s.seats, f.dice), nil
	case len(s.receipts) >= maxDirections:
		return nil, words.Refuse(ErrNotAllowed, words.New("room.tooManyDirections", "this game has had too many directions; restart it"))
	case cmd.Kind == Pace:
		return []event{&paced{Pace: millis(cmd.PaceMs)}}, nil
	case g.status() != Playing:
		return nil, ErrNotPlaying
	case cmd.Kind == Step && !g.stepping:
		return []event{&stepped{}}, nil
	case cmd.Kind == Pause && !g.paused:
		return []event{&paused{}}, nil
	case cmd.Kind == Resume && g.paused:
		return []event{&resumed{}}, nil
	default:
		return nil, nil
	}
}
