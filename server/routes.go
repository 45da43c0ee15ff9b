package server

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/server/internal/account"
	"github.com/chessroom/chessroom/server/internal/learn"
	"github.com/chessroom/chessroom/server/internal/members"
	"github.com/chessroom/chessroom/server/internal/pages"
	"github.com/chessroom/chessroom/server/internal/play"
	"github.com/chessroom/chessroom/server/internal/web"
)

// routes mounts every API.
func (s *Server) routes(site *pages.Site) *gin.Engine {
	r := s.front.NewRoutes()
	site.Mount(r)
	reads := []string{http.MethodGet, http.MethodHead}
	r.Root.Match(reads, "/healthz", sayOK)
	r.Root.Match(reads, "/readyz", web.Handle(s.front.RefuseWhileDraining), web.Handle(s.ready), sayOK)

	playing := play.API{Front: s.front, Rooms: s.rooms}
	playing.Mount(r)
	learn.New(s.front, s.rooms, s.backend).Mount(r)
	belonging := members.API{Front: s.front, Roster: s.members}
	belonging.Mount(r)
	account.API{
		Front: s.front, Players: s.backend.Players, Members: s.members, AccessCode: s.config.AccessCode,
		Ways:  belonging.Ways(),
		Feeds: []web.Feed{playing.GamesFeed},
		Config: account.ServerConfig{
			Version: s.config.Version, Chat: !s.config.NoChat, GraceMs: s.config.Grace.Milliseconds(),
			PublicURL: s.config.PublicURL, LANURL: s.config.LANURL,
		},
	}.Mount(r)
	return r.Engine
}

func sayOK(c *gin.Context) { c.String(http.StatusOK, "ok\n") }

func (s *Server) ready(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return s.rooms.Ready(ctx)
}
