package server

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

// session is who made a request. The zero session is nobody's.
type session struct {
	player store.Player
	cookie string // the token, if it came as the cookie
}

type sessionKey struct{}

func sessionOf(c *gin.Context) session {
	value, _ := c.Get(sessionKey{})
	current, _ := value.(session)
	return current
}

// playerOf returns the caller's id, or "" without a session.
func playerOf(c *gin.Context) string { return sessionOf(c).player.ID }

func requirePlayer(c *gin.Context) (string, error) {
	if id := playerOf(c); id != "" {
		return id, nil
	}
	return "", errNoSession
}

func playersOnly(c *gin.Context) error {
	_, err := requirePlayer(c)
	return err
}

// authenticate finds the caller's session, if any. A wrong bearer token is an error, but an
// unknown cookie is not: its browser may have last been here before the data was replaced.
func (s *Server) authenticate(c *gin.Context) error {
	var found session
	token, isBearer := bearerToken(c.Request)
	if !isBearer {
		cookie, _ := c.Request.Cookie(cookieName)
		if cookie == nil {
			return nil
		}
		token, found.cookie = cookie.Value, cookie.Value
	}

	ctx, cancel := storeContext(c)
	defer cancel()
	player, err := s.backend.Players.Authenticate(ctx, token)
	if errors.Is(err, players.ErrUnknown) && !isBearer {
		return nil
	}
	if err != nil {
		return err
	}
	found.player = player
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
func (s *Server) admitRequest(c *gin.Context) error {
	if err := s.limits.requests.charge(s.callerOf(c), time.Now(), 0); err != nil {
		return err
	}
	authErr := s.authenticate(c)
	if err := s.spend(c, s.limits.requests); err != nil {
		return err
	}
	return authErr
}

func (s *Server) keepStrangersOut(c *gin.Context) error {
	if s.config.AccessCode != "" && playerOf(c) == "" {
		return errNoSession
	}
	return nil
}

type playerJSON struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (s *Server) createSession(c *gin.Context) error {
	var body struct {
		Name       string `json:"name"`
		AccessCode string `json:"accessCode"`
		Transfer   string `json:"transfer"`
	}
	if err := readJSON(c, &body); err != nil {
		return err
	}
	// Only someone who is already in can make a transfer code, so it stands for the access code.
	if body.Transfer == "" {
		if err := s.checkAccessCode(c, body.AccessCode); err != nil {
			return err
		}
	}
	if err := s.spend(c, s.limits.sessions); err != nil {
		return err
	}

	ctx, cancel := storeContext(c)
	defer cancel()
	begin, from := s.backend.Players.Create, body.Name
	if body.Transfer != "" {
		begin, from = s.backend.Players.Transfer, body.Transfer
	}
	player, token, err := begin(ctx, from)
	if err != nil {
		return err
	}
	s.setCookie(c, token, cookieLife)
	c.JSON(http.StatusCreated, gin.H{"token": token, "player": playerJSON{player.ID, player.Name}})
	return nil
}

// checkAccessCode counts only wrong codes. Past their limit it refuses the right one too, or the
// guessing could go on.
func (s *Server) checkAccessCode(c *gin.Context, code string) error {
	if s.config.AccessCode == "" {
		return nil
	}
	if code = strings.TrimSpace(code); code == "" {
		return errNoAccessCode
	}
	got, want := sha256.Sum256([]byte(code)), sha256.Sum256([]byte(s.config.AccessCode))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return s.limits.guesses.charge(s.callerOf(c), time.Now(), 0)
	}
	if err := s.spend(c, s.limits.guesses); err != nil {
		return err
	}
	return errWrongAccessCode
}

// setCookie with a negative life removes the cookie.
func (s *Server) setCookie(c *gin.Context, token string, life time.Duration) {
	http.SetCookie(c.Writer, &http.Cookie{
		Name: cookieName, Value: token, Path: cmp.Or(s.config.BasePath, "/"), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.overTLS(c),
	})
}

func (s *Server) getMe(c *gin.Context) { s.describeSession(c, sessionOf(c)) }

func (s *Server) describeSession(c *gin.Context, current session) {
	var me struct {
		Player     *playerJSON `json:"player"`
		AccessCode string      `json:"accessCode,omitempty"`
	}
	if current.player.ID != "" {
		me.Player, me.AccessCode = &playerJSON{current.player.ID, current.player.Name}, s.config.AccessCode
	}
	if current.cookie != "" {
		s.setCookie(c, current.cookie, cookieLife)
	}
	c.JSON(http.StatusOK, me)
}

func (s *Server) renameMe(c *gin.Context) (err error) {
	var body struct {
		Name string `json:"name"`
	}
	if err := readJSON(c, &body); err != nil {
		return err
	}
	ctx, cancel := storeContext(c)
	defer cancel()
	current := sessionOf(c)
	if current.player.Name, err = s.backend.Players.Rename(ctx, current.player.ID, body.Name); err != nil {
		return err
	}
	s.describeSession(c, current)
	return nil
}

func (s *Server) forgetMe(c *gin.Context) {
	s.setCookie(c, "", -time.Second)
	c.Status(http.StatusNoContent)
}

func (s *Server) offerTransfer(c *gin.Context) error {
	ctx, cancel := storeContext(c)
	defer cancel()
	code, err := s.backend.Players.OfferTransfer(ctx, playerOf(c))
	if err != nil {
		return err
	}
	c.JSON(http.StatusCreated, gin.H{"code": code, "expiresInMs": players.TransferTTL.Milliseconds()})
	return nil
}
