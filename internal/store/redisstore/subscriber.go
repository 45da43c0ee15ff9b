package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/watchers"
)

const (
	// pingInterval keeps something arriving, so that silence means a dead connection.
	pingInterval   = time.Second
	reconnectPause = 100 * time.Millisecond
)

// subscriber keeps one connection subscribed to the channels that are watched.
//
// Redis drops what is published while a connection is down. So the first confirmation of a
// channel lets its watchers go on, and every later one tells them that they may have missed some.
type subscriber struct {
	client   redis.UniversalClient
	watchers watchers.Set
	wake     chan struct{}

	mu        sync.Mutex
	confirmed map[string]chan struct{} // for each watched channel; closed by its first confirmation
	changed   map[string]struct{}      // the channels of which the connection is yet to be told
	refusal   *refusal
}

// refusal is Redis's next refusal of a subscription. It does not say of which channel.
type refusal struct {
	came chan struct{} // closed once err is set
	err  error
}

func (s *subscriber) nextRefusal() *refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refusal
}

func (s *subscriber) refuse(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusal.err = err
	close(s.refusal.came)
	s.refusal = &refusal{came: make(chan struct{})}
}

func newSubscriber(client redis.UniversalClient) *subscriber {
	return &subscriber{
		client:    client,
		refusal:   &refusal{came: make(chan struct{})},
		wake:      make(chan struct{}, 1),
		confirmed: map[string]chan struct{}{},
		changed:   map[string]struct{}{},
	}
}

// add begins to watch a channel. Nothing published after confirmed is closed is silently lost.
func (s *subscriber) add(channel string, hear func(store.Notice)) (confirmed <-chan struct{}, stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	remove := s.watchers.Add(channel, hear)
	if s.confirmed[channel] == nil {
		s.confirmed[channel] = make(chan struct{})
		s.noteChange(channel)
	}
	return s.confirmed[channel], func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		remove()
		if !s.watchers.Has(channel) {
			delete(s.confirmed, channel)
			s.noteChange(channel)
		}
	}
}

func (s *subscriber) noteChange(channel string) {
	s.changed[channel] = struct{}{}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// takeChanges returns what the connection is yet to be told; a new one is told of every channel.
func (s *subscriber) takeChanges(newConnection bool) (join, leave []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := s.changed
	s.changed = map[string]struct{}{}
	if newConnection {
		return s.watchers.Topics(), nil
	}
	for channel := range changed {
		if s.confirmed[channel] != nil {
			join = append(join, channel)
		} else {
			leave = append(leave, channel)
		}
	}
	return join, leave
}

// run connects once something is watched, and again after each failure, until ctx ends.
func (s *subscriber) run(ctx context.Context) {
	select {
	case <-s.wake:
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		s.serveConnection(ctx)
		select {
		case <-time.After(reconnectPause):
		case <-ctx.Done():
		}
	}
}

// serveConnection returns when its connection has failed. Why is of no interest: the commands of
// the store fail too, and report it.
func (s *subscriber) serveConnection(ctx context.Context) {
	connection := s.client.Subscribe(ctx)
	broken := make(chan struct{})
	go func() {
		defer close(broken)
		s.receive(ctx, connection)
	}()
	defer func() {
		_ = connection.Close()
		<-broken
	}()
	ping := time.NewTicker(pingInterval)
	defer ping.Stop()

	for err := s.sendChanges(ctx, connection, true); err == nil; {
		select {
		case <-s.wake:
			err = s.sendChanges(ctx, connection, false)
		case <-ping.C:
			err = connection.Ping(ctx)
		case <-broken:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (s *subscriber) sendChanges(ctx context.Context, connection *redis.PubSub, newConnection bool) error {
	join, leave := s.takeChanges(newConnection)
	if len(leave) > 0 {
		if err := connection.Unsubscribe(ctx, leave...); err != nil {
			return err
		}
	}
	if len(join) > 0 {
		return connection.Subscribe(ctx, join...)
	}
	return nil
}

func (s *subscriber) receive(ctx context.Context, connection *redis.PubSub) {
	for {
		received, err := connection.ReceiveTimeout(ctx, patience)
		if isForbidden(err) {
			s.refuse(err)
		}
		if err != nil {
			return
		}
		switch received := received.(type) {
		case *redis.Message:
			s.watchers.Tell(received.Channel, parseNotice(received.Payload))
		case *redis.Subscription:
			if received.Kind == "subscribe" && !s.confirmFirst(received.Channel) {
				s.watchers.Tell(received.Channel, store.Notice{Kind: store.Missed})
			}
		}
	}
}

// confirmFirst lets a channel's watchers go on, and reports whether they were waiting to.
func (s *subscriber) confirmFirst(channel string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	confirmed := s.confirmed[channel]
	if confirmed == nil {
		return false
	}
	select {
	case <-confirmed:
		return false
	default:
		close(confirmed)
		return true
	}
}
