package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/history"
)

// Stop is a game that its board no longer waits for, and that must be ended if it is running.
type Stop struct {
	Game   string         `json:"game"`
	Result history.Result `json:"result,omitempty"`
	At     int64          `json:"at"`
}

// Ruling is how the game is to end.
func (s Stop) Ruling() arranged.Ruling {
	return cmp.Or(outcomes[s.Result], arranged.Ruling{Stage: arranged.CalledOff})
}

// MayStillOpen reports whether a game that does not exist could yet be opened by a node that is behind.
func (s Stop) MayStillOpen(f *Facts) bool { return f.now() < s.At+stopPatience.Milliseconds() }

var outcomes = map[history.Result]arranged.Ruling{
	history.WhiteWins:      {Stage: arranged.Played, Winner: new(chess.White)},
	history.BlackWins:      {Stage: arranged.Played, Winner: new(chess.Black)},
	history.Draw:           {Stage: arranged.Played},
	history.WhiteByForfeit: {Stage: arranged.Forfeited, Winner: new(chess.White)},
	history.BlackByForfeit: {Stage: arranged.Forfeited, Winner: new(chess.Black)},
	history.BothForfeit:    {Stage: arranged.Forfeited},
}

// ResultOf is Pending for a game that was called off.
func ResultOf(o arranged.Outcome) history.Result {
	for result, r := range outcomes {
		if r.Stage == o.Stage && (r.Winner == o.Winner || r.Winner != nil && o.Winner != nil && *r.Winner == *o.Winner) {
			return result
		}
	}
	return history.Pending
}

// Game is the game of a board that waits for one.
type Game struct {
	arranged.Game
	Opened    bool // it is known to exist
	Extending bool // its room has yet to hear of Terms.NoShowMs
}

// OpenGames returns the games whose results are awaited.
func (s *State) OpenGames() (games []Game) {
	clock := cmp.Or(s.Settings.Clock, &Clock{})
	side := func(who int) arranged.Side {
		side := arranged.Side{Player: s.idOf(who), Time: time.Duration(clock.InitialMs) * time.Millisecond}
		if side.Player == Computer {
			side.Player, side.Level = "", s.computerLevel()
		}
		return side
	}
	for i, b := range s.current() {
		if !s.isOnScreen(b) {
			continue
		}
		games = append(games, Game{Opened: b.Opened, Extending: b.Extending, Game: arranged.Game{
			ID: b.Game, White: side(b.White), Black: side(b.Black),
			Increment: time.Duration(clock.IncrementMs) * time.Millisecond, Listed: s.Settings.Listed,
			Terms: arranged.Terms{
				Draw: true, NoShowMs: b.NoShowMs, BothCanForfeit: true,
				Event: s.Settings.Name, Round: Place{len(s.Rounds), i + 1}.String(), Tournament: s.ID,
			},
		}})
	}
	return games
}

// computerLevel serves a board that was paired before the computer was switched off, too.
func (s *State) computerLevel() int { return max(s.Settings.ComputerLevel, 1) }

// String is the board's Round tag in PGN.
func (p Place) String() string { return fmt.Sprintf("%d.%d", p.Round, p.Board) }

// CopiedGames returns the ids of the games from which the present round has taken results. A
// failover can bring one back to life, so they are read again before the round closes.
func (s *State) CopiedGames() (ids []string) {
	for _, b := range s.current() {
		if !s.isArena() && b.Game != "" && b.Result != history.Pending && !b.Entered {
			ids = append(ids, b.Game)
		}
	}
	return ids
}

// Report is what has been learned from the rooms, all of it at or after [Facts.Now].
// It alone lets an arena's time run out, since it has every result that came in time.
type Report struct {
	Outcomes map[string]arranged.Outcome // of open games, by id
	Revived  []string                    // those of [State.CopiedGames] that are running again
	Extended map[string]int64            // the time for a first move that a room now has
	Stopped  []string
}

// HasForfeit reports whether the report needs [Facts.People].
func (r Report) HasForfeit() bool {
	for _, outcome := range r.Outcomes {
		if outcome.Stage == arranged.Forfeited {
			return true
		}
	}
	return false
}

