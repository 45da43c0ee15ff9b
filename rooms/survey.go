package rooms

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// surveyReads is how many rooms a survey reads at once.
const surveyReads = 8

// Glimpse is a room as a host sees it in a list. Other programs cannot rely on its fields.
type Glimpse = referee.Glimpse

// Survey looks into many rooms, again and again. It keeps those of its last look, so that the next
// reads only what has happened since. It is safe for concurrent use.
type Survey struct {
	backend *backend.Backend

	turn lock // held for a whole look: a state is for one goroutine at a time
	seen map[string]roomLog
}

// NewSurvey is for Chessroom's own host's page. Other programs cannot make a backend.
func NewSurvey(b *backend.Backend) *Survey { return &Survey{backend: b, turn: newLock()} }

// Look returns those of the rooms with these keys that exist, in the same order.
func (s *Survey) Look(ctx context.Context, keys []string) ([]Glimpse, error) {
	if err := s.turn.take(ctx); err != nil {
		return nil, err
	}
	defer s.turn.release()

	logs, glimpses := make([]roomLog, len(keys)), make([]Glimpse, len(keys))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(surveyReads)
	for i, key := range keys {
		logs[i] = s.seen[key]
		logs[i].store, logs[i].key = s.backend.Store, key
		reads.Go(func() (err error) {
			if glimpses[i], err = s.look(ctx, &logs[i]); errors.Is(err, ErrDamaged) {
				glimpses[i], err = Glimpse{Name: key, Status: Finished, Damaged: true}, nil
			}
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}

	s.seen = make(map[string]roomLog, len(logs))
	for _, log := range logs {
		s.seen[log.key] = log
	}
	return slices.DeleteFunc(glimpses, func(g Glimpse) bool { return g.Name == "" }), nil
}

// look returns the zero Glimpse for a room that is gone.
func (s *Survey) look(ctx context.Context, log *roomLog) (Glimpse, error) {
	entries, err := log.unread(ctx)
	if errors.Is(err, errRewound) {
		err = log.load(ctx)
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		_, err = log.advance(entries[i])
	}
	if err != nil || log.state == nil {
		return Glimpse{}, err
	}
	presence, err := log.store.Presence(ctx, log.key)
	if err != nil {
		return Glimpse{}, unavailable(err)
	}
	names, err := namesOf(ctx, s.backend, log.state.People())
	if err != nil {
		return Glimpse{}, err
	}
	return log.state.Glimpse(names, presence.Online), nil
}
