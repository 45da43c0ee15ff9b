package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/words"
)

// All of a browser's tabs share its cookie. So a page says whom it is showing, in a header or, for
// a socket, a parameter, and is refused once the cookie is someone else's.
const (
	shownHeader = "Chessroom-Player"
	shownParam  = "as"
	nobody      = "nobody"
)

// maxCookies bounds the lookups for one request. A browser has one for each base path that it has seen.
const maxCookies = 4

var errPlayerChanged = &apiError{http.StatusConflict, "player_changed",
	words.New("session.playerChanged", "the player has changed in another tab")}

func shownPlayer(c *gin.Context) string { return cmp.Or(c.GetHeader(shownHeader), c.Query(shownParam)) }

// FromPage reports whether the caller says whom it is showing, as our page does.
func FromPage(c *gin.Context) bool { return shownPlayer(c) != "" }

// refuseStalePage lets a page that shows nobody go on reading, which acts for no one.
func refuseStalePage(c *gin.Context, player string) error {
	shown := shownPlayer(c)
	onlyReads := IsRead(c.Request) && c.GetHeader("Upgrade") == ""
	if shown == "" || shown == cmp.Or(player, nobody) || shown == nobody && onlyReads {
		return nil
	}
	return errPlayerChanged
}

// Device is the sessions that a caller holds, a blocked player's included.
type Device struct {
	// Holder is whom the caller acts as, or would but for a block. It is zero for nobody.
	players.Holder

	all              []players.Holder
	lastCookieIsOurs bool // that is the one with the shortest path
}

// DeviceOf is for the routes that change a browser's player, and so must work with any session or none.
func (f *Front) DeviceOf(ctx context.Context, c *gin.Context) (device Device, err error) {
	token, isBearer := bearerToken(c.Request)
	tokens := []string{token}
	if !isBearer {
		tokens = nil
		for _, cookie := range c.Request.CookiesNamed(cookieName) {
			tokens = append(tokens, cookie.Value)
		}
	}
	for i, token := range tokens[:min(len(tokens), maxCookies)] {
		holder, err := f.config.Players.Authenticate(ctx, token)
		if errors.Is(err, players.ErrUnknown) {
			continue
		}
		if err != nil && !errors.Is(err, players.ErrBlocked) {
			return Device{}, err
		}
		if i == 0 {
			device.Holder = holder
		}
		device.all, device.lastCookieIsOurs = append(device.all, holder), !isBearer && i == len(tokens)-1
	}
	if device.ID == "" || device.Blocked && shownPlayer(c) == nobody { // A page is not told who was blocked.
		return device, nil
	}
	return device, refuseStalePage(c, device.ID)
}

// Revoke ends all of a device's sessions, and with them their connections on every node.
func (f *Front) Revoke(ctx context.Context, device Device) error {
	for _, holder := range device.all {
		if err := f.config.Players.Revoke(ctx, holder.ID, holder.Token.Hash); err != nil {
			return err
		}
		f.Connections.CloseToken(holder.ID, holder.Token.Hash, CloseSignedOut) // Here, before the caller is answered.
	}
	return nil
}
