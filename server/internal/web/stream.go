package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
)

// expulsions are what a stream is told in place of a close code.
var expulsions = map[CloseCode]error{
	CloseBarred:      &apiError{http.StatusForbidden, "blocked", words.New("session.barred", "the host has blocked or erased this player")},
	CloseMembersOnly: ErrMembersOnly,
	CloseSignedOut:   unauthorized(words.New("session.ended", "this session has ended")),
}

// Stream answers with lines of JSON, as a registered connection. produce sends them, and must soon
// return once its context ends, as it does when the client goes or is expelled, and at a drain.
// If it fails, the client is told in the usual way while nothing has been sent, and after that in a line.
func (f *Front) Stream(c *gin.Context, produce func(ctx context.Context, send func(line any) error) error) error {
	return f.stream(c, streamKind, produce)
}

func (f *Front) stream(c *gin.Context, of *kind, produce func(ctx context.Context, send func(line any) error) error) error {
	ctx, cancel := context.WithCancelCause(c.Request.Context())
	defer cancel(nil)
	k := &connection{kind: of, end: func(code CloseCode) { cancel(expulsions[code]) }}
	if err := f.register(c, k); err != nil {
		return err
	}
	defer f.Connections.remove(k)

	err := produce(ctx, func(line any) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return sendLine(c, line)
	})
	expulsion, expelled := errors.AsType[*apiError](context.Cause(ctx))
	if expelled && err != nil {
		err = expulsion
	}
	if err == nil || !c.Writer.Written() {
		return err
	}
	if hungUp := c.Request.Context().Err() != nil && f.serving.Err() == nil && !expelled; !hungUp {
		_, refusal := f.refusal(err)
		_ = sendLine(c, ErrorLine{Failed, ErrorAnswer{refusal}}) // There is nobody left to tell of a failure.
	}
	return nil
}

// CostlyStream is Stream for long work whose memory stays in use until its last line is taken. Only
// so many run at once, and no caller can have them all. One that is stuck on a slow reader gives way to a new one.
func (f *Front) CostlyStream(c *gin.Context, produce func(ctx context.Context, send func(line any) error) error) error {
	return f.stream(c, costlyKind, func(ctx context.Context, send func(any) error) error {
		place, err := within(ctx, admissionWait, f.Gate.streams, 1, 0)
		if err != nil {
			return err
		}
		defer place.release()
		return produce(ctx, func(line any) (err error) {
			place.transfer(func() { err = send(line) }, interruptWrite(c))
			return err
		})
	})
}

// EmptyLine is sent as one, to show that a quiet stream is alive.
type EmptyLine struct{}

func sendLine(c *gin.Context, line any) (err error) {
	if !c.Writer.Written() {
		c.Header("Content-Type", streamType)
		c.Header("X-Accel-Buffering", "no") // Or nginx would hold the lines back.
	}
	if _, empty := line.(EmptyLine); empty {
		_, err = c.Writer.WriteString("\n")
	} else {
		err = json.NewEncoder(c.Writer).Encode(line)
	}
	if err == nil {
		c.Writer.Flush()
	}
	return err
}
