package web

import (
	"fmt"
	"net/http"
	"net/url"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
)

// quietGin stops Gin printing its routes on standard output. The mode is global to the process.
var quietGin = sync.OnceFunc(func() { gin.SetMode(gin.ReleaseMode) })

const v1 = "/api/v1"

// Routes are the places where an API mounts its handlers, from the least guarded to the most.
type Routes struct {
	Engine *gin.Engine
	Root   *gin.RouterGroup // the base path, with no guard
	Bare   *gin.RouterGroup // the base path, with the guards of API

	// The rest are under /api/v1, within the limit on requests, and closed to other sites' pages.
	Open   *gin.RouterGroup // looks at no session, and so works with a stale or blocked one
	Known  *gin.RouterGroup // knows the caller's session, if there is one
	API    *gin.RouterGroup // needs a session if the server has an access code
	Player *gin.RouterGroup // needs a session
	Host   *gin.RouterGroup // needs a host's session, and is under /api/v1/host
}

// NewRoutes returns a router that has only /metrics.
func (f *Front) NewRoutes() Routes {
	quietGin()
	engine := gin.New()
	// A room's name may hold a slash or a plus. Gin would decode the plus as a space, so routes
	// match the path as it was sent, and PathParam decodes.
	engine.UseEscapedPath, engine.UnescapePathValues = true, false
	engine.RedirectTrailingSlash = false // Its redirects obey X-Forwarded-Prefix, from anyone.
	engine.ForwardedByClientIP = false   // clientAddress knows whom to trust.
	engine.HandleMethodNotAllowed = true
	engine.Use(wrapResponse, f.observe, secureHeaders)
	engine.NoMethod(Handle(func(*gin.Context) error { return errWrongMethod }))

	root := engine.Group(f.config.BasePath)
	root.GET("/metrics", gin.WrapH(f.metrics.handler()))
	sameSite := root.Group("", Handle(f.RefuseWhileDraining), Handle(f.refuseCrossSite))
	api := root.Group(v1, f.Admit()...)
	return Routes{
		Engine: engine,
		Root:   root,
		Bare:   root.Group("", f.Admit()...),
		Open:   sameSite.Group(v1, f.LimitedBy(f.Limits.Requests)),
		Known:  sameSite.Group(v1, Handle(f.admitRequest)),
		API:    api,
		Player: api.Group("", Handle(PlayersOnly)),
		Host:   api.Group("/host", Handle(PlayersOnly), Handle(hostsOnly)),
	}
}

// Admit returns the guards of [Routes.API], for an API that is mounted elsewhere.
func (f *Front) Admit() gin.HandlersChain {
	return gin.HandlersChain{
		Handle(f.RefuseWhileDraining), Handle(f.refuseCrossSite), Handle(f.admitRequest),
		Handle(f.keepStrangersOut), Handle(checkQuery), f.endWithDrain,
	}
}

// Handle adapts a handler or a guard that fails by returning an error, which observe then answers.
func Handle(h func(*gin.Context) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := h(c); err != nil {
			c.Errors = append(c.Errors, &gin.Error{Err: err})
			c.Abort()
		}
	}
}

// observe runs a request's handlers, answers their error or panic, and counts and logs the request.
// It logs nothing that the client chose: a URL may hold a private room's name.
func (f *Front) observe(c *gin.Context) {
	start := time.Now()
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // As net/http compares it.
			panic(cause)
		} else if cause != nil {
			f.answerError(c, f.panicked(cause))
		} else if failure := c.Errors.Last(); failure != nil {
			f.answerError(c, failure.Err)
			discardUpload(c)
		}
		route, status, took := c.FullPath(), c.Writer.Status(), time.Since(start)
		f.metrics.countRequest(route, status, took)
		if route != "" {
			f.config.Log.Debug("request", "method", c.Request.Method, "route", route, "status", status, "took", took)
		}
	}()
	c.Next()
}

// panicked logs a recovered panic, and returns what the client is told.
func (f *Front) panicked(cause any) error {
	f.config.Log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
	return errInternal
}

// PathParam returns a segment of the path, decoded.
func PathParam(c *gin.Context, name string) string {
	value, _ := url.PathUnescape(c.Param(name)) // net/http has refused a path that does not decode.
	return value
}

// LimitedBy charges each request one use of l.
func (f *Front) LimitedBy(l *Limit) gin.HandlerFunc {
	return Handle(func(c *gin.Context) error { return f.Spend(c, l) })
}

// RefuseWhileDraining is a guard.
func (f *Front) RefuseWhileDraining(*gin.Context) error {
	if f.serving.Err() != nil {
		return errDraining
	}
	return nil
}
