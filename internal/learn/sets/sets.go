// Package sets keeps a coach's sets of puzzles, sends them to the club, and records how far each pupil
// has come. Every document holds ids only, and a pupil's work is erased with them.
package sets

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// The most sets in a club, and puzzles in a set.
const (
	MaxSets    = 200
	MaxPuzzles = 1000
)

// The refusals.
var (
	ErrNotFound = words.Error("set.notFound", "there is no such set, or it has been taken back")
	ErrNoPuzzle = words.Error("set.noPuzzle", "that puzzle is no longer in the set")
	ErrEmpty    = words.Error("set.empty", "the set has no puzzles")
	ErrFull     = errors.New("no room")
)

// Set is what is known of a set without its puzzles.
type Set struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Count   int    `json:"count"`
	Created int64  `json:"created"`
	// Sent is when it was last sent. Pupils can open it until it is taken back, which clears this.
	Sent int64 `json:"sent,omitempty"`
}

// shelf lists all of the club's sets, newest first. Being one document, it is one read for every list,
// and one topic for every node.
type shelf struct {
	Sets []Set `json:"sets"`
}

func (s *shelf) find(id string) *Set {
	if i := slices.IndexFunc(s.Sets, func(set Set) bool { return set.ID == id }); i >= 0 {
		return &s.Sets[i]
	}
	return nil
}

// contents are a set's puzzles, whole, so that a later release's built-in ones cannot change it.
type contents struct {
	Puzzles []puzzle.Puzzle `json:"puzzles"`
}

const shelfID = "club"

var (
	shelfKind    = document.Kind[shelf]{Name: "setShelf"}
	contentsKind = document.Kind[contents]{Name: "setPuzzles"}
)

// Service is safe for concurrent use.
type Service struct {
	node     *node.Node
	shelves  *document.Collection[shelf]
	contents *document.Collection[contents]
	works    *document.Collection[work]
	lastRead atomic.Pointer[reading]
	herald   herald
}

// reading spares a class that is at one set from decoding it at every move.
type reading struct {
	head    store.Head
	puzzles []puzzle.Puzzle
}

// Start returns the sets of a store, and follows what is sent until n closes.
func Start(ctx context.Context, n *node.Node, st document.Store, log *slog.Logger) (*Service, error) {
	s := &Service{node: n, shelves: shelfKind.In(st, log), contents: contentsKind.In(st, log), works: workKind.In(st, log)}
	s.lastRead.Store(&reading{})
	_, err := n.Follow(ctx, store.DocTopic(shelfKind.Name, shelfID), s.announce)
	return s, err
}

// All returns the club's sets, newest first.
func (s *Service) All(ctx context.Context) ([]Set, error) {
	all, err := s.shelves.Get(ctx, shelfID)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return append([]Set{}, all.Sets...), err
}

func (s *Service) get(ctx context.Context, id string) (Set, error) {
	all, err := s.All(ctx)
	if err != nil {
		return Set{}, err
	}
	if set := (&shelf{all}).find(id); set != nil {
		return *set, nil
	}
	return Set{}, ErrNotFound
}

// Open returns a set with its puzzles, which the caller must not change.
func (s *Service) Open(ctx context.Context, id string) (Set, []puzzle.Puzzle, error) {
	set, err := s.get(ctx, id)
	if err != nil {
		return Set{}, nil, err
	}
	last := s.lastRead.Load()
	read, head, err := s.contents.GetChanged(ctx, id, last.head)
	if err != nil {
		return Set{}, nil, gone(err)
	}
	if head != last.head {
		last = &reading{head, read.Puzzles}
		s.lastRead.Store(last)
	}
	set.Count = len(last.puzzles)
	return set, last.puzzles, nil
}

// gone words the absence of a document, which someone may have deleted since the shelf was read.
func gone(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrNotFound
	}
	return err
}

