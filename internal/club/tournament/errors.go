package tournament

import (
	"errors"

	"github.com/chessroom/chessroom/internal/words"
)

// The reasons for a refusal. Those with no key of their own always come with a cause that has one.
var (
	ErrBadRequest = errors.New("bad request")
	ErrNotAllowed = errors.New("not allowed")
	ErrWrongStage = errors.New("not now")
	ErrFull       = errors.New("the tournament is full")

	ErrNoBoard      = words.Error("tournament.noBoard", "the tournament has no such board")
	ErrNoPlayer     = words.Error("tournament.noPlayer", "there is no such player here")
	ErrBadBye       = words.Refuse(ErrBadRequest, words.New("tournament.badBye", "a bye is fullBye, halfBye or zeroBye"))
	ErrPreviewStale = words.Error("tournament.previewStale", "the pairings have changed since the preview")
)

var (
	errFinished   = words.Refuse(ErrWrongStage, words.New("tournament.finished", "the tournament has finished"))
	errNotAPair   = words.Refuse(ErrBadRequest, words.New("tournament.notAPair", "this needs two different players"))
	errFixedTable = words.Refuse(ErrNotAllowed, words.New("tournament.fixedTable", "in a round robin everyone meets everyone, in a set order"))
)

func (s *State) errNotNextRound() error {
	return words.Refuse(ErrWrongStage, words.New("tournament.notNextRound", "the next round is number %d", words.Arg("round", len(s.Rounds)+1)))
}
