package web

import (
	"cmp"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
)

const (
	cookieName = "chessroom_session"

	cookieLife  = 365 * 24 * time.Hour // renewed by every visit
	untilClosed = 0
	removed     = -time.Second
)

// SetCookie makes a browser hold a token: if that has an end, only until the browser is closed.
func (f *Front) SetCookie(c *gin.Context, grant players.Grant) {
	life := cookieLife
	if !grant.Ends.IsZero() {
		life = untilClosed
	}
	f.setCookie(c, cookieName, grant.Token, f.cookiePath(), life)
}

// RenewCookie starts the life of the caller's cookie again, if the session came as one.
func (f *Front) RenewCookie(c *gin.Context) {
	if session := SessionOf(c); session.cookie != "" && session.Token.Ends.IsZero() {
		f.setCookie(c, cookieName, session.cookie, f.cookiePath(), cookieLife)
	}
}

// RemoveCookie makes a browser forget its token.
func (f *Front) RemoveCookie(c *gin.Context) { f.setCookie(c, cookieName, "", f.cookiePath(), removed) }

func (f *Front) cookiePath() string { return cmp.Or(f.config.BasePath, "/") }

func (f *Front) setCookie(c *gin.Context, name, value, path string, life time.Duration) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: name, Value: value, Path: path, MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: f.overTLS(c),
	})
}
