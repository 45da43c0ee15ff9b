package lichess

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

const (
	// keepAliveEvery leaves a slow network some of the 7 s that lichess promises.
	keepAliveEvery = 5 * time.Second
	// maxBacklog is how many steps a stream may be behind its news.
	maxBacklog = 512
)

// stream is an answer that lasts. News comes from any goroutine as steps, which the request's own
// goroutine takes one at a time, so they share its state with no lock.
type stream struct {
	ctx    context.Context
	end    context.CancelFunc // as a success, with nothing more sent
	send   func(line any) error
	steps  chan step
	answer gin.ResponseWriter
	cutOff func() bool // reports that this node hears nothing of the games
}

// A step may read the store, until ctx ends, and send lines.
type step func(ctx context.Context) error

// openStream answers with the lines that serve sends. A client sees no difference between the end of
// a game, a restart and an expulsion, as on lichess: it finds out by coming back.
func (a *API) openStream(c *gin.Context, serve func(*stream) error) error {
	return a.Front.Stream(c, func(ctx context.Context, send func(any) error) error {
		s := &stream{send: send, steps: make(chan step, maxBacklog), answer: c.Writer, cutOff: a.Rooms.CutOff}
		s.ctx, s.end = context.WithCancel(ctx)
		defer s.end()
		if err := serve(s); !c.Writer.Written() {
			return errors.Join(err, ctx.Err())
		}
		return nil
	})
}

// post queues a step without blocking. A client that falls too far behind is dropped, so that it
// cannot stall a room; it catches up by reconnecting.
func (s *stream) post(next step) {
	select {
	case s.steps <- next:
	default:
		s.end()
	}
}

func (s *stream) take(next step) error {
	ctx, cancel := context.WithTimeout(s.ctx, store.Timeout)
	defer cancel()
	return next(ctx)
}

// run takes the steps until one fails or the stream ends. At each keepAliveEvery it sends an empty
// line, and takes the step idle, if there is one.
func (s *stream) run(idle step) (err error) {
	for range len(s.steps) {
		if err := s.take(<-s.steps); err != nil || s.ctx.Err() != nil {
			return err
		}
	}
	if !s.answer.Written() && s.ctx.Err() == nil { // The client is waiting for the headers.
		err = s.send(web.EmptyLine{})
	}
	keepAlive := time.NewTicker(keepAliveEvery)
	defer keepAlive.Stop()
	for err == nil && s.ctx.Err() == nil {
		select {
		case <-s.ctx.Done():
		case next := <-s.steps:
			err = s.take(next)
		case <-keepAlive.C:
			if s.cutOff() {
				return rooms.ErrUnavailable // Another node may be able to serve.
			}
			if err = s.send(web.EmptyLine{}); err == nil && idle != nil {
				err = s.take(idle)
			}
		}
	}
	return err
}

// replaceOthers ends the streams of the caller's token that have the same subject, on every node,
// and has s end when a later one does the same. The order of a topic's notices says which is later,
// so of two that open at once, one stays.
func (a *API) replaceOthers(c *gin.Context, s *stream, subject string) error {
	topic, id := "stream:"+web.SessionOf(c).Token.Hash+":"+subject, uuid.NewString()
	var announced atomic.Bool
	return s.take(func(ctx context.Context) error {
		stop, err := a.Notices.WatchTopic(ctx, topic, func(notice store.Notice) {
			if notice.Text == id || notice.Kind == store.Missed {
				announced.Store(true)
			} else if announced.Load() {
				s.end()
			}
		})
		if err != nil {
			return err
		}
		context.AfterFunc(s.ctx, stop)
		return a.Notices.Announce(ctx, topic, id)
	})
}
