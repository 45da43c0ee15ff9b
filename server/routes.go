package server

import (
	"fmt"
	"net/http"
	"net/url"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/names"
)

// quietGin stops Gin printing its routes on standard output. The mode is global to the process.
var quietGin = sync.OnceFunc(func() { gin.SetMode(gin.ReleaseMode) })

func (s *Server) routes() *gin.Engine {
	quietGin()
	engine := gin.New()
	// A room's name may hold a slash or a plus. Gin would decode the plus as a space, so routes
	// match the path as it was sent, and pathParam decodes.
	engine.UseEscapedPath, engine.UnescapePathValues = true, false
	engine.RedirectTrailingSlash = false // Its redirects obey X-Forwarded-Prefix, from anyone.
	engine.ForwardedByClientIP = false   // clientAddress knows whom to trust.
	engine.HandleMethodNotAllowed = true
	engine.Use(wrapResponse, s.observe, secureHeaders)
	engine.NoRoute(handle(s.notFound))
	engine.NoMethod(handle(func(*gin.Context) error { return errWrongMethod }))

	root := engine.Group(s.config.BasePath)
	if s.config.BasePath != "" {
		root.GET("", func(c *gin.Context) { c.Redirect(http.StatusFound, s.config.BasePath+"/") })
	}
	s.site.mount(root)
	reads := []string{http.MethodGet, http.MethodHead}
	root.Match(reads, "/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	root.Match(reads, "/readyz", handle(s.ready))
	root.GET("/metrics", gin.WrapH(s.metrics.handler()))

	// These need no session, and must work with a stale or blocked one.
	const v1 = "/api/v1"
	sameSite := root.Group("", handle(s.refuseWhileDraining), handle(s.refuseCrossSite))
	open := sameSite.Group(v1, s.limitedBy(s.limits.requests))
	open.GET("/config", s.getConfig)
	open.POST("/sessions", handle(s.createSession))
	open.DELETE("/me", s.forgetMe)

	known := sameSite.Group("", handle(s.admitRequest))
	known.GET(v1+"/me", s.getMe)

	inside := known.Group("", handle(s.keepStrangersOut), handle(checkQuery), s.endWithDrain)
	api := inside.Group(v1)
	api.GET("/lobby", handle(s.getLobby))
	api.GET("/lobby/ws", handle(s.openLobbySocket))
	api.GET("/rooms/:name", handle(s.getRoom))
	api.GET("/rooms/:name/ws", handle(s.openRoomSocket))
	api.GET("/games/:id", handle(s.getGame))
	api.GET("/games/:id/pgn", handle(s.getPGN))

	player := api.Group("", handle(playersOnly))
	player.POST("/rooms", s.limitedBy(s.limits.rooms), handle(s.createRoom))
	player.POST("/pairings", s.limitedBy(s.limits.rooms), handle(s.pair))
	player.GET("/me/games", handle(s.getMyGames))
	player.PATCH("/me", s.limitedBy(s.limits.profile), handle(s.renameMe))
	player.POST("/me/transfer", s.limitedBy(s.limits.profile), handle(s.offerTransfer))

	s.mountAnalysis(inside, api)
	return engine
}

// handle adapts a handler or a guard that fails by returning an error, which observe then answers.
func handle(h func(*gin.Context) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := h(c); err != nil {
			c.Errors = append(c.Errors, &gin.Error{Err: err})
			c.Abort()
		}
	}
}

// observe runs a request's handlers, answers their error or panic, and counts and logs the request.
// It logs nothing that the client chose: a URL may hold a private room's name.
func (s *Server) observe(c *gin.Context) {
	start := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			s.answerError(c, s.panicked(cause))
		} else if failure := c.Errors.Last(); failure != nil {
			s.answerError(c, failure.Err)
		}
		route, status, took := c.FullPath(), c.Writer.Status(), time.Since(start)
		s.metrics.countRequest(route, status, took)
		if route != "" {
			s.log.Debug("request", "method", c.Request.Method, "route", route, "status", status, "took", took)
		}
	}()
	c.Next()
}

// panicked logs a recovered panic, and returns what the client is told.
func (s *Server) panicked(cause any) error {
	s.log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
	return errInternal
}

// pathParam returns a segment of the path, decoded.
func pathParam(c *gin.Context, name string) string {
	value, _ := url.PathUnescape(c.Param(name)) // net/http has refused a path that does not decode.
	return value
}

func (s *Server) limitedBy(l *limit) gin.HandlerFunc {
	return handle(func(c *gin.Context) error { return s.spend(c, l) })
}

func (s *Server) refuseWhileDraining(*gin.Context) error {
	if s.serving.Err() != nil {
		return errDraining
	}
	return nil
}

func (s *Server) ready(c *gin.Context) error {
	if err := s.refuseWhileDraining(c); err != nil {
		return err
	}
	ctx, cancel := storeContext(c)
	defer cancel()
	if err := s.rooms.Ready(ctx); err != nil {
		return err
	}
	c.String(http.StatusOK, "ok\n")
	return nil
}

func (s *Server) getConfig(c *gin.Context) {
	lanURL := ""
	// Through a proxy on this machine, everyone would seem to be at it.
	if s.clientAddress(c.Request).IsLoopback() && c.GetHeader("X-Forwarded-For") == "" {
		lanURL = s.config.LANURL
	}
	c.JSON(http.StatusOK, gin.H{
		"version":    s.config.Version,
		"chat":       !s.config.NoChat,
		"accessCode": s.config.AccessCode != "",
		"publicUrl":  s.config.PublicURL,
		"lanUrl":     lanURL,
		"graceMs":    s.config.Grace.Milliseconds(),
		"limits":     gin.H{"playerName": names.MaxPlayer, "roomName": names.MaxRoom, "chat": names.MaxChat},
	})
}
