// Package web is what all of the server's APIs share: refusals, limits, sessions, sockets, streams,
// and the gate before costly work. Each API is a package beside it, and mounts its own [Routes].
package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/players"
)

// Config is what a Front needs. The fields that it shares with the server's come normalized.
type Config struct {
	BasePath, PublicURL string
	TrustedProxies      []netip.Prefix
	AccessCode          string
	NoRateLimits        bool

	Players   *players.Directory
	Members   *members.Roster
	AdmitBots func(context.Context) error // refuses while the host forbids them
	CutOff    func() bool                 // reports that this node hears nothing of the games
	Codes     []ErrorCode                 // the first match wins
	Metrics   *Metrics
	Log       *slog.Logger
}

// Front stands before the APIs of one server. It is safe for concurrent use.
type Front struct {
	Limits      Limits
	Connections *Connections
	Gate        *Gate

	config  Config
	metrics *Metrics
	workers *workers
	// outageLog keeps an outage, which fails every request, from flooding the log.
	outageLog rate.Sometimes

	serving     context.Context // ends when the drain begins
	stopServing context.CancelFunc
}

// New returns a Front that expels blocked players until it is drained.
func New(config Config) *Front {
	f := &Front{
		Limits:      newLimits(config.NoRateLimits),
		Connections: newConnections(config.NoRateLimits),
		Gate:        newGate(),
		config:      config,
		metrics:     config.Metrics,
		workers:     newWorkers(),
		outageLog:   rate.Sometimes{Interval: 5 * time.Second},
	}
	f.serving, f.stopServing = context.WithCancel(context.Background())
	f.metrics.Gauge("chessroom_sockets", "Open WebSockets.", f.Connections.Sockets)
	f.metrics.Gauge("chessroom_streams", "Responses that are being streamed.", f.Connections.Streams)
	f.metrics.Gauge("chessroom_costly_requests", "Costly requests that are being read, waiting or at work.", f.Gate.InFlight)
	go f.expelBarred(f.serving, f.watchPlayers())
	return f
}

// HTTPServer returns a server with the timeouts that a public one needs.
func (f *Front) HTTPServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(f.config.Log.Handler(), slog.LevelWarn),
	}
}

// Drain refuses new requests for good, ends searches, and tells every connection to come back later.
func (f *Front) Drain() {
	f.stopServing()
	f.Connections.closeAll()
}

// Draining is closed by Drain.
func (f *Front) Draining() <-chan struct{} { return f.serving.Done() }
