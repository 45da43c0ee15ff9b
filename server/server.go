// Package server is Chessroom over HTTP and WebSocket: the pages, the API, sessions and limits. It
// translates between the wire and package rooms, and knows nothing of the rules of chess.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"github.com/chessroom/chessroom/frontend"
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/rooms"
)

// drainTimeout is how long requests and sockets get to finish. Two of them, one for each, and the
// closing of the store fit in the 5 s that a stop may take.
const drainTimeout = 1500 * time.Millisecond

// Server is one node. It is an [http.Handler], or [Server.Serve] runs it with the timeouts that a
// public server needs. Its methods are safe for concurrent use.
type Server struct {
	config  Config
	log     *slog.Logger
	backend *backend.Backend
	rooms   *rooms.Service

	router  *gin.Engine
	site    site
	limits  limits
	sockets *sockets
	workers *workers
	metrics *metrics
	// outageLog keeps an outage, which fails every request, from flooding the log.
	outageLog rate.Sometimes

	serving     context.Context // ends when the drain begins
	stopServing context.CancelFunc
	stopRooms   func() error
	close       func() error
}

// New opens the store and starts the rooms' clocks. ctx bounds only the call: the Server runs
// until it is closed.
func New(ctx context.Context, config Config) (*Server, error) {
	config, err := config.Normalize()
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:    config,
		log:       config.Log,
		limits:    newLimits(config.NoRateLimits),
		sockets:   newSockets(config.NoRateLimits),
		workers:   newWorkers(),
		metrics:   newMetrics(),
		outageLog: rate.Sometimes{Interval: 5 * time.Second},
	}
	if s.site, err = loadSite(frontend.Dist, config.BasePath); err != nil {
		return nil, fmt.Errorf("loading the pages: %w", err)
	}
	if err := s.openRooms(ctx); err != nil {
		return nil, err
	}

	s.serving, s.stopServing = context.WithCancel(context.WithoutCancel(ctx))
	s.metrics.observe(s)
	s.router = s.routes()
	s.stopRooms, s.close = sync.OnceValue(s.rooms.Close), sync.OnceValue(s.shutDown)
	go s.expelBarred(s.serving, s.watchPlayers())
	return s, nil
}

func (s *Server) openRooms(ctx context.Context) (err error) {
	s.backend, err = backend.Open(ctx, backend.Config{
		DataDir: s.config.DataDir, RedisURL: s.config.RedisURL, Serving: true, Log: s.log,
	})
	if err != nil {
		return err
	}
	s.backend.Store = timedStore{s.backend.Store, s.metrics.storeSeconds}
	s.rooms, err = rooms.New(ctx, s.backend, rooms.Config{
		Grace: s.config.Grace, KeepGames: s.config.KeepGames,
		NoChat: s.config.NoChat, Unlimited: s.config.NoRateLimits, Log: s.log,
	})
	if err != nil {
		return errors.Join(err, s.backend.Close())
	}
	return nil
}

// ServeHTTP answers every route, under the base path.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// Serve answers on l until ctx ends or the Server is closed. It then lets requests finish, and
// closes l and the Server.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	web := &http.Server{
		Handler:           s,
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(l) }()

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	case <-s.serving.Done():
	}
	s.drain()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		err = errors.Join(err, web.Close())
	}
	return errors.Join(err, s.Close())
}

// Close tells every socket to reconnect, stops the rooms and closes the store. Games go on when a
// server next opens that store. Further calls return the same result.
func (s *Server) Close() error { return s.close() }

// drain refuses new work, and begins to end what is under way. The rooms stop at once: a node that
// takes no moves must not keep the clocks running with its heartbeat, nor let a flag fall.
func (s *Server) drain() {
	s.stopServing()
	s.sockets.closeAll()
	_ = s.stopRooms() // shutDown reports it.
}

func (s *Server) shutDown() error {
	s.drain()
	select {
	case <-s.sockets.allClosed:
	case <-time.After(drainTimeout):
	}
	return errors.Join(s.stopRooms(), s.backend.Close())
}
