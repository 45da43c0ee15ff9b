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

	"github.com/chessroom/chessroom/frontend"
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/club/challenge"
	"github.com/chessroom/chessroom/internal/club/ledger"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/lan"
	"github.com/chessroom/chessroom/internal/learn/lessons"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/uciengine"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/host"
	"github.com/chessroom/chessroom/server/internal/pages"
	"github.com/chessroom/chessroom/server/internal/web"
)

// drainTimeout is how long requests and sockets get to finish. Two of them, one for each, and the
// closing of the store fit in the 5 s that a stop may take.
const drainTimeout = 1500 * time.Millisecond

// Server is one node. It is an [http.Handler], or [Server.Serve] runs it with the timeouts that a
// public server needs. Its methods are safe for concurrent use.
type Server struct {
	config     Config
	log        *slog.Logger
	backend    *backend.Backend
	rooms      *rooms.Service
	outside    *uciengine.Engine // nil unless the Config names one
	reviews    *review.Library
	members    *members.Roster
	club       *host.Club
	director   *director.Director
	ledger     *ledger.Ledger
	practice   *practice.Service
	sets       *sets.Service
	bots       *bots.Registry
	challenges *challenge.Desk
	lessons    *lessons.Records
	clubOpen   chan struct{} // closed once all of the above are set

	front  *web.Front
	router *gin.Engine

	stopRooms func() error
	close     func() error
}

// New opens the store and starts the rooms' clocks. ctx bounds only the call: the Server runs
// until it is closed.
func New(ctx context.Context, config Config) (*Server, error) {
	config, err := config.Normalize()
	if err != nil {
		return nil, err
	}
	site, err := pages.Load(frontend.Dist, config.BasePath)
	if err != nil {
		return nil, fmt.Errorf("loading the pages: %w", err)
	}
	s, metrics := &Server{config: config, log: config.Log, clubOpen: make(chan struct{})}, web.NewMetrics()
	if config.Engine != "" { // First, so that a wrong path leaves the store alone.
		if s.outside, err = uciengine.Start(ctx, uciengine.Config{Path: config.Engine, Log: s.log}); err != nil {
			return nil, err
		}
		s.log.Info("reviews and live analysis use an outside engine", "engine", s.outside.Name())
	}
	if err := s.openRooms(ctx, metrics); err != nil {
		s.closeOutside()
		return nil, err
	}
	s.reviews = review.NewLibrary(s.backend.Searches, s.outside, s.backend.Store)
	s.observe(metrics)
	s.members = members.New(s.backend.Store, s.backend.Players, s.log)
	switches := settings.New(s.backend.Store, config.NoChat, s.log)
	s.bots = bots.New(bots.Config{
		Store: s.backend.Store, Players: s.backend.Players, Roster: s.members, Settings: switches, Log: s.log,
		Connected: func(ctx context.Context) ([]string, error) { return s.club.Connected(ctx) },
	})
	s.lessons = lessons.NewRecords(s.backend.Store, s.log)
	s.front = web.New(web.Config{
		BasePath: config.BasePath, PublicURL: config.PublicURL, TrustedProxies: config.TrustedProxies,
		AccessCode: config.AccessCode, NoRateLimits: config.NoRateLimits,
		Players: s.backend.Players, Members: s.members, AdmitBots: s.bots.Admit,
		CutOff: s.rooms.CutOff, Codes: errorCodes, Metrics: metrics, Log: s.log,
	})
	s.stopRooms, s.close = sync.OnceValue(s.rooms.Close), sync.OnceValue(s.shutDown)
	if err := s.openClub(ctx, switches); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.practice = practice.New(s.backend.Store, s.backend.Searches, s.backend.Node.Now, s.log)
	s.backend.Node.Go(func() { s.practice.Run(s.backend.Node.Context()) })
	close(s.clubOpen)
	s.router = s.routes(site)
	return s, nil
}

func (s *Server) openClub(ctx context.Context, switches *settings.Keeper) error {
	b, config := s.backend, s.config
	s.club = &host.Club{
		Settings: switches, Restrictions: settings.NewRestrictions(b.Store, s.log),
		Roster: s.members, Players: b.Players, Games: b.Store, Rooms: s.rooms, Alone: config.RedisURL == "",
		Addresses: &host.Addresses{BasePath: config.BasePath, PublicURL: config.PublicURL, LANURL: config.LANURL, List: lan.Addresses},
	}
	b.ChatRule = s.club.ChatRule
	err := s.club.Start(ctx, b.Node, s.front.Connections)
	if err == nil {
		s.challenges = challenge.Start(challenge.Config{
			Store: b.Store, Bots: s.bots, Node: b.Node, Arranger: b.Arranger, Unlimited: config.NoRateLimits, Log: s.log,
		})
		s.sets, err = sets.Start(ctx, b.Node, b.Store, s.log)
	}
	if err == nil {
		s.ledger, err = ledger.Open(ctx, b.Node, b.Store, s.log)
	}
	if err == nil {
		s.director, err = director.Start(ctx, director.Config{
			Store: b.Store, Players: b.Players, Rooms: s.rooms, Node: b.Node, Arranger: b.Arranger,
			Connected: s.club.Connected, Ratings: s.ledger.Now, Unlimited: config.NoRateLimits, Log: s.log,
		})
	}
	return err
}

func (s *Server) openRooms(ctx context.Context, metrics *web.Metrics) (err error) {
	s.backend, err = backend.Open(ctx, backend.Config{
		DataDir: s.config.DataDir, RedisURL: s.config.RedisURL, Serving: true, Log: s.log,
	})
	if err != nil {
		return err
	}
	s.backend.Store = newTimedStore(s.backend.Store, metrics)
	s.backend.BeforePruning = s.copyResults
	s.rooms, err = rooms.New(ctx, s.backend, rooms.Config{
		Grace: s.config.Grace, KeepGames: s.config.KeepGames,
		NoChat: s.config.NoChat, Unlimited: s.config.NoRateLimits, Log: s.log,
	})
	if err != nil {
		return errors.Join(err, s.backend.Close())
	}
	return nil
}

// copyResults may be called before the director has started, since pruning begins with the rooms.
func (s *Server) copyResults(ctx context.Context) error {
	select {
	case <-s.clubOpen:
		return s.director.CopyResults(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ServeHTTP answers every route, under the base path.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// Serve answers on l until ctx ends or the Server is closed. It then lets requests finish, and
// closes l and the Server.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	s.club.Addresses.ListenOn(l.Addr())
	listening := s.front.HTTPServer(s)
	failed := make(chan error, 1)
	go func() { failed <- listening.Serve(l) }()

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	case <-s.front.Draining():
	}
	s.drain()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if listening.Shutdown(ctx) != nil {
		err = errors.Join(err, listening.Close())
	}
	return errors.Join(err, s.Close())
}

// Close tells every socket to reconnect, stops the rooms and closes the store. Games go on when a
// server next opens that store. Further calls return the same result.
func (s *Server) Close() error { return s.close() }

// drain refuses new work, and begins to end what is under way. The rooms stop at once: a node that
// takes no moves must not keep the clocks running with its heartbeat, nor let a flag fall.
func (s *Server) drain() {
	s.front.Drain()
	_ = s.stopRooms() // shutDown reports it.
}

func (s *Server) shutDown() error {
	s.drain()
	select {
	case <-s.front.Connections.AllClosed():
	case <-time.After(drainTimeout):
	}
	s.closeOutside()
	s.reviews.Close()
	return errors.Join(s.stopRooms(), s.backend.Close())
}

func (s *Server) closeOutside() {
	if s.outside != nil {
		s.outside.Close()
	}
}
