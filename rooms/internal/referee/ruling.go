package referee

import "github.com/chessroom/chessroom/internal/arranged"

// Rule returns the events by which whoever arranged a game steps in. There are none if the game has
// ended, or if the ruling has been made already.
func (s *State) Rule(id string, ruling arranged.Ruling, f *Facts) ([]Event, error) {
	g := &s.game
	if s.ArrangedGame() != id || g.status() != Playing {
		return nil, nil
	}
	switch ruling.Stage {
	case arranged.Running:
		if wait, _ := g.noShowWait(); millis(ruling.NoShowMs) <= wait {
			return nil, nil
		}
		wait := millis(ruling.NoShowMs)
		return []Event{&extended{NoShow: wait}}, CheckRange("noShowMs", wait, minNoShowWait, maxNoShowWait)
	case arranged.Played:
		return []Event{g.end(Result{Winner: ruling.Winner, Reason: Adjudication}, f)}, nil
	case arranged.Forfeited:
		return []Event{g.end(Result{Winner: ruling.Winner, Reason: Forfeit}, f)}, nil
	default:
		return []Event{g.end(Result{Reason: Unfinished}, f)}, nil
	}
}

// extended gives each side of an arranged game more time for its first move.
type extended struct {
	NoShow millis `json:"noShow"`
}

func (*extended) name() string { return "extended" }

func (e *extended) apply(s *State, _ Instant) error {
	if !s.isArranged() {
		return ErrNotAllowed
	}
	terms := *s.settings.Terms
	terms.NoShowMs = int64(e.NoShow)
	s.settings.Terms, s.game.terms = &terms, &terms
	return nil
}

// EndedTournamentGame returns the id of the tournament whose game the room holds, if that has ended.
func (s *State) EndedTournamentGame() (tournament string, ended bool) {
	if !s.isArranged() || s.game.status() != Finished {
		return "", false
	}
	return s.settings.Terms.Tournament, s.settings.Terms.Tournament != ""
}