// Create makes a set. A position that comes twice is kept once.
func (s *Service) Create(ctx context.Context, name string, puzzles []puzzle.Puzzle) (set Set, err error) {
	var c contents
	if name, err = names.Set(name); err != nil {
		return Set{}, err
	}
	if err := c.add(puzzles); err != nil {
		return Set{}, err
	}
	set = Set{ID: uuid.NewString(), Name: name, Count: len(c.Puzzles), Created: s.node.Now().UnixMilli()}
	if _, err := s.contents.Create(ctx, set.ID, c); err != nil {
		return Set{}, err
	}
	_, err = s.shelves.Change(ctx, shelfID, func(all *shelf, _ bool) error {
		switch {
		case all.find(set.ID) != nil:
		case len(all.Sets) >= MaxSets:
			return words.Refuse(ErrFull, words.New("set.manySets", "a club can keep %d sets; delete one first", words.Arg("max", MaxSets)))
		default:
			all.Sets = slices.Insert(all.Sets, 0, set)
		}
		return nil
	})
	if errors.Is(err, ErrFull) {
		_ = s.contents.Delete(ctx, set.ID) // Nothing leads to it, so a failure only wastes its room.
	}
	return set, err
}

func (c *contents) add(puzzles []puzzle.Puzzle) error {
	had, held := len(c.Puzzles), idsOf(c.Puzzles)
	for _, p := range puzzles {
		if !held[p.ID] {
			held[p.ID], c.Puzzles = true, append(c.Puzzles, p)
		}
	}
	if len(c.Puzzles) > MaxPuzzles {
		return words.Refuse(ErrFull, words.New("set.full", "a set holds %d puzzles, and there is room for %d more",
			words.Arg("max", MaxPuzzles), words.Arg("room", MaxPuzzles-had)))
	}
	return nil
}

func idsOf(puzzles []puzzle.Puzzle) map[string]bool {
	ids := make(map[string]bool, len(puzzles))
	for _, p := range puzzles {
		ids[p.ID] = true
	}
	return ids
}

// Add puts puzzles at the end of a set, but for the positions that it has already.
func (s *Service) Add(ctx context.Context, id string, puzzles []puzzle.Puzzle) (Set, error) {
	return s.refill(ctx, id, func(c *contents) error { return c.add(puzzles) })
}

// Remove takes a puzzle out of a set, with what the pupils have done on it.
func (s *Service) Remove(ctx context.Context, id, puzzleID string) (Set, error) {
	set, err := s.refill(ctx, id, func(c *contents) error {
		c.Puzzles = slices.DeleteFunc(c.Puzzles, func(p puzzle.Puzzle) bool { return p.ID == puzzleID })
		return nil
	})
	if err != nil {
		return Set{}, err
	}
	return set, s.changeWorks(ctx, id, func(w *work) error {
		delete(w.Tries, puzzleID)
		return nil
	})
}

func (s *Service) refill(ctx context.Context, id string, change func(*contents) error) (Set, error) {
	if _, err := s.get(ctx, id); err != nil {
		return Set{}, err
	}
	c, err := s.contents.Update(ctx, id, change)
	if err != nil {
		return Set{}, gone(err)
	}
	return s.edit(ctx, id, func(set *Set) error {
		set.Count = len(c.Puzzles)
		return nil
	})
}

// Rename gives a set another name.
func (s *Service) Rename(ctx context.Context, id, name string) (Set, error) {
	return s.edit(ctx, id, func(set *Set) (err error) {
		set.Name, err = names.Set(name)
		return err
	})
}

func (s *Service) edit(ctx context.Context, id string, change func(*Set) error) (Set, error) {
	all, err := s.shelves.Update(ctx, shelfID, func(all *shelf) error {
		if set := all.find(id); set != nil {
			return change(set)
		}
		return ErrNotFound
	})
	if err != nil {
		return Set{}, gone(err)
	}
	return *all.find(id), nil
}

// Delete removes a set, if there is one, and all work on it. It leaves the shelf last, so that after a
// failure it is still there to be deleted again.
func (s *Service) Delete(ctx context.Context, id string) error {
	if _, err := s.TakeBack(ctx, id); errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if err := s.changeWorks(ctx, id, func(*work) error { return document.ErrRemove }); err != nil {
		return err
	}
	if err := s.contents.Delete(ctx, id); err != nil {
		return err
	}
	_, err := s.shelves.Update(ctx, shelfID, func(all *shelf) error {
		all.Sets = slices.DeleteFunc(all.Sets, func(set Set) bool { return set.ID == id })
		return nil
	})
	return err
}
