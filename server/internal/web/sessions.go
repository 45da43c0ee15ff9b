package web

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
)

const (
	cookieName = "chessroom_session"
	cookieLife = 365 * 24 * time.Hour // renewed by every visit
)

// Session is who made a request. The zero session is nobody's.
type Session struct {
	Player       store.Player
	TokenHash    string
	Member, Host bool // as the store has them now; a host need not be a member
	HasCard      bool
	cookie       string // the token, if it came as the cookie
}

type sessionKey struct{}

// SessionOf returns the caller's session.
func SessionOf(c *gin.Context) Session {
	value, _ := c.Get(sessionKey{})
	current, _ := value.(Session)
	return current
}

// PlayerOf returns the caller's id, or "" without a session.
func PlayerOf(c *gin.Context) string { return SessionOf(c).Player.ID }

func playersOnly(c *gin.Context) error {
	if PlayerOf(c) == "" {
		return errNoSession
	}
	return nil
}

// authenticate finds the caller's session, if any. A wrong bearer token is an error, but an
// unknown cookie is not: its browser may have last been here before the data was replaced.
func (f *Front) authenticate(c *gin.Context) error {
	var found Session
	token, isBearer := bearerToken(c.Request)
	if !isBearer {
		cookie, _ := c.Request.Cookie(cookieName)
		if cookie == nil {
			return nil
		}
		token, found.cookie = cookie.Value, cookie.Value
	}

	ctx, cancel := StoreContext(c)
	defer cancel()
	player, err := f.config.Players.Authenticate(ctx, token)
	if errors.Is(err, players.ErrUnknown) && !isBearer {
		return nil
	}
	if err != nil {
		return err
	}
	found.Player, found.TokenHash = player, players.TokenHash(token)
	standing, err := f.config.Members.Of(ctx, player.ID)
	if err != nil {
		return err
	}
	found.Member, found.Host, found.HasCard = standing.Member, standing.Host, standing.HasCard
	c.Set(sessionKey{}, found)
	return nil
}

// bearerToken ignores other schemes, such as the Basic of a proxy that asks for a password.
func bearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// admitRequest authenticates within the limit on requests. It charges afterwards, when it knows
// the player, but spares the store the lookup for an address that has nothing left.
func (f *Front) admitRequest(c *gin.Context) error {
	if err := f.Limits.Requests.charge(f.callerOf(c), time.Now(), 0); err != nil {
		return err
	}
	authErr := f.authenticate(c)
	if err := f.Spend(c, f.Limits.Requests); err != nil {
		return err
	}
	return authErr
}

func (f *Front) keepStrangersOut(c *gin.Context) error {
	if f.config.AccessCode != "" && PlayerOf(c) == "" {
		return errNoSession
	}
	return nil
}

// CheckAccessCode counts only wrong codes. Past their limit it refuses the right one too, or the
// guessing could go on.
func (f *Front) CheckAccessCode(c *gin.Context, code string) error {
	if f.config.AccessCode == "" {
		return nil
	}
	if code = strings.TrimSpace(code); code == "" {
		return errNoAccessCode
	}
	got, want := sha256.Sum256([]byte(code)), sha256.Sum256([]byte(f.config.AccessCode))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return f.Limits.Guesses.charge(f.callerOf(c), time.Now(), 0)
	}
	if err := f.Spend(c, f.Limits.Guesses); err != nil {
		return err
	}
	return errWrongAccessCode
}

// SetCookie makes a browser hold a token.
func (f *Front) SetCookie(c *gin.Context, token string) { f.setCookie(c, token, cookieLife) }

// RenewCookie starts the life of the caller's cookie again, if the session came as one.
func (f *Front) RenewCookie(c *gin.Context) {
	if token := SessionOf(c).cookie; token != "" {
		f.SetCookie(c, token)
	}
}

// RemoveCookie makes a browser forget its token.
func (f *Front) RemoveCookie(c *gin.Context) { f.setCookie(c, "", -time.Second) }

// setCookie with a negative life removes the cookie.
func (f *Front) setCookie(c *gin.Context, token string, life time.Duration) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: cookieName, Value: token, Path: cmp.Or(f.config.BasePath, "/"), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: f.overTLS(c),
	})
}
