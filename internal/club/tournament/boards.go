package tournament

import (
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/words"
)

// Place is where a board is. Both count from 1.
type Place struct{ Round, Board int }

// board returns a board that has two players.
func (s *State) board(at Place) (*Board, error) {
	if at.Round < 1 || at.Round > len(s.Rounds) || at.Board < 1 || at.Board > len(s.Rounds[at.Round-1].Boards) {
		return nil, ErrNoBoard
	}
	b := &s.Rounds[at.Round-1].Boards[at.Board-1]
	if b.isBye() {
		return nil, words.Refuse(ErrBadRequest, words.New("tournament.isBye", "that board is a bye, and has no game"))
	}
	return b, nil
}

var (
	playedResults  = []history.Result{history.WhiteWins, history.BlackWins, history.Draw}
	forfeitResults = []history.Result{history.WhiteByForfeit, history.BlackByForfeit, history.BothForfeit}

	errBoardClosed = words.Refuse(ErrWrongStage, words.New("tournament.boardClosed", "that board has no game in progress"))
)

// EnterResult gives a board a result, which nothing but another one replaces.
type EnterResult struct {
	Place
	Result history.Result
}

func (c EnterResult) apply(s *State, f *Facts) error {
	b, err := s.board(c.Place)
	if err != nil || b.Result == c.Result && b.Result != history.Pending {
		return err
	}
	if !slices.Contains(playedResults, c.Result) && !slices.Contains(forfeitResults, c.Result) {
		return words.Refuse(ErrBadRequest, words.New("tournament.badResult", "a result is 1-0, 0-1, 1/2-1/2, +-, -+ or --"))
	}
	if b.Result == history.Pending {
		s.stop(*b, c.Result, f)
		s.release(b, f)
	}
	b.Result, b.Entered, b.Stopped = c.Result, true, false
	return nil
}

// release follows the end of a board's game.
func (s *State) release(b *Board, f *Facts) {
	s.free(b.White, f)
	s.free(b.Black, f)
	b.NoShowMs, b.Extending = 0, false
}

// stop has a board's game ended, if it may be running.
func (s *State) stop(b Board, result history.Result, f *Facts) {
	if b.Game != "" && b.Result == history.Pending && !b.Stopped {
		s.Stops = append(s.Stops, Stop{b.Game, result, f.now()})
	}
}

// ExtendNoShow lengthens a board's time for a first move to Ms in all.
type ExtendNoShow struct {
	Place
	Ms int64
}

func (c ExtendNoShow) apply(s *State, _ *Facts) error {
	b, err := s.board(c.Place)
	if err != nil {
		return err
	}
	if !s.isOnScreen(*b) {
		return errBoardClosed
	}
	if c.Ms > b.NoShowMs {
		b.NoShowMs, b.Extending = c.Ms, true
	}
	return checkTime("noShowMs", c.Ms, shortestWait, maxNoShow)
}

// MoveToSet has an open board played on a real set.
type MoveToSet Place

func (at MoveToSet) apply(s *State, f *Facts) error {
	b, err := s.board(Place(at))
	switch {
	case err != nil || b.Game == "":
		return err
	case !s.isOpen(*b):
		return errBoardClosed
	case s.hasComputer(*b):
		return words.Refuse(ErrNotAllowed, words.New("tournament.computerAtSet", "the computer cannot play on a real set"))
	}
	s.stop(*b, history.Pending, f)
	*b = Board{Board: b.Board, Restarts: b.Restarts}
	return nil
}

func (s *State) hasComputer(b Board) bool {
	return s.idOf(b.White) == Computer || s.idOf(b.Black) == Computer
}

// Restart gives a board a new game on screens in place of Game, which is empty if it has none.
type Restart struct {
	Place
	Game string
}

func (c Restart) apply(s *State, f *Facts) error {
	b, err := s.board(c.Place)
	switch {
	case err != nil || b.Game != c.Game && b.Restarts > 0:
		return err
	case b.Game != c.Game:
		return words.Refuse(ErrBadRequest, words.New("tournament.notItsGame", "game must be the id of the board's present game"))
	case s.Ended:
		return errFinished
	case c.Round < len(s.Rounds) || s.isArena() && !s.isOpen(*b):
		return words.Refuse(ErrWrongStage, words.New("tournament.lateRestart", "it is too late to restart that board"))
	case s.Entrants[b.White].Withdrawn || s.Entrants[b.Black].Withdrawn:
		return words.Refuse(ErrNotAllowed, words.New("tournament.hasWithdrawn", "one of that board's players has withdrawn"))
	case s.Entrants[b.White].NoDevice || s.Entrants[b.Black].NoDevice:
		return words.Refuse(ErrNotAllowed, words.New("tournament.noDevice", "one of that board's players has no device"))
	}
	s.stop(*b, history.Pending, f)
	*b = Board{Board: b.Board, Restarts: b.Restarts + 1}
	b.Result = history.Pending
	s.Entrants[b.White].Absent, s.Entrants[b.Black].Absent = false, false // as a no-show may have marked them
	s.drawGame(c.Board - 1)
	return nil
}

// Finish ends a tournament now.
type Finish struct{}

func (Finish) apply(s *State, f *Facts) error {
	if s.Status() == Finished {
		return nil
	}
	for _, b := range s.current() {
		s.stop(b, history.Pending, f)
	}
	s.Ended = true
	return nil
}

// Delete finishes a tournament and hides it. It can be removed once [State.IsGone].
type Delete struct{}

func (Delete) apply(s *State, f *Facts) error {
	s.Deleted = true
	return Finish{}.apply(s, f)
}
