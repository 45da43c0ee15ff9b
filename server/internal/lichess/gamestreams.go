package lichess

import (
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/server/internal/web"
)

// goodbyeTime is how long after its stream has ended a game's room is known. A finished game's
// record does not name its room, and a bot says "good game" only then.
const goodbyeTime = time.Minute

// gameStreams holds each token's latest stream of each game on this node. What it knows of the game
// and the session spares a move most reads of the store. It is safe for concurrent use.
type gameStreams struct{ latest sync.Map }

type streamKey struct{ game, tokenHash string }

// add keeps g until goodbyeTime after ended is called.
func (s *gameStreams) add(g *gameStream) (ended func()) {
	key := streamKey{g.game, g.session.Token.Hash}
	s.latest.Store(key, g)
	return func() { time.AfterFunc(goodbyeTime, func() { s.latest.CompareAndDelete(key, g) }) }
}

// find returns nil if the game that a request names has no such stream.
func (s *gameStreams) find(c *gin.Context, tokenHash string) *gameStream {
	found, _ := s.latest.Load(streamKey{web.PathParam(c, "id"), tokenHash})
	g, _ := found.(*gameStream)
	return g
}

// lastHeard returns no table if the caller has no such stream. It reports whether that is still open.
func (s *gameStreams) lastHeard(c *gin.Context) (t *table, open bool) {
	g := s.find(c, web.SessionOf(c).Token.Hash)
	if g == nil {
		return nil, false
	}
	return g.heard.Load(), g.ctx.Err() == nil
}

// vouch is a [web.Voucher].
func (s *gameStreams) vouch(c *gin.Context, tokenHash string) (web.Session, bool) {
	g := s.find(c, tokenHash)
	if g == nil || g.ctx.Err() != nil || g.inDoubt.Load() {
		return web.Session{}, false
	}
	return g.session, true
}
