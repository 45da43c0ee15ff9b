package sets

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

// work is one pupil's on one set. Each has a document of their own, so a class never contends for one.
type work struct {
	Set    string                  `json:"set"`
	Player string                  `json:"player"`
	Tries  map[string]practice.Try `json:"tries"` // by the puzzle's id
}

var workKind = document.Kind[work]{Name: "setWork", Index: func(w work) document.Index {
	return document.Index{Owner: w.Player, Tags: []string{setTag(w.Set)}}
}}

func setTag(set string) string         { return "set:" + set }
func workID(set, player string) string { return set + "/" + player }

// Marks has a character for each of a set's puzzles, in order: one of the constants.
type Marks string

// The marks.
const (
	Untouched = '.'
	Trying    = '?' // begun, and not yet solved
	Helped    = '+' // solved after a wrong move, or a hint on the board
	Solved    = '*'
)

func (w work) marks(puzzles []puzzle.Puzzle) Marks {
	marks := make([]byte, len(puzzles))
	for i, p := range puzzles {
		switch try, begun := w.Tries[p.ID]; {
		case !begun:
			marks[i] = Untouched
		case !try.Solved():
			marks[i] = Trying
		case try.Missed():
			marks[i] = Helped
		default:
			marks[i] = Solved
		}
	}
	return Marks(marks)
}

func (w work) solved() (count int) {
	for _, try := range w.Tries {
		if try.Solved() {
			count++
		}
	}
	return count
}

// Pupil is who asks. A host may try a set that has not been sent.
type Pupil struct {
	ID   string
	Host bool
}

// Sheet is a pupil's view of a set, at one of its puzzles.
type Sheet struct {
	Set      Set           `json:"set"`
	Marks    Marks         `json:"marks"`
	Number   int           `json:"number"` // from 1
	PuzzleID string        `json:"puzzleId"`
	Puzzle   practice.View `json:"puzzle"`
}

func (w work) sheet(set Set, puzzles []puzzle.Puzzle, index int) Sheet {
	p := puzzles[index]
	return Sheet{set, w.marks(puzzles), index + 1, p.ID, w.Tries[p.ID].View(p)}
}

func (s *Service) openTo(ctx context.Context, pupil Pupil, id string) (Set, []puzzle.Puzzle, error) {
	set, puzzles, err := s.Open(ctx, id)
	switch {
	case err != nil:
	case set.Sent == 0 && !pupil.Host:
		err = ErrNotFound
	case len(puzzles) == 0:
		err = ErrEmpty
	}
	return set, puzzles, err
}

// Sheet shows the puzzle with a number. If there is none such, as with 0, it shows the first that is
// unsolved, or else the last.
func (s *Service) Sheet(ctx context.Context, pupil Pupil, id string, number int) (Sheet, error) {
	set, puzzles, err := s.openTo(ctx, pupil, id)
	if err != nil {
		return Sheet{}, err
	}
	w, err := s.works.Get(ctx, workID(id, pupil.ID))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Sheet{}, err
	}
	index := number - 1
	if index < 0 || index >= len(puzzles) {
		if index = slices.IndexFunc(puzzles, func(p puzzle.Puzzle) bool { return !w.Tries[p.ID].Solved() }); index < 0 {
			index = len(puzzles) - 1
		}
	}
	return w.sheet(set, puzzles, index), nil
}

// Take applies a pupil's step as [practice.Try.Take] does, and stores what comes of it.
func (s *Service) Take(ctx context.Context, pupil Pupil, id, puzzleID string, step practice.Step) (_ Sheet, wrong *puzzle.Verdict, _ error) {
	set, puzzles, err := s.openTo(ctx, pupil, id)
	if err != nil {
		return Sheet{}, nil, err
	}
	index := slices.IndexFunc(puzzles, func(p puzzle.Puzzle) bool { return p.ID == puzzleID })
	if index < 0 {
		return Sheet{}, nil, ErrNoPuzzle
	}
	w, err := s.works.Change(ctx, workID(id, pupil.ID), func(w *work, exists bool) (err error) {
		if !exists {
			*w = work{id, pupil.ID, map[string]practice.Try{}}
		}
		try := w.Tries[puzzleID]
		wrong, err = try.Take(puzzles[index], step)
		w.Tries[puzzleID] = try
		return err
	})
	if err != nil {
		return Sheet{}, nil, err
	}
	return w.sheet(set, puzzles, index), wrong, nil
}

// Marks returns a set, with the marks of all who have begun it, by their ids.
func (s *Service) Marks(ctx context.Context, id string) (Set, map[string]Marks, error) {
	set, puzzles, err := s.Open(ctx, id)
	if err != nil {
		return Set{}, nil, err
	}
	marks := map[string]Marks{}
	for item, err := range s.works.All(ctx, setTag(id)) {
		if err != nil {
			return Set{}, nil, err
		}
		marks[item.Value.Player] = item.Value.marks(puzzles)
	}
	return set, marks, nil
}

func (s *Service) changeWorks(ctx context.Context, set string, change func(*work) error) error {
	for item, err := range s.works.All(ctx, setTag(set)) {
		if err == nil {
			_, err = s.works.Update(ctx, item.ID, change)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// Given is a set that a pupil can open, or has worked on.
type Given struct {
	Set
	Solved int `json:"solved"`
}

// GivenTo returns a pupil's sets, newest first.
func (s *Service) GivenTo(ctx context.Context, player string) ([]Given, error) {
	all, err := s.All(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	solved := map[string]int{}
	for item, err := range s.works.All(ctx, store.OwnerTag(player)) {
		if err != nil {
			return nil, err
		}
		solved[item.Value.Set] = item.Value.solved()
	}
	var given []Given
	for _, set := range all {
		if count, begun := solved[set.ID]; begun || set.Sent != 0 {
			given = append(given, Given{set, min(count, set.Count)})
		}
	}
	return given, nil
}

// Tally counts the puzzles in a pupil's sets, and those of them that are solved.
func (s *Service) Tally(ctx context.Context, player string) (solved, given int, err error) {
	sets, err := s.GivenTo(ctx, player)
	for _, set := range sets {
		solved, given = solved+set.Solved, given+set.Count
	}
	return solved, given, err
}
