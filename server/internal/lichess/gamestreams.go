package lichess

import (
	"sync"
	"time"
)

// goodbyeTime is how long after its stream has ended a game's room is known. A finished game's
// record does not name its room, and a bot says "good game" only then.
const goodbyeTime = time.Minute

// gameStreams holds each player's latest stream of each game on this node. What it has heard spares a
// move two reads of the store. It is safe for concurrent use.
type gameStreams struct{ latest sync.Map }

type streamKey struct{ game, player string }

// add keeps g until goodbyeTime after ended is called.
func (s *gameStreams) add(g *gameStream) (ended func()) {
	key := streamKey{g.game, g.viewer.id}
	s.latest.Store(key, g)
	return func() { time.AfterFunc(goodbyeTime, func() { s.latest.CompareAndDelete(key, g) }) }
}

// lastHeard returns no table if there is no such stream. It reports whether the stream is still open.
func (s *gameStreams) lastHeard(game, player string) (t *table, open bool) {
	found, ok := s.latest.Load(streamKey{game, player})
	if !ok {
		return nil, false
	}
	g := found.(*gameStream)
	return g.heard.Load(), g.ctx.Err() == nil
}
