package tournament

import (
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
)

// NamedID is the id of someone who is added by name, after so many earlier holders of that name.
func (s *State) NamedID(name string, earlier int) string {
	return s.DerivedID("player", names.Key(name), earlier)
}

// Join adds players, or brings them back.
type Join struct {
	Players     []string
	NoDevice    bool
	ByOrganiser bool
}

func (c Join) apply(s *State, f *Facts) error {
	for _, id := range c.Players {
		who := s.find(id)
		if who >= 0 && s.Entrants[who].isAttending() {
			continue
		}
		switch isOut := who < 0 || s.Entrants[who].Withdrawn; {
		case s.Status() == Finished:
			return errFinished
		case isOut && s.Settings.Closed && !c.ByOrganiser:
			return words.Refuse(ErrNotAllowed, words.New("tournament.closed", "only an organiser can add players to this tournament"))
		case who >= 0:
			s.Entrants[who].Withdrawn = false
			s.setAbsent(who, false, f)
			continue
		case s.isRoundRobin() && s.Status() == Playing && len(s.Entrants)%2 == 0:
			return words.Refuse(ErrWrongStage, words.New("tournament.noFreeSeat", "this round robin has begun, and has no free seat"))
		}
		s.Entrants = append(s.Entrants, Entrant{ID: id, NoDevice: c.NoDevice})
		s.free(len(s.Entrants)-1, f)
		if err := s.checkSize(); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) checkSize() error {
	if err := history.CheckSize(len(s.Entrants), s.plannedRounds()); err != nil {
		return words.Refuse(ErrFull, words.Of(err))
	}
	return nil
}

// Withdraw takes a player out of the rounds to come. Before the first, it leaves no trace of them.
type Withdraw string

func (id Withdraw) apply(s *State, _ *Facts) error {
	switch who := s.find(string(id)); {
	case who < 0 || s.Entrants[who].Withdrawn || s.Status() == Finished:
	case s.Status() == Open:
		s.Entrants = slices.Delete(s.Entrants, who, who+1)
		s.Apart = slices.DeleteFunc(s.Apart, func(pair [2]string) bool { return slices.Contains(pair[:], string(id)) })
	default:
		s.Entrants[who].Withdrawn, s.Entrants[who].Bye = true, history.Pending
	}
	return nil
}

// Mark sets those of a player's marks that are not nil.
type Mark struct {
	Player           string
	Absent, NoDevice *bool
}

func (c Mark) apply(s *State, f *Facts) error {
	who := s.find(c.Player)
	if who < 0 || c.Player == Computer {
		return ErrNoPlayer
	}
	if c.Absent != nil {
		s.setAbsent(who, *c.Absent, f)
	}
	if c.NoDevice != nil {
		s.Entrants[who].NoDevice = *c.NoDevice
	}
	return nil
}

// RollCall lists who is here. Everyone else is absent.
type RollCall []string

func (here RollCall) apply(s *State, f *Facts) error {
	if slices.ContainsFunc(here, func(id string) bool { return s.find(id) < 0 }) {
		return ErrNoPlayer
	}
	for who, e := range s.Entrants {
		s.setAbsent(who, !e.isComputer() && !slices.Contains(here, e.ID), f)
	}
	return nil
}

func (s *State) setAbsent(who int, absent bool, f *Facts) {
	if s.Entrants[who].Absent && !absent {
		s.free(who, f)
	}
	s.Entrants[who].Absent = absent
}

// KeepApart keeps two players from meeting, or lets them again.
type KeepApart struct {
	Players [2]string
	Apart   bool
}

func (c KeepApart) apply(s *State, _ *Facts) error {
	slices.Sort(c.Players[:])
	switch at := slices.Index(s.Apart, c.Players); {
	case c.Apart == (at >= 0):
	case !c.Apart:
		s.Apart = slices.Delete(s.Apart, at, at+1)
	case s.isRoundRobin():
		return errFixedTable
	case c.Players[0] == c.Players[1]:
		return errNotAPair
	case s.find(c.Players[0]) < 0 || s.find(c.Players[1]) < 0:
		return ErrNoPlayer
	case len(s.Apart) == maxApart:
		return words.Refuse(ErrFull, words.New("tournament.manyApart", "at most %d pairs can be kept apart", words.Arg("max", maxApart)))
	default:
		s.Apart = append(s.Apart, c.Players)
	}
	return nil
}

// GiveBye gives a player a bye in the next round, or in one that they missed. An empty Bye takes it back.
type GiveBye struct {
	Round  int
	Player string
	Bye    history.Result
}

func (s *State) hasByes() bool { return !s.isArena() && !s.isRoundRobin() }

var givenByes = []history.Result{history.FullBye, history.HalfBye, history.ZeroBye}

func (c GiveBye) apply(s *State, _ *Facts) error {
	who := s.find(c.Player)
	switch {
	case !s.hasByes():
		return words.Refuse(ErrNotAllowed, words.New("tournament.noByes", "a bye can be given only in a Swiss or on a ladder"))
	case c.Bye != history.Pending && !slices.Contains(givenByes, c.Bye):
		return ErrBadBye
	case who < 0 || c.Player == Computer:
		return ErrNoPlayer
	case c.Round <= len(s.Rounds):
		return s.giveLateBye(&s.Rounds[c.Round-1], who, c.Bye)
	case s.Status() == Finished:
		return errFinished
	case c.Round > len(s.Rounds)+1:
		return s.errNotNextRound()
	}
	s.Entrants[who].Bye = c.Bye
	return nil
}

// giveLateBye never removes a board, since those after it would change their numbers.
func (s *State) giveLateBye(round *Round, who int, bye history.Result) error {
	switch at := slices.IndexFunc(round.Boards, func(b Board) bool { return b.seats(who) }); {
	case at < 0 && bye == history.Pending:
	case at < 0:
		round.Boards = append(round.Boards, givenBye(who, bye))
		return s.checkRoomFor(0)
	case !slices.Contains(givenByes, round.Boards[at].Result):
		return words.Refuse(ErrWrongStage, words.New("tournament.alreadyPaired", "that player was paired in that round"))
	case bye == history.Pending:
		round.Boards[at].Result = history.ZeroBye
	default:
		round.Boards[at].Result = bye
	}
	return nil
}
