package web

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
)

// The refusals that a host's switches cause.
var (
	ErrMembersOnly = &apiError{http.StatusForbidden, "members_only", words.New("club.membersOnly", "this club is for members only; sign in with your card")}
	ErrEngineOff   = &apiError{http.StatusForbidden, "not_allowed", words.New("club.engineOff", "the host has turned off the computer's help")}
)

// IsGuest reports whether the session is not that of a member, a host or a bot of theirs, as nobody's is not.
func (s Session) IsGuest() bool { return !s.Member && !s.Host && !s.sponsored }

// Behind returns the routes with one more guard on Bare, API and Player.
func (r Routes) Behind(guard func(*gin.Context) error) Routes {
	h := Handle(guard)
	r.Bare, r.API, r.Player = r.Bare.Group("", h), r.API.Group("", h), r.Player.Group("", h)
	return r
}

// isGuests spares a player's own socket, by which a guest hears that the club is open again.
func (k *connection) isGuests() bool { return !k.member && k.kind != ownSocketKind }

// Guests returns those who were no members when they connected to something, with "" for all who
// have no session. That includes hosts, who may since have become guests.
func (s *Connections) Guests() (ids []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, open := range s.byPlayer {
		for k := range open {
			if k.isGuests() {
				ids = append(ids, id)
				break
			}
		}
	}
	return ids
}

// CloseGuest ends the connections for which Guests lists a player.
func (s *Connections) CloseGuest(player string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k := range s.byPlayer[player] {
		if k.isGuests() {
			k.end(CloseMembersOnly)
		}
	}
}

// CloseBots ends every bot's connections.
func (s *Connections) CloseBots() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, open := range s.byPlayer {
		for k := range open {
			if k.bot {
				k.end(CloseBarred)
			}
		}
	}
}

// Interruptible returns a function that ends the request's context with a refusal, which a stream
// then sends as its last line. The caller must call it in the end, if only with nil.
func Interruptible(c *gin.Context) context.CancelCauseFunc {
	ctx, cancel := context.WithCancelCause(c.Request.Context())
	c.Request = c.Request.WithContext(ctx)
	return cancel
}
