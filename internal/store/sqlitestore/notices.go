package sqlitestore

import (
	"context"
	"encoding/json"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// mailInterval is how often the server looks for notices from other processes.
const mailInterval = 50 * time.Millisecond

const playersTopic = "players"

func roomTopic(room string) string { return "room:" + room }

func namedTopic(name string) string { return "topic:" + name }

// addressed is a notice with its topic.
type addressed struct {
	topic  string
	notice store.Notice
}

// WatchRoom implements [store.Notices].
func (s *Store) WatchRoom(ctx context.Context, room string, hear func(store.Notice)) (func(), error) {
	return s.watch(ctx, roomTopic(room), hear)
}

// WatchPlayers implements [store.Notices].
func (s *Store) WatchPlayers(ctx context.Context, hear func(store.Notice)) (func(), error) {
	return s.watch(ctx, playersTopic, hear)
}

// WatchTopic implements [store.Notices].
func (s *Store) WatchTopic(ctx context.Context, topic string, hear func(store.Notice)) (func(), error) {
	return s.watch(ctx, namedTopic(topic), hear)
}

// Announce implements [store.Notices].
func (s *Store) Announce(ctx context.Context, topic, text string) error {
	return s.write(ctx, func(tx *txn) error {
		tx.announce(topic, store.Notice{Kind: store.Announced, Text: text})
		return nil
	})
}

func (tx *txn) announce(topic string, notice store.Notice) { tx.notify(namedTopic(topic), notice) }

func (s *Store) watch(ctx context.Context, topic string, hear func(store.Notice)) (func(), error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.watchers.Add(topic, hear), nil
}

func (tx *txn) notify(topic string, notice store.Notice) {
	tx.notices = append(tx.notices, addressed{topic, notice})
}

// leaveMail stores the transaction's notices for the server, which is another process.
func (tx *txn) leaveMail() error {
	for _, n := range tx.notices {
		encoded, err := json.Marshal(n.notice)
		if err != nil {
			return err
		}
		if err := tx.exec("INSERT INTO mail (topic, notice) VALUES (?, ?)", n.topic, encoded); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) collectMail() {
	ticker := time.NewTicker(mailInterval)
	defer ticker.Stop()
	var last int64
	for {
		select {
		case <-ticker.C:
			last = s.deliverMail(last)
		case <-s.closing:
			return
		}
	}
}

// deliverMail passes on the notices after number last, and returns the number that it reached.
// What fails is tried again with the next mail.
func (s *Store) deliverMail(last int64) int64 {
	type letter struct {
		n       int64
		topic   string
		encoded []byte
	}
	ctx := context.Background()
	letters, err := list(s.reads.session(ctx), func(l *letter) []any { return []any{&l.n, &l.topic, &l.encoded} },
		"SELECT n, topic, notice FROM mail WHERE n > ? ORDER BY n", last)
	if err != nil || len(letters) == 0 {
		return last
	}
	for _, l := range letters {
		var notice store.Notice
		if json.Unmarshal(l.encoded, &notice) != nil {
			notice = store.Notice{Kind: store.Missed}
		}
		s.watchers.Tell(l.topic, notice)
	}
	reached := letters[len(letters)-1].n
	_ = s.write(ctx, func(tx *txn) error { return tx.exec("DELETE FROM mail WHERE n <= ?", reached) })
	return reached
}
