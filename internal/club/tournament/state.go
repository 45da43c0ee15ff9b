package tournament

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
)

// Computer is the id of the player who fills an odd seat.
const Computer = "computer"

// State is a tournament. Its JSON is stored, and names nobody. Times are in Unix milliseconds.
type State struct {
	ID string `json:"id"`
	// Secret is all the chance that a tournament has: its games' ids and its first colour follow from it.
	Secret    uuid.UUID `json:"secret"`
	Organiser string    `json:"organiser"`
	ByHost    bool      `json:"byHost,omitempty"`
	Settings  Settings  `json:"settings"`

	Seq        int64 `json:"seq"`
	CreatedAt  int64 `json:"createdAt"`
	ChangedAt  int64 `json:"changedAt"`
	FinishedAt int64 `json:"finishedAt,omitempty"`
	// Ended is set by hand or by an arena's time, and voids the boards that have no result.
	Ended bool `json:"ended,omitempty"`
	// Deleted hides it until its games are stopped.
	Deleted bool `json:"deleted,omitempty"`

	Entrants []Entrant   `json:"entrants,omitempty"` // in the order of joining; boards point into it
	Order    []int       `json:"order,omitempty"`    // those who have a start number, by that number
	Apart    [][2]string `json:"apart,omitempty"`
	Rounds   []Round     `json:"rounds,omitempty"`

	Timer Timer  `json:"timer,omitzero"` // an arena's time, or a pause
	Stuck bool   `json:"stuck,omitempty"`
	Stops []Stop `json:"stops,omitempty"`
}

// Entrant is someone who has joined.
type Entrant struct {
	ID        string         `json:"id"`
	NoDevice  bool           `json:"noDevice,omitempty"`
	Absent    bool           `json:"absent,omitempty"`
	Withdrawn bool           `json:"withdrawn,omitempty"`
	Bye       history.Result `json:"bye,omitempty"`    // in the next round
	FreeAt    int64          `json:"freeAt,omitempty"` // since when they have waited in an arena
}

// Round is a round that has started.
type Round struct {
	StartedAt    int64         `json:"startedAt"`
	OverTheBoard bool          `json:"overTheBoard,omitempty"`
	Apart        pairing.Apart `json:"apart,omitempty"` // when it was paired, for a checker
	Boards       []Board       `json:"boards,omitempty"`
}

// Board is a game or a bye. Its players are places in [State.Entrants].
type Board struct {
	pairing.Board
	Game     string `json:"game,omitempty"` // empty on a real set
	Restarts int    `json:"restarts,omitempty"`
	Opened   bool   `json:"opened,omitempty"` // the game is known to exist
	Room     string `json:"room,omitempty"`

	NoShowMs  int64 `json:"noShowMs,omitempty"`
	Extending bool  `json:"extending,omitempty"` // the room has yet to hear of NoShowMs
	Entered   bool  `json:"entered,omitempty"`
	Stopped   bool  `json:"stopped,omitempty"`
}

// Facts are all that a decision may know beyond the state.
type Facts struct {
	Now     time.Time
	Outages []struct{ From, To time.Time } // oldest first
	People  map[string]Person              // needed only to pair
}

// Person is what pairing asks about an entrant.
type Person struct {
	history.Entrant
	Barred bool // blocked or erased
	Bot    bool
}

func (f *Facts) now() int64 { return f.Now.UnixMilli() }

// Command is a change to a tournament. Carried out twice in a row, it changes nothing the second time.
type Command interface {
	apply(s *State, f *Facts) error
}

// New returns an open tournament.
func New(id string, secret uuid.UUID, organiser string, byHost bool, settings Settings, f *Facts) (*State, error) {
	if err := settings.normalize(); err != nil {
		return nil, err
	}
	return &State{
		ID: id, Secret: secret, Organiser: organiser, ByHost: byHost, Settings: settings,
		Seq: 1, CreatedAt: f.now(), ChangedAt: f.now(),
	}, nil
}

