// Package host is the API of the host's page, and puts the host's switches into force.
package host

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// How much of a host's work one node has in flight.
const (
	maxLists     = 4
	maxDownloads = 2
	downloadTime = 30 * time.Minute
)

// ErrIsHost keeps a host from shutting out themselves, or the only other host.
var ErrIsHost = words.Error("host.isHost", "a host cannot be blocked or erased; remove them as a host first")

// API answers the routes.
type API struct {
	front            *web.Front
	office           *admin.Office
	club             *Club
	lists, downloads chan struct{} // a place for each that is in flight
}

// New returns the API of a club.
func New(front *web.Front, office *admin.Office, club *Club) *API {
	return &API{front, office, club, make(chan struct{}, maxLists), make(chan struct{}, maxDownloads)}
}

// Mount adds the routes.
func (a *API) Mount(r web.Routes) {
	r.API.GET("/config/ws", web.Handle(a.openClubSocket))

	r.Host.GET("/settings", web.Handle(a.getSettings))
	r.Host.PATCH("/settings", web.Handle(a.changeSettings))
	r.Host.GET("/here", web.Handle(a.getHere))
	r.Host.GET("/players", web.Handle(a.searchPlayers))
	r.Host.GET("/players/:id", web.Handle(a.getPlayer))
	r.Host.PATCH("/players/:id", web.Handle(a.changePlayer))
	r.Host.DELETE("/players/:id", web.Handle(a.erasePlayer))
	r.Host.GET("/chat", web.Handle(a.getChat))
	r.Host.GET("/rooms", web.Handle(a.getRooms))
	r.Host.DELETE("/rooms/:name", web.Handle(a.closeRoom))
	r.Host.GET("/backup", web.Handle(a.downloadBackup))
	r.Host.GET("/pgn", web.Handle(a.downloadPGN))
}

// respondWithList waits its turn, since a list reads much of the store.
func respondWithList[T any](a *API, c *gin.Context, list func(context.Context) (T, error)) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (none T, err error) {
		select {
		case a.lists <- struct{}{}:
			defer func() { <-a.lists }()
			return list(ctx)
		case <-ctx.Done():
			return none, web.ErrBusy
		}
	})
}

func (a *API) getHere(c *gin.Context) error {
	return respondWithList(a, c, func(ctx context.Context) (admin.People, error) {
		connected, err := a.club.connected(ctx)
		if err != nil {
			return admin.People{}, err
		}
		return a.office.Here(ctx, connected)
	})
}

func (a *API) getChat(c *gin.Context) error { return respondWithList(a, c, a.office.RecentChat) }

func (a *API) searchPlayers(c *gin.Context) error {
	return respondWithList(a, c, func(ctx context.Context) (admin.People, error) {
		return a.office.Search(ctx, c.Query("search"))
	})
}

func (a *API) getRooms(c *gin.Context) error {
	return respondWithList(a, c, func(ctx context.Context) (admin.RoomLines, error) {
		return a.office.Rooms(ctx, c.Query("search"))
	})
}

func (a *API) closeRoom(c *gin.Context) error {
	return act(c, func(ctx context.Context) error { return a.office.CloseRoom(ctx, web.PathParam(c, "name")) })
}

func (a *API) getPlayer(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (admin.Person, error) {
		return a.office.Person(ctx, web.PathParam(c, "id"))
	})
}

func (a *API) changePlayer(c *gin.Context) error {
	var change PlayerChange
	if err := web.ReadJSON(c, &change); err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (admin.Person, error) {
		person, err := a.office.Person(ctx, web.PathParam(c, "id"))
		if err == nil {
			err = a.apply(ctx, person, change)
		}
		if err != nil {
			return person, err
		}
		return a.office.Person(ctx, person.ID)
	})
}

// apply checks all of a change before it makes any of it.
func (a *API) apply(ctx context.Context, person admin.Person, change PlayerChange) error {
	if person.Host && change.Blocked != nil && *change.Blocked {
		return ErrIsHost
	}
	if change.Name != nil {
		if _, err := names.Player(*change.Name); err != nil {
			return err
		}
		if change.NameFixed == nil && !person.Host {
			change.NameFixed = new(true)
		}
	}
	set := func(to *bool, set func(context.Context, string, bool) error) error {
		if to == nil {
			return nil
		}
		return set(ctx, person.ID, *to)
	}
	// The name is fixed before it is changed, which leaves no moment in which to change it back.
	err := errors.Join(set(change.NameFixed, a.office.FixName), set(change.Muted, a.office.Mute), set(change.Blocked, a.office.Block))
	if err == nil && change.Name != nil {
		_, err = a.office.Rename(ctx, person.ID, *change.Name)
	}
	return err
}

func (a *API) erasePlayer(c *gin.Context) error {
	return act(c, func(ctx context.Context) error {
		person, err := a.office.Person(ctx, web.PathParam(c, "id"))
		switch {
		case err != nil:
			return err
		case person.Host:
			return ErrIsHost
		}
		return a.office.Erase(ctx, person.ID)
	})
}

// act answers 204 unless do fails.
func act(c *gin.Context, do func(context.Context) error) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	err := do(ctx)
	if err == nil {
		c.Status(http.StatusNoContent)
	}
	return err
}
