package web

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
)

// connection is a response that lasts: a socket or a stream.
type connection struct {
	kind      *kind
	caller    caller
	tokenHash string
	member    bool // when it was opened; only an erasure ends that
	bot       bool
	expiry    *time.Timer     // nil unless the token has an end
	end       func(CloseCode) // must not block
}

// kind is a sort of connection, with how many may be open on one node. Each is counted apart, so
// that open tabs never cost someone a review.
type kind struct{ perPlayer, perAddress int }

var (
	socketKind    = &kind{perPlayer: 20, perAddress: 1000}
	ownSocketKind = new(*socketKind)
	onlookerKind  = new(*socketKind)
	streamKind    = &kind{perPlayer: 100, perAddress: 1000}
	// A class of 60 may all ask for a review in two windows, and leave places for others.
	costlyKind = &kind{perPlayer: 16, perAddress: costlyStreams * 2 / 3}
)

// tally names a count of connections: a player's, an address's, or with neither everyone's.
type tally struct {
	kind *kind
	caller
}

// Connections is the register of a node's open connections. It is safe for concurrent use.
type Connections struct {
	unlimited bool
	allClosed chan struct{}

	mu       sync.Mutex
	byPlayer map[string]map[*connection]struct{} // "" has those without a session
	counts   map[tally]int
	draining bool
}

func newConnections(unlimited bool) *Connections {
	return &Connections{
		unlimited: unlimited,
		allClosed: make(chan struct{}),
		byPlayer:  map[string]map[*connection]struct{}{},
		counts:    map[tally]int{},
	}
}

// register enters k, whose kind and end are set, as the caller's. Unless it fails, k must be removed.
func (f *Front) register(c *gin.Context, k *connection) error {
	token := SessionOf(c).Token
	k.caller, k.tokenHash = f.callerOf(c), token.Hash
	k.member, k.bot = SessionOf(c).Member, SessionOf(c).Player.IsBot()
	if err := f.Connections.add(k); err != nil {
		return err
	}
	if !token.Ends.IsZero() {
		k.expiry = time.AfterFunc(time.Until(token.Ends), func() { k.end(CloseSignedOut) })
	}
	// A block or a sign-out between the authentication and add found no connection to end.
	err := f.expel(context.WithoutCancel(c.Request.Context()), k.caller.player)
	if err != nil {
		f.Connections.remove(k)
	}
	return err
}

func (s *Connections) add(k *connection) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	player, address := k.caller.player, k.caller.address
	switch {
	case s.draining:
		return errDraining
	case s.unlimited:
	case player != "" && s.counts[tally{k.kind, caller{player: player}}] >= k.kind.perPlayer:
		return rateLimited(words.New("limit.playerConnections", "you have %d connections open; close a tab",
			words.Arg("max", k.kind.perPlayer)))
	case s.counts[tally{k.kind, caller{address: address}}] >= k.kind.perAddress:
		return rateLimited(words.New("limit.addressConnections", "your network has %d connections open",
			words.Arg("max", k.kind.perAddress)))
	}
	if s.byPlayer[player] == nil {
		s.byPlayer[player] = map[*connection]struct{}{}
	}
	s.byPlayer[player][k] = struct{}{}
	s.count(k, 1)
	return nil
}

func (s *Connections) remove(k *connection) {
	if k.expiry != nil {
		k.expiry.Stop()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	player := k.caller.player
	if delete(s.byPlayer[player], k); len(s.byPlayer[player]) == 0 {
		delete(s.byPlayer, player)
	}
	if s.count(k, -1); len(s.byPlayer) == 0 && s.draining {
		close(s.allClosed)
	}
}

// count needs mu.
func (s *Connections) count(k *connection, change int) {
	s.counts[tally{kind: k.kind}] += change
	for _, who := range []caller{{player: k.caller.player}, {address: k.caller.address}} {
		if t := (tally{k.kind, who}); who != (caller{}) {
			if s.counts[t] += change; s.counts[t] == 0 {
				delete(s.counts, t)
			}
		}
	}
}

// Sockets returns how many are open.
func (s *Connections) Sockets() int {
	return s.size(socketKind) + s.size(ownSocketKind) + s.size(onlookerKind)
}

// Streams returns how many are open.
func (s *Connections) Streams() int { return s.size(streamKind) }

func (s *Connections) size(of *kind) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counts[tally{kind: of}]
}

// Players returns everyone who is connected, with "" for those who have no session.
func (s *Connections) Players() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.byPlayer))
}

// Present is Players without those who have only an onlooker's socket, such as a projector's.
func (s *Connections) Present() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var present []string
	for player, open := range s.byPlayer {
		if len(open) > s.counts[tally{onlookerKind, caller{player: player}}] && player != "" {
			present = append(present, player)
		}
	}
	return present
}

// tokens returns, by its hash, the player of each token with which one of players is connected.
func (s *Connections) tokens(players []string) map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	owners := map[string]string{}
	for _, player := range players {
		if player != "" {
			for k := range s.byPlayer[player] {
				owners[k.tokenHash] = player
			}
		}
	}
	return owners
}

func (s *Connections) has(player string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byPlayer[player] != nil
}

// ClosePlayer ends all of a player's connections to this node.
func (s *Connections) ClosePlayer(player string, code CloseCode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k := range s.byPlayer[player] {
		k.end(code)
	}
}

// CloseToken ends only those that were opened with one of the player's tokens.
func (s *Connections) CloseToken(player, tokenHash string, code CloseCode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k := range s.byPlayer[player] {
		if k.tokenHash == tokenHash {
			k.end(code)
		}
	}
}

// closeAll tells every client to reconnect, and refuses new connections for good.
func (s *Connections) closeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return
	}
	if s.draining = true; len(s.byPlayer) == 0 {
		close(s.allClosed)
	}
	for _, open := range s.byPlayer {
		for k := range open {
			k.end(CloseRestarting)
		}
	}
}

// AllClosed is closed when the last connection has ended after a drain.
func (s *Connections) AllClosed() <-chan struct{} { return s.allClosed }
