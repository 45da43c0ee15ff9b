package tournament

import (
	"cmp"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/limits"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
)

// Settings are an organiser's choices.
type Settings struct {
	Name   string         `json:"name"`
	Format pairing.Format `json:"format"`
	Clock  *Clock         `json:"clock,omitempty"` // nil for untimed games
	Rated  bool           `json:"rated,omitempty"`

	Rounds     int   `json:"rounds,omitempty"`     // of a Swiss, or of a ladder that has a set end
	Double     bool  `json:"double,omitempty"`     // of a round robin
	DurationMs int64 `json:"durationMs,omitempty"` // of an arena
	Streaks    bool  `json:"streaks,omitempty"`    // of an arena

	NoShowMs     int64 `json:"noShowMs,omitempty"` // the time for a first move
	OverTheBoard bool  `json:"overTheBoard,omitempty"`
	// PauseMs is how long after a round's last result the next starts by itself. Zero is by hand.
	PauseMs int64 `json:"pauseMs,omitempty"`
	// ComputerLevel has the computer fill an odd seat. Zero gives a bye instead.
	ComputerLevel int `json:"computerLevel,omitempty"`

	Listed bool `json:"listed,omitempty"` // for anyone to find, with its games in the lobby
	Closed bool `json:"closed,omitempty"` // only an organiser can add players
}

// Clock is each player's time in each game.
type Clock struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
}

// normalize checks the settings, fills in defaults, and drops those that the format has no use for.
func (s *Settings) normalize() (err error) {
	if s.Name, err = names.Tournament(s.Name); err != nil {
		return err
	}
	noShow := defaultNoShow
	if s.Format != pairing.ArenaFormat {
		s.DurationMs, s.Streaks = 0, false
	}
	s.Double = s.Double && s.Format == pairing.RoundRobinFormat
	switch s.Format {
	case pairing.SwissFormat:
		err = checkRange("rounds", s.Rounds, 1, history.MaxRounds)
	case pairing.LadderFormat:
		err = checkRange("rounds", s.Rounds, 0, history.MaxRounds)
	case pairing.RoundRobinFormat:
		s.Rounds = 0
	case pairing.ArenaFormat:
		s.Rounds, s.PauseMs, noShow = 0, 0, defaultArenaNoShow
		err = checkTime("durationMs", s.DurationMs, shortestWait, maxDuration)
	default:
		return words.Refuse(ErrBadRequest, words.New("tournament.badFormat", "format must be swiss, roundRobin, arena or ladder"))
	}
	s.NoShowMs = cmp.Or(s.NoShowMs, noShow.Milliseconds())
	return cmp.Or(err, s.Clock.check(),
		checkTime("noShowMs", s.NoShowMs, shortestWait, maxNoShow),
		checkTime("pauseMs", s.PauseMs, 0, maxPause),
		checkRange("computerLevel", s.ComputerLevel, 0, ai.MaxLevel))
}

func (c *Clock) check() error {
	if c == nil {
		return nil
	}
	return cmp.Or(
		checkTime("initialMs", c.InitialMs, limits.MinInitial, limits.MaxInitial),
		checkTime("incrementMs", c.IncrementMs, 0, limits.MaxIncrement))
}

func checkTime(field string, ms int64, least, most time.Duration) error {
	return checkRange(field, ms, least.Milliseconds(), most.Milliseconds())
}

func checkRange[N int | int64](field string, n, least, most N) error {
	if n < least || n > most {
		return words.Refuse(ErrBadRequest, words.New("tournament.outOfRange", "%s must be from %d to %d, not %d",
			words.Arg("field", field), words.Arg("min", least), words.Arg("max", most), words.Arg("value", n)))
	}
	return nil
}

// Configure edits the settings. Games that have begun keep the terms that they had.
type Configure func(*Settings) error

func (edit Configure) apply(s *State, _ *Facts) error {
	old, next := s.Settings, &s.Settings
	if old.Clock != nil {
		next.Clock = new(*old.Clock)
	}
	if err := edit(next); err != nil {
		return err
	}
	if err := next.normalize(); err != nil {
		return err
	}
	if s.Status() != Open && (next.Format != old.Format || next.Rated != old.Rated || next.Double != old.Double || next.Streaks != old.Streaks) {
		return words.Refuse(ErrWrongStage, words.New("tournament.settingFixed", "format, rated, double and streaks are fixed once a tournament has started"))
	}
	if next.Rounds != 0 && next.Rounds < len(s.Rounds) {
		return checkRange("rounds", next.Rounds, len(s.Rounds), history.MaxRounds)
	}
	if s.Timer.Runs() {
		s.Timer.Until += next.DurationMs - old.DurationMs + next.PauseMs - old.PauseMs
	}
	if next.Format != old.Format && !s.hasByes() {
		for i := range s.Entrants {
			s.Entrants[i].Bye = history.Pending
		}
	}
	return s.checkSize()
}
