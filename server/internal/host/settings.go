package host

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/server/internal/web"
)

// openClubSocket is for a page with no session. A player's own socket has the same news.
func (a *API) openClubSocket(c *gin.Context) error {
	return a.front.OpenOwnFeeds(c, web.ErrOnlyPing, a.club.Feed)
}

func (a *API) getSettings(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (Settings, error) {
		s, err := a.club.Settings.Read(ctx)
		return a.describe(s), err
	})
}

func (a *API) changeSettings(c *gin.Context) (err error) {
	var change SettingsChange
	if err := web.ReadJSON(c, &change); err != nil {
		return err
	}
	var address string
	if change.Address != nil {
		if address, err = cleanAddress(*change.Address); err != nil {
			return err
		}
	}
	own := a.club.Addresses.isOwn(address)
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (Settings, error) {
		s, err := a.club.Settings.Change(ctx, func(s *settings.Settings) {
			assign(&s.MembersOnly, change.MembersOnly)
			assign(&s.Chat, change.Chat)
			assign(&s.EngineHelp, change.EngineHelp)
			assign(&s.PublicRatings, change.PublicRatings)
			assign(&s.NoBots, change.NoBots)
			if change.Address != nil {
				s.Address, s.OwnAddress = address, own
			}
		})
		return a.describe(s), err
	})
}

func assign[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func (a *API) describe(s settings.Settings) Settings {
	addresses := a.club.Addresses
	described := Settings{Switches: s.Switches, Locked: []string{}, Address: addresses.chosen(s), Addresses: addresses.own()}
	if a.club.Settings.ChatLocked() {
		described.Locked = append(described.Locked, "chat")
	}
	if addresses.PublicURL != "" {
		described.Locked = append(described.Locked, "address")
	}
	return described
}
