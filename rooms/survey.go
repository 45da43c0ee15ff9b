package rooms

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/onlooker"
)

// surveyReads is how many rooms a survey reads at once.
const surveyReads = 8

// survey is an [onlooker.Survey].
type survey struct {
	backend *backend.Backend

	turn lock // held for a whole look: a state is for one goroutine at a time
	seen map[string]roomLog
}

func (s *Service) newSurvey() onlooker.Survey { return &survey{backend: s.backend, turn: newLock()} }

func (s *survey) Look(ctx context.Context, keys []string) ([]onlooker.Glimpse, error) {
	if err := s.turn.take(ctx); err != nil {
		return nil, err
	}
	defer s.turn.release()

	logs, glimpses := make([]roomLog, len(keys)), make([]onlooker.Glimpse, len(keys))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(surveyReads)
	for i, key := range keys {
		logs[i] = s.seen[key]
		logs[i].store, logs[i].key = s.backend.Store, key
		reads.Go(func() (err error) {
			if glimpses[i], err = s.look(ctx, &logs[i]); errors.Is(err, ErrDamaged) {
				glimpses[i], err = onlooker.Glimpse{Name: key, Status: string(Finished), Damaged: true}, nil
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
	return slices.DeleteFunc(glimpses, func(g onlooker.Glimpse) bool { return g.Name == "" }), nil
}

// look returns the zero Glimpse for a room that is gone.
func (s *survey) look(ctx context.Context, log *roomLog) (onlooker.Glimpse, error) {
	entries, err := log.unread(ctx)
	if errors.Is(err, errRewound) {
		err = log.load(ctx)
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		_, err = log.advance(entries[i])
	}
	if err != nil || log.state == nil {
		return onlooker.Glimpse{}, err
	}
	presence, err := log.store.Presence(ctx, log.key)
	if err != nil {
		return onlooker.Glimpse{}, unavailable(err)
	}
	names, err := namesOf(ctx, s.backend, log.state.People())
	if err != nil {
		return onlooker.Glimpse{}, err
	}
	return log.state.Glimpse(names, presence.Online), nil
}