func (r Report) apply(s *State, f *Facts) error {
	for i := range s.current() {
		b := &s.current()[i]
		if !b.Entered && !s.Ended && slices.Contains(r.Revived, b.Game) {
			b.Result = history.Pending
			b.NoShowMs = s.Settings.NoShowMs
		}
		if outcome, known := r.Outcomes[b.Game]; known {
			b.Opened, b.Room = true, cmp.Or(outcome.Room, b.Room)
			b.Extending = b.Extending && r.Extended[b.Game] != b.NoShowMs
			s.copyOutcome(b, outcome, f)
		}
	}
	s.Stops = slices.DeleteFunc(s.Stops, func(stop Stop) bool { return slices.Contains(r.Stopped, stop.Game) })
	s.Ended = s.Ended || s.isArena() && s.Timer.isUp(f)
	return s.endIfNeglected(f)
}

func (s *State) copyOutcome(b *Board, outcome arranged.Outcome, f *Facts) {
	if !s.isOnScreen(*b) || outcome.Stage == arranged.Running || s.isArena() && outcome.EndedAt.UnixMilli() > s.Timer.Until {
		return
	}
	b.Result = ResultOf(outcome)
	b.Stopped = b.Result == history.Pending
	s.release(b, f)
	if !s.isArena() && s.Settings.PauseMs == 0 {
		return
	}
	// With nobody to notice that they have gone, they would keep one opponent after another waiting.
	// A bot keeps nobody waiting for long, and could not say that it is back.
	for who, won := range map[int]history.Result{b.White: history.WhiteByForfeit, b.Black: history.BlackByForfeit} {
		if outcome.Stage == arranged.Forfeited && b.Result != won && s.idOf(who) != Computer && !f.People[s.idOf(who)].Bot {
			s.Entrants[who].Absent = true
		}
	}
}

// endIfNeglected keeps strangers' leftovers from using up the number that may be unfinished.
func (s *State) endIfNeglected(f *Facts) error {
	idle := Timer{s.ChangedAt, s.ChangedAt + neglectTime.Milliseconds()}
	switch {
	case s.ByHost || s.Status() == Finished || f.now() < idle.Until:
		return nil
	case !idle.isUp(f): // The server was off for some of that time.
		s.ChangedAt = idle.after(f).Until - neglectTime.Milliseconds()
		return nil
	case s.Status() == Open:
		return Delete{}.apply(s, f)
	default:
		return Finish{}.apply(s, f)
	}
}

// HasWork reports whether something is to be asked of the rooms.
func (s *State) HasWork() bool {
	return s.Deleted || len(s.Stops) > 0 || slices.ContainsFunc(s.current(), s.isOnScreen)
}

// IsGone reports whether a deleted tournament has nothing left to do.
func (s *State) IsGone() bool { return s.Deleted && len(s.Stops) == 0 }

// Deadline is when time alone will next change the tournament, or zero if it never will.
func (s *State) Deadline() time.Time {
	switch {
	case s.Timer.Runs():
		return time.UnixMilli(s.Timer.Until)
	case !s.ByHost && s.Status() != Finished:
		return time.UnixMilli(s.ChangedAt).Add(neglectTime)
	default:
		return time.Time{}
	}
}

// Seated returns the people who are at an open board.
func (s *State) Seated() (ids []string) {
	for _, b := range s.current() {
		if s.isOpen(b) && !b.Stopped {
			ids = append(ids, s.idOf(b.White), s.idOf(b.Black))
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == Computer })
}

// GameOf reports whether a player is taken to be playing now, and in which game if it is on screens.
func (s *State) GameOf(player string, f *Facts) (game string, playing bool) {
	who := s.find(player)
	for _, b := range s.current() {
		if who < 0 || !b.seats(who) || !s.isOpen(b) || b.Stopped {
			continue
		}
		recent := s.isArena() || f.now() < s.Rounds[len(s.Rounds)-1].StartedAt+realGameTime.Milliseconds()
		return b.Game, b.Game != "" || recent && !s.Entrants[who].Withdrawn
	}
	return "", false
}
