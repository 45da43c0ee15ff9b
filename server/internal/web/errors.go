package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// apiError is a refusal as the API words it. Clients match on the code, never on the message.
type apiError struct {
	status int
	code   string
	cause  *words.Phrase
}

func (e *apiError) Error() string { return e.cause.Text }

// The codes that many causes share.
const (
	CodeBadRequest   = "bad_request"
	CodeUnauthorized = "unauthorized"
	CodeTooLarge     = "too_large"
	CodeRateLimited  = "rate_limited"
	CodeUnavailable  = "unavailable"
)

// ErrorCode gives another package's error its status and code. The error's own text is the message.
type ErrorCode struct {
	Err    error
	Status int
	Code   string
}

// The server's own refusals.
var (
	errNoSession       = unauthorized(words.New("session.needed", "this needs a session"))
	errNoAccessCode    = unauthorized(words.New("session.needsAccessCode", "this server needs an access code"))
	errWrongAccessCode = unauthorized(words.New("session.wrongAccessCode", "that is not the access code"))
	errCrossSite       = &apiError{http.StatusForbidden, "cross_site", words.New("request.crossSite",
		"this request came from another site's page; behind a proxy, pass on the Host header or set --public-url")}
	// ErrNoRoute refuses an address that nothing serves.
	ErrNoRoute     = &apiError{http.StatusNotFound, "not_found", words.New("request.noRoute", "there is nothing at this address")}
	errWrongMethod = &apiError{http.StatusMethodNotAllowed, "method_not_allowed", words.New("request.wrongMethod", "this address does not take that method")}
	errInternal    = &apiError{http.StatusInternalServerError, "internal", words.New("server.failed", "the server failed; its log says why")}
	errUnavailable = unavailable(words.New("server.unavailable", "the server cannot do this now; try again"))
	// ErrBusy refuses costly work while there is too much of it in flight.
	ErrBusy     = unavailable(words.New("server.busy", "the server is busy; try again in a moment"))
	errDraining = unavailable(words.New("server.restarting", "the server is restarting; try again"))
)

// BadRequest refuses a request that is malformed.
func BadRequest(cause *words.Phrase) error {
	return &apiError{http.StatusBadRequest, CodeBadRequest, cause}
}

func unauthorized(cause *words.Phrase) error {
	return &apiError{http.StatusUnauthorized, CodeUnauthorized, cause}
}

// TooLarge refuses a request that is past a limit of size.
func TooLarge(cause *words.Phrase) error {
	return &apiError{http.StatusRequestEntityTooLarge, CodeTooLarge, cause}
}

func unavailable(cause *words.Phrase) *apiError {
	return &apiError{http.StatusServiceUnavailable, CodeUnavailable, cause}
}

func rateLimited(cause *words.Phrase) error {
	return &apiError{http.StatusTooManyRequests, CodeRateLimited, cause}
}

// refusal words err for a client, and counts it. An error that nobody foresaw is as a rule the
// store's, whose text is for the host alone: it is logged, and the client is told to try again.
func (f *Front) refusal(err error) (status int, body Refusal) {
	known, ok := f.classify(err)
	if !ok {
		known = errUnavailable
		if !errors.Is(err, context.Canceled) {
			f.outageLog.Do(func() { f.config.Log.Warn("a request failed", "error", err) })
		}
	}
	f.metrics.refusals.WithLabelValues(known.code).Inc()
	return known.status, Refusal{known.code, known.cause.Text, detailOf(err), known.cause.Key, known.cause.Args}
}

func (f *Front) classify(err error) (*apiError, bool) {
	if own, ok := errors.AsType[*apiError](err); ok {
		return own, true
	}
	for _, row := range f.config.Codes {
		if errors.Is(err, row.Err) {
			cause := words.Phrase{Text: err.Error()}
			if p := words.Of(err); p != nil {
				cause.Key, cause.Args = p.Key, p.Args
			}
			return &apiError{row.Status, row.Code, &cause}, true
		}
	}
	return nil, false
}

func detailOf(err error) Detail {
	switch {
	case errors.Is(err, chess.ErrNeedsPromotion):
		return NeedsPromotion
	case errors.Is(err, chess.ErrAmbiguousMove):
		return Ambiguous
	default:
		return ""
	}
}

func (f *Front) answerError(c *gin.Context, err error) {
	status, body := f.refusal(err)
	if c.Writer.Written() {
		return // A stream that breaks off has to say so in its own way.
	}
	switch status {
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Header("Retry-After", "1")
	}
	if status == http.StatusServiceUnavailable && c.Request.Method == http.MethodGet {
		c.Header("Connection", "close") // A balancer may give the next connection to a node that can serve.
	}
	var answer any = ErrorAnswer{body}
	if shape, ok := c.Get(errorShapeKey{}); ok {
		status, answer = shape.(ErrorShape)(status, body)
	}
	data, _ := json.Marshal(answer) // Strings and numbers always encode.
	c.Header("Content-Type", jsonType)
	c.Header("Content-Length", strconv.Itoa(len(data)))
	c.Abort()
	c.Data(status, jsonType, data)
}

type errorShapeKey struct{}

// ErrorShape gives a refusal another status and body.
type ErrorShape func(status int, refusal Refusal) (int, any)

// ErrorsAs shapes the refusals of the handlers after it, for an API that is not ours to design.
func ErrorsAs(shape ErrorShape) gin.HandlerFunc {
	return func(c *gin.Context) { c.Set(errorShapeKey{}, shape) }
}
