// Package members is the API of who belongs to the club: hosts, members, their cards and the door.
package members

import (
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front  *web.Front
	Roster *members.Roster
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.Player.POST("/host/claim", web.Handle(a.claim))
	r.Host.PUT("/hosts/:id", web.Handle(a.addHost))
	r.Host.DELETE("/hosts/:id", web.Handle(a.removeHost))
}
