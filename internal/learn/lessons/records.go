package lessons

import (
	"context"
	"errors"
	"log/slog"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

// A record is one player's progress, stored under their id.
type record struct {
	Player string         `json:"player"`
	Scores map[string]int `json:"scores"` // the best for each exercise that they have solved
}

var recordKind = document.Kind[record]{Name: "lessons", Index: func(r record) document.Index {
	return document.Index{Owner: r.Player}
}}

// Records keeps every player's progress. It is safe for concurrent use.
type Records struct{ all *document.Collection[record] }

// NewRecords returns those in a store.
func NewRecords(s document.Store, log *slog.Logger) *Records {
	return &Records{recordKind.In(s, log)}
}

// Scores returns a player's best score for each exercise that they have solved, by its id.
func (r *Records) Scores(ctx context.Context, player string) (map[string]int, error) {
	found, err := r.all.Get(ctx, player)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return found.Scores, err
}

// Note keeps a score unless the player has one as good, so it can be repeated, and in any order.
func (r *Records) Note(ctx context.Context, player, exercise string, score int) error {
	_, err := r.all.Change(ctx, player, func(found *record, exists bool) error {
		if !exists {
			*found = record{Player: player, Scores: map[string]int{}}
		}
		found.Scores[exercise] = max(found.Scores[exercise], score)
		return nil
	})
	return err
}

// Done returns how many exercises a player has solved, and how many the course has.
func (r *Records) Done(ctx context.Context, player string) (done, total int, err error) {
	scores, err := r.Scores(ctx, player)
	for _, lesson := range All() {
		for _, e := range lesson.Exercises {
			total++
			if scores[e.ID] > 0 {
				done++
			}
		}
	}
	return done, total, err
}
