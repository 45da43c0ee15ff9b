package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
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
	codeBadRequest   = "bad_request"
	codeUnauthorized = "unauthorized"
	codeTooLarge     = "too_large"
	codeRateLimited  = "rate_limited"
	codeUnavailable  = "unavailable"
)

// errorCodes gives other packages' errors their status and code. The first match wins, and the
// error's own text is the message. A status matters only where HTTP can meet the error.
var errorCodes = []struct {
	err    error
	status int
	code   string
}{
	{chess.ErrBadPosition, http.StatusBadRequest, "bad_position"},
	{chess.ErrIllegalMove, http.StatusBadRequest, "illegal_move"},

	{ai.ErrGameOver, http.StatusBadRequest, "game_over"},
	{searchpool.ErrBusy, http.StatusServiceUnavailable, codeUnavailable},
	{analysis.ErrTooLong, http.StatusRequestEntityTooLarge, codeTooLarge},
	{analysis.ErrNotInTree, http.StatusBadRequest, codeBadRequest},
	{review.ErrNotFound, http.StatusNotFound, "review_not_found"},
	{gametree.ErrBadPGN, http.StatusBadRequest, "bad_pgn"},
	{gametree.ErrTooLarge, http.StatusRequestEntityTooLarge, codeTooLarge},

	{names.ErrInvalid, http.StatusBadRequest, codeBadRequest},
	{names.ErrTooLong, http.StatusRequestEntityTooLarge, codeTooLarge},

	{players.ErrUnknown, http.StatusUnauthorized, codeUnauthorized},
	{players.ErrBlocked, http.StatusForbidden, "blocked"},
	{players.ErrTransferNotFound, http.StatusNotFound, "transfer_not_found"},

	{rooms.ErrBadRequest, http.StatusBadRequest, codeBadRequest},
	{rooms.ErrTooLarge, http.StatusRequestEntityTooLarge, codeTooLarge},
	{rooms.ErrNoPlayer, http.StatusUnauthorized, codeUnauthorized},
	{rooms.ErrTooManyRooms, http.StatusTooManyRequests, codeRateLimited},
	{rooms.ErrUnavailable, http.StatusServiceUnavailable, codeUnavailable},
	{rooms.ErrRoomExists, http.StatusConflict, "room_exists"},
	{rooms.ErrRoomNotFound, http.StatusNotFound, "room_not_found"},
	{rooms.ErrGameNotFound, http.StatusNotFound, "game_not_found"},
	{rooms.ErrRoomFull, http.StatusConflict, "room_full"},
	{rooms.ErrNotSeated, http.StatusForbidden, "not_seated"},
	{rooms.ErrNotPlaying, http.StatusConflict, "not_playing"},
	{rooms.ErrNotYourTurn, http.StatusConflict, "not_your_turn"},
	{rooms.ErrStalePly, http.StatusConflict, "stale_ply"},
	{rooms.ErrStaleGame, http.StatusConflict, "stale_game"},
	{rooms.ErrNoOffer, http.StatusConflict, "no_offer"},
	{rooms.ErrTooEarly, http.StatusConflict, "too_early"},
	{rooms.ErrNotAllowed, http.StatusForbidden, "not_allowed"},
}

// The server's own refusals.
var (
	errNoSession       = unauthorized(words.New("session.needed", "this needs a session"))
	errNoAccessCode    = unauthorized(words.New("session.needsAccessCode", "this server needs an access code"))
	errWrongAccessCode = unauthorized(words.New("session.wrongAccessCode", "that is not the access code"))
	errCrossSite       = &apiError{http.StatusForbidden, "cross_site", words.New("request.crossSite",
		"this request came from another site's page; behind a proxy, pass on the Host header or set --public-url")}
	errNoRoute     = &apiError{http.StatusNotFound, "not_found", words.New("request.noRoute", "there is nothing at this address")}
	errWrongMethod = &apiError{http.StatusMethodNotAllowed, "method_not_allowed", words.New("request.wrongMethod", "this address does not take that method")}
	errInternal    = &apiError{http.StatusInternalServerError, "internal", words.New("server.failed", "the server failed; its log says why")}
	errUnavailable = &apiError{http.StatusServiceUnavailable, codeUnavailable, words.New("server.unavailable", "the server cannot do this now; try again")}
	errDraining    = &apiError{http.StatusServiceUnavailable, codeUnavailable, words.New("server.restarting", "the server is restarting; try again")}
)

func badRequest(cause *words.Phrase) error {
	return &apiError{http.StatusBadRequest, codeBadRequest, cause}
}

func unauthorized(cause *words.Phrase) error {
	return &apiError{http.StatusUnauthorized, codeUnauthorized, cause}
}

func tooLarge(cause *words.Phrase) error {
	return &apiError{http.StatusRequestEntityTooLarge, codeTooLarge, cause}
}

func rateLimited(cause *words.Phrase) error {
	return &apiError{http.StatusTooManyRequests, codeRateLimited, cause}
}

// errorJSON is a refusal on the wire, in a response or on a socket.
type errorJSON struct {
	Code    string         `json:"code"`
	Message string         `json:"message"`
	Detail  string         `json:"detail,omitempty"`
	Key     string         `json:"key,omitempty"`
	Args    map[string]any `json:"args,omitempty"`
}

// refusal words err for a client, and counts it. An error that nobody foresaw is as a rule the
// store's, whose text is for the host alone: it is logged, and the client is told to try again.
func (s *Server) refusal(err error) (status int, body errorJSON) {
	known, ok := classify(err)
	if !ok {
		known = errUnavailable
		if !errors.Is(err, context.Canceled) {
			s.outageLog.Do(func() { s.log.Warn("a request failed", "error", err) })
		}
	}
	s.metrics.refusals.WithLabelValues(known.code).Inc()
	return known.status, errorJSON{known.code, known.cause.Text, detailOf(err), known.cause.Key, known.cause.Args}
}

func classify(err error) (*apiError, bool) {
	if own, ok := errors.AsType[*apiError](err); ok {
		return own, true
	}
	for _, row := range errorCodes {
		if errors.Is(err, row.err) {
			cause := words.Phrase{Text: err.Error()}
			if p := words.Of(err); p != nil {
				cause.Key, cause.Args = p.Key, p.Args
			}
			return &apiError{row.status, row.code, &cause}, true
		}
	}
	return nil, false
}

// detailOf tells a page what to ask of someone who typed a move.
func detailOf(err error) string {
	switch {
	case errors.Is(err, chess.ErrNeedsPromotion):
		return "needs_promotion"
	case errors.Is(err, chess.ErrAmbiguousMove):
		return "ambiguous"
	default:
		return ""
	}
}

func (s *Server) answerError(c *gin.Context, err error) {
	status, body := s.refusal(err)
	if c.Writer.Written() {
		return // A stream that breaks off has to say so in its own way.
	}
	switch status {
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Header("Retry-After", "1")
	}
	c.Header("Content-Type", "application/json; charset=utf-8")
	c.AbortWithStatusJSON(status, gin.H{"error": body})
}
