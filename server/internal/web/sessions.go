package web

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
)

// Session is who made a request. The zero session is nobody's.
type Session struct {
	Player       store.Player
	Token        store.Token
	Member, Host bool // as the store has them now; a host need not be a member
	HasCard      bool
	sponsored    bool   // a bot whose owner is a member or a host
	cookie       string // the token, if it came as the cookie
}

// Holder returns the session as package players knows it.
func (s Session) Holder() players.Holder { return players.Holder{Player: s.Player, Token: s.Token} }

// Asker returns the session as one who looks others up.
func (s Session) Asker() bots.Asker { return bots.Asker{ID: s.Player.ID, Insider: s.Member || s.Host} }

type sessionKey struct{}

// SessionOf returns the caller's session.
func SessionOf(c *gin.Context) Session {
	value, _ := c.Get(sessionKey{})
	current, _ := value.(Session)
	return current
}

// PlayerOf returns the caller's id, or "" without a session.
func PlayerOf(c *gin.Context) string { return SessionOf(c).Player.ID }

// PlayersOnly is a guard.
func PlayersOnly(c *gin.Context) error {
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
		cookie, _ := c.Request.Cookie(cookieName) // Of several, the one with the longest path.
		if cookie == nil {
			return nil
		}
		token, found.cookie = cookie.Value, cookie.Value
	}

	ctx, cancel := StoreContext(c)
	defer cancel()
	if known, ok := vouchedFor(c, token); ok {
		var err error
		if known.Player, err = f.config.Players.Admit(ctx, known.Player.ID); err == nil {
			c.Set(sessionKey{}, known)
		}
		return err
	}
	holder, err := f.config.Players.Authenticate(ctx, token)
	if errors.Is(err, players.ErrUnknown) && !isBearer {
		return nil
	}
	if err != nil {
		return err
	}
	found.Player, found.Token = holder.Player, holder.Token
	if err := f.addStanding(ctx, &found); err != nil {
		return err
	}
	c.Set(sessionKey{}, found)
	return nil
}

// A Voucher returns the session of an open connection that has the same token, if there is one.
type Voucher func(c *gin.Context, tokenHash string) (Session, bool)

type voucherKey struct{}

// VouchedBy goes before [Front.Admit], for a request that stands in for a socket's command. Like one,
// it may go by its connection's session, since a sign-out ends that. Only the player is read again.
func VouchedBy(voucher Voucher) gin.HandlerFunc {
	return func(c *gin.Context) { c.Set(voucherKey{}, voucher) }
}

func vouchedFor(c *gin.Context, token string) (Session, bool) {
	voucher, ok := c.Get(voucherKey{})
	if !ok {
		return Session{}, false
	}
	return voucher.(Voucher)(c, players.TokenHash(token))
}

// addStanding gives a bot none of its owner's, but for the way into a club that is for members.
func (f *Front) addStanding(ctx context.Context, s *Session) (err error) {
	if !s.Player.IsBot() {
		standing, err := f.config.Members.Of(ctx, s.Player.ID)
		s.Member, s.Host, s.HasCard = standing.Member, standing.Host && !s.Token.Limited, standing.HasCard
		return err
	}
	if err = f.config.AdmitBots(ctx); err == nil && s.Player.Owner != "" {
		s.sponsored, err = f.config.Members.Admits(ctx, s.Player.ID)
	}
	return err
}

// bearerToken ignores other schemes, such as the Basic of a proxy that asks for a password.
func bearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// admitRequest authenticates within the limit on requests. It charges afterwards, when it knows
// the player, but spares the store the lookup for an address that has nothing left.
func (f *Front) admitRequest(c *gin.Context) error {
	if err := f.Afford(c, f.Limits.Requests); err != nil {
		return err
	}
	authErr := f.authenticate(c)
	if err := f.Spend(c, f.Limits.Requests); err != nil {
		return err
	}
	if authErr != nil {
		return authErr
	}
	return refuseStalePage(c, PlayerOf(c))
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
		return f.Afford(c, f.Limits.Guesses)
	}
	if err := f.Spend(c, f.Limits.Guesses); err != nil {
		return err
	}
	return errWrongAccessCode
}
