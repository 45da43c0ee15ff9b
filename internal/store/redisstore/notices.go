package redisstore

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// WatchRoom implements [store.Notices].
func (s *Store) WatchRoom(ctx context.Context, room string, hear func(store.Notice)) (func(), error) {
	return s.watch(ctx, s.roomChannel(room), hear)
}

// WatchPlayers implements [store.Notices].
func (s *Store) WatchPlayers(ctx context.Context, hear func(store.Notice)) (func(), error) {
	return s.watch(ctx, s.playersChannel(), hear)
}

// WatchTopic implements [store.Notices].
func (s *Store) WatchTopic(ctx context.Context, topic string, hear func(store.Notice)) (func(), error) {
	return s.watch(ctx, s.topicChannel(topic), hear)
}

// Announce implements [store.Notices].
func (s *Store) Announce(ctx context.Context, topic, text string) error {
	return s.do(ctx, command("publish", s.topicChannel(topic), "T"+text)).Err()
}

// packGameNotices returns the argument of announce in lua/common.lua.
func (s *Store) packGameNotices(changes store.GameChanges) string {
	var pairs []string
	changes.Notices(func(topic string, notice store.Notice) { pairs = append(pairs, s.topicChannel(topic), "G"+notice.ID) })
	return pack(pairs...)
}

func (s *Store) watch(ctx context.Context, channel string, hear func(store.Notice)) (func(), error) {
	err := ctx.Err()
	if err != nil {
		return nil, err
	}
	refusal := s.subscriber.nextRefusal()
	confirmed, stop := s.subscriber.add(channel, hear)
	select {
	case <-confirmed:
		return stop, nil
	case <-refusal.came:
		err = explain(refusal.err)
	case <-ctx.Done():
		err = ctx.Err()
	case <-s.life.Done():
		err = errClosed
	case <-time.After(patience):
		err = errors.New("no answer from Redis to a subscription")
	}
	stop()
	return nil, err
}

// parseNotice reads what a script published: a letter for the kind, then its details. What it
// cannot read becomes Missed.
func parseNotice(message string) (notice store.Notice) {
	if message == "" {
		return notice
	}
	details := fields{rest: message[1:]}
	switch message[0] {
	case 'A':
		notice = store.Notice{Kind: store.Appended, Entry: readEntry(&details)}
		if details.more() {
			notice.After = readHead(&details)
		}
	case 'D':
		notice.Kind = store.Deleted
	case 'V':
		notice.Kind = store.PresenceChanged
	case 'S':
		notice = store.Notice{Kind: store.Stalled, ID: details.rest}
	case 'C':
		notice.Kind = store.Chatted
	case 'P':
		notice = store.Notice{Kind: store.PlayerChanged, Player: details.rest}
	case 'G':
		notice = store.Notice{Kind: store.GameChanged, ID: details.rest}
	case 'O':
		notice = store.Notice{Kind: store.DocChanged, DocKind: details.text()}
		notice.ID = details.rest
	case 'T':
		notice = store.Notice{Kind: store.Announced, Text: details.rest}
	}
	if details.err != nil {
		return store.Notice{Kind: store.Missed}
	}
	return notice
}
