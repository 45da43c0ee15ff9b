package node

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	// rereadEvery is the longest that a lost notice goes unnoticed.
	rereadEvery = 20 * time.Second
	retryAfter  = time.Second
)

// Follow calls read before it returns, and then, one call at a time, whenever a topic may have
// changed: after its notices, however many have come meanwhile; soon after read has failed; and now
// and then, since notices can be lost. read is to compare what it finds with what it last found.
//
// ctx bounds only the first call. stop does not block, and a call that is under way may outlast it.
func (n *Node) Follow(ctx context.Context, topic string, read func(context.Context) error) (stop func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	noticed := make(chan struct{}, 1)
	unwatch, err := n.store.WatchTopic(ctx, topic, func(store.Notice) {
		select {
		case noticed <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return nil, err
	}
	if err := read(ctx); err != nil {
		unwatch()
		return nil, err
	}
	following, stop := context.WithCancel(n.ctx)
	context.AfterFunc(following, unwatch)
	n.Go(func() { n.keepReading(following, noticed, read) })
	return stop, nil
}

func (n *Node) keepReading(ctx context.Context, noticed <-chan struct{}, read func(context.Context) error) {
	for wait := n.rereadEvery; ; {
		select {
		case <-ctx.Done():
			return
		case <-noticed:
		case <-time.After(wait - rand.N(wait/2)): // By chance, so that followers who came together part.
		}
		bounded, cancel := context.WithTimeout(ctx, store.Timeout)
		if wait = n.rereadEvery; read(bounded) != nil {
			wait = retryAfter
		}
		cancel()
	}
}
