package tournament

import (
	"cmp"
	"slices"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
)

// IsRunningArena reports whether players are to be paired as they come free.
func (s *State) IsRunningArena() bool { return s.isArena() && s.Status() == Playing }

// free starts a player's wait for their next game in an arena.
func (s *State) free(who int, f *Facts) {
	if s.IsRunningArena() {
		s.Entrants[who].FreeAt = f.now()
	}
}

// waiter is a person who is ready for another game, if they are still there.
type waiter struct {
	id     string
	atASet bool // they need no device to be there
	who    int
	waited time.Duration
}

// waiters returns those in a running arena who have no game, and first those who have waited longest.
func (s *State) waiters(f *Facts) (waiters []waiter) {
	if !s.IsRunningArena() {
		return nil
	}
	busy := make([]bool, len(s.Entrants))
	for _, b := range s.current() {
		if s.isOpen(b) {
			busy[b.White], busy[b.Black] = true, true
		}
	}
	for who, e := range s.Entrants {
		waited := time.Duration(f.now()-e.FreeAt) * time.Millisecond
		if e.isAttending() && !e.isComputer() && !busy[who] && waited >= arenaRest {
			waiters = append(waiters, waiter{e.ID, e.NoDevice || s.Rounds[0].OverTheBoard, who, waited})
		}
	}
	slices.SortStableFunc(waiters, func(a, b waiter) int { return cmp.Compare(b.waited, a.waited) })
	return waiters
}

// PairArena gives games to those of the waiters whom it has as present.
type PairArena map[string]bool

func (present PairArena) apply(s *State, f *Facts) error {
	if !s.IsRunningArena() || s.Timer.isUp(f) {
		return nil
	}
	if slices.ContainsFunc(s.People(), func(id string) bool { _, known := f.People[id]; return !known }) {
		return nil // Someone has joined since the facts were gathered.
	}
	s.admit(f)
	waiters := slices.DeleteFunc(s.waiters(f), func(w waiter) bool { return !w.atASet && !present[w.id] })
	waiters = waiters[:min(len(waiters), arenaBatch, 2*(MaxBoards-s.boardCount()))]
	if len(waiters) > 1 {
		if err := s.pairWaiters(waiters); err != nil {
			return err
		}
	}
	for _, w := range waiters {
		if w.waited >= pairing.ArenaPatience && !w.atASet && !s.isBusy(w.who) {
			s.seatAgainstComputer(w.who)
			break
		}
	}
	return nil
}

func (s *State) pairWaiters(waiters []waiter) error {
	n := s.numbering()
	h := s.history(n)
	table, err := s.table(n, h)
	if err != nil {
		return err
	}
	req := pairing.ArenaRequest{Ranking: table.Ranking(), Apart: n.apart(s.keptApart()), FirstColor: s.firstColor()}
	for _, w := range waiters {
		req.Waiting = append(req.Waiting, pairing.Waiter{Player: n.index[w.who], Waited: w.waited})
	}
	boards, err := pairing.Arena(h, req)
	for _, b := range boards {
		s.addArenaBoard(renumbered(b, n.entrant))
	}
	return err
}

func (s *State) isBusy(who int) bool {
	return slices.ContainsFunc(s.current(), func(b Board) bool { return b.seats(who) && s.isOpen(b) })
}

func (s *State) seatAgainstComputer(who int) {
	computer, plays := s.computer()
	if !plays || s.isBusy(computer) || s.checkRoomFor(1) != nil {
		return
	}
	color := chess.White
	for _, b := range s.current() {
		if b.White == who {
			color = chess.Black
		} else if b.Black == who {
			color = chess.White
		}
	}
	board := history.Board{White: who, Black: computer}
	if color == chess.Black {
		board = history.Board{White: computer, Black: who}
	}
	s.addArenaBoard(pairing.Board{Board: board, Why: pairing.Why{Meeting: pairing.NobodyElse, Higher: who, Color: pairing.HigherDue}})
}

func (s *State) addArenaBoard(b pairing.Board) {
	s.Rounds[0].Boards = append(s.Rounds[0].Boards, Board{Board: b})
	s.seat(len(s.current()) - 1)
}

// Away returns those in a running arena who cannot be paired for want of a connection.
func (s *State) Away(present PairArena) (ids []string) {
	if !s.IsRunningArena() || s.Rounds[0].OverTheBoard {
		return nil
	}
	for _, e := range s.Entrants {
		if !e.Withdrawn && !e.NoDevice && !e.isComputer() && !present[e.ID] {
			ids = append(ids, e.ID)
		}
	}
	return ids
}
