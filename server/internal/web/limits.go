package web

import (
	"cmp"
	"net/netip"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"github.com/chessroom/chessroom/internal/words"
)

// MaxBody is in bytes, for an ordinary request.
const MaxBody = 8 << 10

// Other sizes, in bytes.
const (
	maxHeader    = 32 << 10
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

// Limits holds each node's own count of what callers have spent. An address's allowances are sized
// for a class of 60 behind one router.
type Limits struct {
	Requests, Sessions, Guesses, Transfers, Cards, Profile, Rooms, Entrants, Engine, Commands, Chat *Limit
}

func newLimits(lifted bool) Limits {
	of := func(refusal *words.Phrase, player, address Allowance) *Limit {
		if lifted {
			return nil
		}
		return &Limit{
			refusal: rateLimited(refusal),
			Player:  player,
			Address: address,
		}
	}
	return Limits{
		Requests:  of(words.New("limit.requests", "too many requests; wait a moment and try again"), Allowance{200, 30}, Allowance{3000, 300}),
		Sessions:  of(words.New("limit.sessions", "too many new players from this address; wait a moment and try again"), Allowance{}, Allowance{200, 1}),
		Guesses:   of(words.New("limit.guesses", "too many wrong access codes; wait a moment and try again"), Allowance{}, Allowance{30, 0.2}),
		Transfers: of(words.New("limit.transfers", "too many wrong transfer codes; wait a moment and try again"), Allowance{}, Allowance{30, 0.2}),
		Cards:     of(words.New("limit.cards", "too many wrong cards; check the code, as a right one still works"), Allowance{}, Allowance{30, 0.2}),
		Profile:   of(words.New("limit.profile", "too many changes of name or device; wait a moment and try again"), Allowance{10, 0.2}, Allowance{200, 2}),
		Rooms:     of(words.New("limit.rooms", "too many new rooms; wait a moment and try again"), Allowance{30, 0.5}, Allowance{300, 5}),
		Entrants:  of(words.New("limit.entrants", "too many new players without a device; wait a moment and try again"), Allowance{}, Allowance{1000, 1}),
		Engine:    of(words.New("limit.engine", "too many requests for the engine; wait a moment and try again"), Allowance{60, 10}, Allowance{600, 100}),
		Commands:  of(words.New("limit.commands", "too many commands; wait a moment and try again"), Allowance{200, 30}, Allowance{6000, 1000}),
		Chat:      of(words.New("limit.chat", "too many messages; wait a moment and try again"), Allowance{10, 1}, Allowance{300, 30}),
	}
}

// Spend charges one use of l to whoever made the request.
func (f *Front) Spend(c *gin.Context, l *Limit) error {
	return l.spend(f.callerOf(c), time.Now())
}

// Afford refuses a caller who has nothing left of l, and spends nothing.
func (f *Front) Afford(c *gin.Context, l *Limit) error {
	return l.charge(f.callerOf(c), time.Now(), 0)
}

// longestPace is well within the time that a program waits for an answer.
const longestPace = 500 * time.Millisecond

// Pace holds back a caller who has spent over half of l, so that a program which waits for each
// answer slows to the rate and is never refused.
func (f *Front) Pace(c *gin.Context, l *Limit) {
	if l != nil {
		time.Sleep(min(l.untilHalfFull(f.callerOf(c), time.Now()), longestPace))
	}
}

func (f *Front) callerOf(c *gin.Context) caller {
	return caller{player: PlayerOf(c), address: addressKey(f.clientAddress(c.Request))}
}

// CallerID is the same for all of a player's requests, or without a session for all of an address's.
func (f *Front) CallerID(c *gin.Context) string {
	who := f.callerOf(c)
	return cmp.Or(who.player, who.address)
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

// Allowance is a token bucket: Burst uses at once, and PerSecond more as time passes.
type Allowance struct {
	Burst     int
	PerSecond rate.Limit
}

// Limit is a rate per player and per address. It is safe for concurrent use, and a nil one allows
// everything.
type Limit struct {
	Player, Address Allowance // fixed from the first use
	refusal         error

	mu                 sync.Mutex
	players, addresses buckets
}

func (l *Limit) spend(who caller, now time.Time) error { return l.charge(who, now, 1) }

// charge refuses a caller who has nothing left, and else takes cost, which is 0 or 1. A refusal
// costs nothing, so that one player's flood does not use up what their classmates share.
func (l *Limit) charge(who caller, now time.Time, cost int) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	both := l.bucketsOf(who, now)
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

func (l *Limit) untilHalfFull(who caller, now time.Time) (wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, bucket := range l.bucketsOf(who, now) {
		if bucket != nil {
			lacking := float64(bucket.Burst())/2 - bucket.TokensAt(now)
			wait = max(wait, time.Duration(lacking/float64(bucket.Limit())*float64(time.Second)))
		}
	}
	return wait
}

// bucketsOf needs mu.
func (l *Limit) bucketsOf(who caller, now time.Time) [2]*rate.Limiter {
	return [...]*rate.Limiter{l.players.of(who.player, l.Player, now), l.addresses.of(who.address, l.Address, now)}
}

const sweepInterval = time.Minute

// buckets holds a bucket for each key that has spent something lately.
type buckets struct {
	byKey map[string]*rate.Limiter
	swept time.Time
}

func (b *buckets) of(key string, a Allowance, now time.Time) *rate.Limiter {
	if key == "" || a.Burst == 0 {
		return nil
	}
	if now.Sub(b.swept) > sweepInterval {
		b.sweep(now)
	}
	bucket := b.byKey[key]
	if bucket == nil {
		bucket = rate.NewLimiter(a.PerSecond, a.Burst)
		b.byKey[key] = bucket
	}
	return bucket
}

// sweep forgets the buckets that are full again. It builds a new map, since a map never shrinks.
func (b *buckets) sweep(now time.Time) {
	inUse := map[string]*rate.Limiter{}
	for key, bucket := range b.byKey {
		if bucket.TokensAt(now) < float64(bucket.Burst()) {
			inUse[key] = bucket
		}
	}
	b.byKey, b.swept = inUse, now
}
