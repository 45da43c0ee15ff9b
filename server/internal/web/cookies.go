package web

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
)

const (
	cookieName     = "chessroom_session"
	keysCookieName = "chessroom_people"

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
func (f *Front) RemoveCookie(c *gin.Context, device Device) {
	f.setCookie(c, cookieName, "", f.cookiePath(), removed)
	// A cookie from before there was a base path would now take over. But one whose token we do not
	// know may be another server's, on the same host.
	if f.config.BasePath != "" && device.lastCookieIsOurs {
		f.setCookie(c, cookieName, "", "/", removed)
	}
}

// Keys returns a browser's keys to the people whom it remembers.
func Keys(c *gin.Context) []string {
	keys, _ := c.Cookie(keysCookieName)
	return strings.FieldsFunc(keys, func(r rune) bool { return r == '.' })
}

// SetKeys replaces them, and starts their cookie's life again.
func (f *Front) SetKeys(c *gin.Context, keys []string) {
	if len(keys) > 0 {
		f.setCookie(c, keysCookieName, strings.Join(keys, "."), f.cookiePath(), cookieLife)
	} else if len(Keys(c)) > 0 {
		f.setCookie(c, keysCookieName, "", f.cookiePath(), removed)
	}
}

func (f *Front) cookiePath() string { return cmp.Or(f.config.BasePath, "/") }

func (f *Front) setCookie(c *gin.Context, name, value, path string, life time.Duration) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: name, Value: value, Path: path, MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: f.overTLS(c),
	})
}