// After returns the state that follows commands, and leaves s as it is. If they change nothing, it returns s.
func (s *State) After(f *Facts, commands ...Command) (*State, error) {
	next := s.clone()
	next.Timer = next.Timer.after(f)
	for _, command := range commands {
		if err := command.apply(next, f); err != nil {
			return nil, err
		}
		next.settle(f)
	}
	if reflect.DeepEqual(s, next) {
		return s, nil
	}
	if s.Stuck { // Whatever has changed may have made a pairing possible.
		next.Stuck = false
		next.settle(f)
	}
	next.Seq, next.ChangedAt = s.Seq+1, f.now()
	return next, nil
}

func (s *State) clone() *State {
	c := *s
	c.Entrants, c.Order, c.Apart = slices.Clone(s.Entrants), slices.Clone(s.Order), slices.Clone(s.Apart)
	c.Rounds, c.Stops = slices.Clone(s.Rounds), slices.Clone(s.Stops)
	for i := range c.Rounds {
		c.Rounds[i].Boards = slices.Clone(c.Rounds[i].Boards)
	}
	return &c
}

// settle draws the consequences of a change: the end, or the pause before the next round.
func (s *State) settle(f *Facts) {
	between := len(s.Rounds) > 0 && !s.isArena() && !s.isRoundOpen()
	if !s.Ended && (!between || len(s.Rounds) < s.lastRound()) {
		s.FinishedAt = 0
	} else if s.FinishedAt == 0 {
		s.FinishedAt = f.now()
	}
	switch {
	case s.Status() != Playing:
		s.Timer = Timer{}
	case s.isArena():
	case !between || s.Settings.PauseMs == 0 || s.Stuck:
		s.Timer = Timer{}
	case !s.Timer.Runs():
		s.Timer = timerFor(s.Settings.PauseMs, f)
	}
}

// Status is the stage that the tournament is at.
func (s *State) Status() Status {
	switch {
	case s.FinishedAt != 0:
		return Finished
	case len(s.Rounds) == 0:
		return Open
	default:
		return Playing
	}
}

func (s *State) isArena() bool      { return s.Settings.Format == pairing.ArenaFormat }
func (s *State) isRoundRobin() bool { return s.Settings.Format == pairing.RoundRobinFormat }

// plannedRounds is zero for a ladder with no set end.
func (s *State) plannedRounds() int {
	switch {
	case s.isArena():
		return 1
	case s.isRoundRobin():
		return pairing.RoundRobinRounds(max(len(s.Entrants), 2), s.Settings.Double)
	default:
		return s.Settings.Rounds
	}
}

func (s *State) lastRound() int {
	if planned := s.plannedRounds(); planned > 0 {
		return planned
	}
	return history.MaxRounds
}

// current returns the boards of the latest round. No other round can have one that is open.
func (s *State) current() []Board {
	if len(s.Rounds) == 0 {
		return nil
	}
	return s.Rounds[len(s.Rounds)-1].Boards
}

func (s *State) isRoundOpen() bool { return slices.ContainsFunc(s.current(), s.isOpen) }

// isVoid reports whether a board has no result, and nothing waits for one.
func (s *State) isVoid(b Board) bool {
	return b.Result == history.Pending && (s.Ended || b.Stopped && s.isArena())
}

func (s *State) isOpen(b Board) bool { return b.Result == history.Pending && !s.isVoid(b) }

// isOnScreen reports whether a board waits for the result of its game.
func (s *State) isOnScreen(b Board) bool { return s.isOpen(b) && b.Game != "" && !b.Stopped }

func (b Board) isBye() bool         { return b.Black == history.Nobody }
func (b Board) seats(who int) bool  { return b.White == who || b.Black == who }
func (e Entrant) isComputer() bool  { return e.ID == Computer }
func (e Entrant) isAttending() bool { return !e.Withdrawn && !e.Absent }
func (s *State) find(id string) int {
	return slices.IndexFunc(s.Entrants, func(e Entrant) bool { return e.ID == id })
}
func (s *State) idOf(who int) string { return s.Entrants[who].ID }

// DerivedID returns a UUID that nobody can guess, and that is the same whenever the parts are.
func (s *State) DerivedID(parts ...any) string {
	return uuid.NewSHA1(s.Secret, fmt.Appendln(nil, parts...)).String()
}

// People returns the ids of the organiser and of every entrant who is a person.
func (s *State) People() []string {
	ids := []string{s.Organiser}
	for _, e := range s.Entrants {
		if !e.isComputer() {
			ids = append(ids, e.ID)
		}
	}
	return ids
}
