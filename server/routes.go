package server

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/internal/backstage"
	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/server/internal/account"
	"github.com/chessroom/chessroom/server/internal/bots"
	"github.com/chessroom/chessroom/server/internal/challenges"
	"github.com/chessroom/chessroom/server/internal/host"
	"github.com/chessroom/chessroom/server/internal/learn"
	"github.com/chessroom/chessroom/server/internal/lessons"
	"github.com/chessroom/chessroom/server/internal/lichess"
	"github.com/chessroom/chessroom/server/internal/members"
	"github.com/chessroom/chessroom/server/internal/pages"
	"github.com/chessroom/chessroom/server/internal/play"
	"github.com/chessroom/chessroom/server/internal/practice"
	"github.com/chessroom/chessroom/server/internal/progress"
	"github.com/chessroom/chessroom/server/internal/ratings"
	"github.com/chessroom/chessroom/server/internal/sets"
	"github.com/chessroom/chessroom/server/internal/tournaments"
	"github.com/chessroom/chessroom/server/internal/walls"
	"github.com/chessroom/chessroom/server/internal/web"
)

// routes mounts every API.
func (s *Server) routes(site *pages.Site) *gin.Engine {
	r := s.front.NewRoutes()
	site.Mount(r)
	reads := []string{http.MethodGet, http.MethodHead}
	r.Root.Match(reads, "/healthz", sayOK)
	r.Root.Match(reads, "/readyz", web.Handle(s.front.RefuseWhileDraining), web.Handle(s.ready), sayOK)

	playing := play.API{Front: s.front, Rooms: backstage.Of(s.rooms, s.backend), AdmitCommand: s.club.AdmitCommand}
	inside := r.Behind(s.club.KeepGuestsOut)
	playing.Mount(inside)
	rating := ratings.API{Front: s.front, Ledger: s.ledger, Director: s.director, Players: s.backend.Players, Settings: s.club.Settings}
	rating.Mount(inside)
	competing := tournaments.New(s.front, s.director, rating.AtStart)
	competing.Mount(inside)
	practising := practice.API{Front: s.front, Practice: s.practice, Rooms: s.rooms, Players: s.backend.Players, Log: s.log}
	practising.Mount(inside)
	coaching := sets.API{
		Front: s.front, Sets: s.sets, Players: s.backend.Players, Roster: s.members, Searches: s.backend.Searches, Connected: s.club.Connected,
	}
	coaching.Mount(inside)
	progress.New(s.front, progress.Sources{
		Players: s.backend.Players, Roster: s.members, Rooms: s.rooms, Ledger: s.ledger,
		Lessons: s.lessons, Practice: s.practice, Sets: s.sets,
	}).Mount(inside)
	learning := learn.New(s.front, s.rooms, s.backend, s.outside, s.reviews, func(c *gin.Context, search func(*gin.Context) error) error {
		return s.club.Search(c, func(c *gin.Context) error { return competing.Search(c, search) })
	})
	learning.Reviewed = practising.Reviewed
	learning.Mount(inside)
	lessons.API{Front: s.front, Records: s.lessons}.Mount(inside)
	host.New(s.front, admin.NewOffice(s.backend, s.log), s.club).Mount(r)
	walls.New(s.front, s.backend, s.rooms, s.club, s.director).Mount(inside)
	(&lichess.API{
		Front: s.front, Rooms: playing.Rooms, Games: s.backend.Store, Notices: s.backend.Store, Players: s.backend.Players,
		Bots: s.bots, Challenges: s.challenges, KeepGuestsOut: s.club.KeepGuestsOut,
	}).Mount(r)
	bots.API{Front: s.front, Bots: s.bots, Rooms: s.rooms}.Mount(inside)
	challenging := challenges.API{Front: s.front, Desk: s.challenges, Bots: s.bots, Players: s.backend.Players}
	challenging.Mount(inside)
	belonging := members.API{Front: s.front, Roster: s.members}
	belonging.Mount(r)
	account.API{
		Front: s.front, Players: s.backend.Players, Members: s.members, Restrictions: s.club.Restrictions, AccessCode: s.config.AccessCode,
		Ways:   belonging.Ways(),
		Feeds:  []web.Feed{playing.GamesFeed, s.club.Feed, s.club.StandingFeed, s.front.ChangesOf(), competing.Feed, coaching.Feed, challenging.Feed},
		Config: s.describe, AdmitGuest: s.club.AdmitGuest, MayRename: s.club.MayRename,
	}.Mount(r)
	return r.Engine
}

func (s *Server) describe(ctx context.Context) account.ServerConfig {
	club := s.club.Posted(ctx)
	return account.ServerConfig{
		Version: s.config.Version, Chat: club.Chat != chat.Off, GraceMs: s.config.Grace.Milliseconds(),
		PublicURL: s.config.PublicURL, LANURL: s.club.Addresses.Usual(), Club: club,
	}
}

func sayOK(c *gin.Context) { c.String(http.StatusOK, "ok\n") }

func (s *Server) ready(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return s.rooms.Ready(ctx)
}
