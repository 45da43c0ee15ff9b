package server

import (
	"net/netip"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"github.com/chessroom/chessroom/internal/words"
)

// Sizes, in bytes.
const (
	maxHeader    = 32 << 10
	maxBody      = 8 << 10 // of a JSON request
	maxFrame     = 4 << 10 // from a client
	maxCommandID = 64
	maxUnsent    = 2 << 20 // waiting for one socket
)

// How long a client may take.
const (
	headerTimeout  = 10 * time.Second
	requestTimeout = time.Minute      // for headers and body together
	writeTimeout   = 20 * time.Second // for each write of a response
	idleTimeout    = 2 * time.Minute  // between two requests on one connection
)

// Sockets that may be open on one node.
const (
	socketsPerPlayer  = 20
	socketsPerAddress = 1000
)

// limits holds each node's own count of what callers have spent. An address's allowances are sized
// for a class of 60 behind one router.
type limits struct {
	requests, sessions, guesses, profile, rooms, engine, commands, chat *limit
}

func newLimits(lifted bool) limits {
	of := func(refusal *words.Phrase, player, address allowance) *limit {
		if lifted {
			return nil
		}
		return &limit{
			refusal:   rateLimited(refusal),
			players:   buckets{allowance: player},
			addresses: buckets{allowance: address},
		}
	}
	return limits{
		requests: of(words.New("limit.requests", "too many requests; wait a moment and try again"), allowance{200, 30}, allowance{3000, 300}),
		sessions: of(words.New("limit.sessions", "too many new players from this address; wait a moment and try again"), allowance{}, allowance{200, 1}),
		guesses:  of(words.New("limit.guesses", "too many wrong access codes; wait a moment and try again"), allowance{}, allowance{30, 0.2}),
		profile:  of(words.New("limit.profile", "too many changes of name or device; wait a moment and try again"), allowance{10, 0.2}, allowance{200, 2}),
		rooms:    of(words.New("limit.rooms", "too many new rooms; wait a moment and try again"), allowance{30, 0.5}, allowance{300, 5}),
		engine:   of(words.New("limit.engine", "too many requests for the engine; wait a moment and try again"), allowance{60, 10}, allowance{600, 100}),
		commands: of(words.New("limit.commands", "too many commands; wait a moment and try again"), allowance{200, 30}, allowance{6000, 1000}),
		chat:     of(words.New("limit.chat", "too many messages; wait a moment and try again"), allowance{10, 1}, allowance{300, 30}),
	}
}

// spend charges one use of l to whoever made the request.
func (s *Server) spend(c *gin.Context, l *limit) error {
	return l.spend(s.callerOf(c), time.Now())
}

func (s *Server) callerOf(c *gin.Context) caller {
	return caller{player: playerOf(c), address: addressKey(s.clientAddress(c.Request))}
}

// caller is whom limits count. Either part may be empty, and is then not counted.
type caller struct{ player, address string }

// addressKey counts an IPv6 network as one address, since its owner can use any in it.
func addressKey(address netip.Addr) string {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// allowance is a token bucket: burst uses at once, and perSecond more as time passes.
type allowance struct {
	burst     int
	perSecond rate.Limit
}

// limit is a rate per player and per address. It is safe for concurrent use, and a nil one allows
// everything.
type limit struct {
	refusal error

	mu                 sync.Mutex
	players, addresses buckets
}

func (l *limit) spend(who caller, now time.Time) error { return l.charge(who, now, 1) }

// charge refuses a caller who has nothing left, and else takes cost, which is 0 or 1. A refusal
// costs nothing, so that one player's flood does not use up what their classmates share.
func (l *limit) charge(who caller, now time.Time, cost int) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	both := [...]*rate.Limiter{l.players.of(who.player, now), l.addresses.of(who.address, now)}
	for _, bucket := range both {
		if bucket != nil && bucket.TokensAt(now) < 1 {
			return l.refusal
		}
	}
	for _, bucket := range both {
		if bucket != nil {
			bucket.AllowN(now, cost)
		}
	}
	return nil
}

const sweepInterval = time.Minute

// buckets holds a bucket for each key that has spent something lately.
type buckets struct {
	allowance
	byKey map[string]*rate.Limiter
	swept time.Time
}

func (b *buckets) of(key string, now time.Time) *rate.Limiter {
	if key == "" || b.burst == 0 {
		return nil
	}
	if now.Sub(b.swept) > sweepInterval {
		b.sweep(now)
	}
	bucket := b.byKey[key]
	if bucket == nil {
		bucket = rate.NewLimiter(b.perSecond, b.burst)
		b.byKey[key] = bucket
	}
	return bucket
}

// sweep forgets the buckets that are full again. It builds a new map, since a map never shrinks.
func (b *buckets) sweep(now time.Time) {
	inUse := map[string]*rate.Limiter{}
	for key, bucket := range b.byKey {
		if bucket.TokensAt(now) < float64(b.burst) {
			inUse[key] = bucket
		}
	}
	b.byKey, b.swept = inUse, now
}
