package web

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
)

const (
	// admissionWait is how long a request waits to be let in. It is longer than slowTransfer, and
	// leaves time to refuse within a second.
	admissionWait = 750 * time.Millisecond
	// turnWait is how long one that is in may be passed by smaller ones.
	turnWait = 30 * time.Second
	// discardTime is how long a refused client may go on sending.
	discardTime = 10 * time.Second

	// ordinarySize is the bytes of a request that holds one game of any usual length.
	ordinarySize = 64 << 10
	// costlyStreams is how many may be open on a node.
	costlyStreams = 192
)

var errTooSlow = unavailable(words.New("request.tooSlow", "the upload was too slow while others waited; try again"))

// Gate bounds the work and the memory of costly requests. A request is let in or refused within a
// second, is read, waits for its turn to work, and is answered from memory. So no turn ever waits for
// a client, and the memory that does is taken from a slow one when another needs it.
type Gate struct {
	// Each has its own budgets, so that neither an import nor the store holds up a board.
	ordinary, large, stored *lane
	streams                 *budget // of places
}

type lane struct {
	bodies, answers *budget // in bytes
	turns           *budget
	leastBody       int64 // what a request is charged at least, which bounds their number
	maxAnswer       int64
}

// newGate's sizes do not grow with the cores, since they are what bounds the memory.
func newGate() *Gate {
	return &Gate{
		ordinary: newLane(laneSize{requests: 128, bodies: 128 * ordinarySize, turns: 1, answers: 16 << 20}),
		large:    newLane(laneSize{requests: 64, bodies: 40 << 20, turns: 1, answers: 48 << 20}),
		stored:   newLane(laneSize{requests: 1024, turns: 8, answers: 16 << 20}), // These mostly wait for the store.
		streams:  &budget{free: costlyStreams},
	}
}

type laneSize struct {
	requests, turns int64
	bodies, answers int64 // in bytes
}

func newLane(size laneSize) *lane {
	bodies := max(size.bodies, size.requests)
	return &lane{
		bodies: &budget{free: bodies}, turns: &budget{free: size.turns}, answers: &budget{free: size.answers},
		leastBody: bodies / size.requests, maxAnswer: size.answers,
	}
}

// InFlight returns how many requests are in, and have not yet done their work.
func (g *Gate) InFlight() int {
	return g.ordinary.bodies.holders() + g.large.bodies.holders() + g.stored.bodies.holders()
}

// Run calls work in its turn, and sends what it wrote to answer, if anything. work must not wait for
// the store or, in a request of ordinary size, for the engine.
func (g *Gate) Run(c *gin.Context, work func(answer *Answer) error) error {
	size := int64(len(c.Request.URL.RawQuery))
	admitted, err := g.ordinary.admit(c.Request.Context(), size)
	if err != nil {
		return err
	}
	return g.ordinary.serve(c.Request.Context(), c, admitted, work)
}

// Recall is Run for work that reads a game from the store, within ctx.
func (g *Gate) Recall(c *gin.Context, work func(ctx context.Context, answer *Answer) error) error {
	ctx, cancel := StoreContext(c)
	defer cancel()
	admitted, err := g.stored.admit(ctx, 0)
	if err != nil {
		return err
	}
	return g.stored.serve(ctx, c, admitted, func(answer *Answer) error { return work(ctx, answer) })
}

// Upload is Run for a request with a body of up to limit bytes.
func (g *Gate) Upload(c *gin.Context, limit int64, work func(body []byte, answer *Answer) error) error {
	size, l := c.Request.ContentLength, g.ordinary
	if size > limit {
		return bodyTooLarge(c, limit)
	}
	if size < 0 { // It is not announced.
		size = limit
	}
	if size > ordinarySize {
		l = g.large
	}
	admitted, err := l.admit(c.Request.Context(), size)
	if err != nil {
		leaveUnread(c, size)
		return err
	}
	defer admitted.release()

	var body []byte
	control := http.NewResponseController(c.Writer)
	if admitted.transfer(func() { body, err = ReadBody(c, limit) }, func() { _ = control.SetReadDeadline(time.Now()) }) {
		leaveUnread(c, size)
		return errTooSlow
	}
	if err != nil {
		return err
	}
	return l.serve(c.Request.Context(), c, admitted, func(answer *Answer) error {
		defer func() { body = nil }() // It is no longer counted while the answer is sent.
		return work(body, answer)
	})
}

func (l *lane) admit(ctx context.Context, size int64) (*share, error) {
	return within(ctx, admissionWait, l.bodies, max(size, l.leastBody), size)
}

func within(ctx context.Context, wait time.Duration, b *budget, amount, rank int64) (*share, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, wait, ErrBusy)
	defer cancel()
	s, err := b.take(ctx, amount, rank)
	if err != nil {
		return nil, context.Cause(ctx)
	}
	return s, nil
}

// serve does the work of a request that has been read, and answers it.
func (l *lane) serve(ctx context.Context, c *gin.Context, admitted *share, work func(*Answer) error) error {
	defer admitted.release()
	turn, err := within(ctx, turnWait, l.turns, 1, admitted.rank)
	if err != nil {
		return err
	}
	defer turn.release()

	answer := &Answer{limit: l.maxAnswer, mayGzip: AcceptsGzip(c.Request)}
	if err := work(answer); err != nil || answer.size == 0 {
		return err
	}
	// The turn is kept until there is room, so that answers which are not counted cannot pile up.
	room, err := within(ctx, turnWait, l.answers, answer.size, 0)
	if err != nil {
		return err
	}
	defer room.release()
	turn.release()
	admitted.release()

	room.transfer(func() { answer.send(c) }, interruptWrite(c))
	return nil
}

// interruptWrite returns a function that makes a write to the client fail, from any goroutine.
func interruptWrite(c *gin.Context) func() {
	control := http.NewResponseController(c.Writer)
	return func() { _ = control.SetWriteDeadline(time.Now()) }
}

type unreadKey struct{}

// leaveUnread has a refusal sent without waiting for the rest of a body of size bytes.
func leaveUnread(c *gin.Context, size int64) {
	c.Header("Connection", "close")
	c.Set(unreadKey{}, size)
}

// discardUpload follows the refusal. A client that reads only once it has sent everything, as a
// browser does, would otherwise meet a broken connection instead.
func discardUpload(c *gin.Context) {
	if size := c.GetInt64(unreadKey{}); size > 0 {
		c.Writer.Flush()
		_ = http.NewResponseController(c.Writer).SetReadDeadline(time.Now().Add(discardTime))
		_, _ = io.CopyN(io.Discard, c.Request.Body, size) // The connection is closed either way.
	}
}
