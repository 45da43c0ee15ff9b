// Package walls is the API of the wall: one socket that shows a projector many games.
package walls

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/club/wall"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/host"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	front    *web.Front
	node     *node.Node
	club     *host.Club
	director *director.Director
	walls    *wall.Walls
}

// New returns the API of a node's walls.
func New(front *web.Front, b *backend.Backend, service *rooms.Service, club *host.Club, d *director.Director) *API {
	return &API{front, b.Node, club, d, wall.New(b, service)}
}

// Mount adds the routes. Beside each socket is one that says whether it would be accepted.
func (a *API) Mount(r web.Routes) {
	r.Host.GET("/wall", accept)
	r.Host.GET("/wall/ws", web.Handle(a.openClubWall))
	r.API.GET("/tournaments/:id/wall", web.Handle(a.needTournament), accept)
	r.API.GET("/tournaments/:id/wall/ws", web.Handle(a.needTournament), web.Handle(a.openTournamentWall))
}

func accept(c *gin.Context) { c.Status(http.StatusNoContent) }

func (a *API) needTournament(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	_, err := a.director.Sheet(ctx, web.PathParam(c, "id"))
	return err
}

func (a *API) openTournamentWall(c *gin.Context) error {
	id := web.PathParam(c, "id")
	return a.front.OpenOnlooker(c, func(ctx context.Context, k *web.Socket) (func(), error) {
		return a.show(ctx, k, func(v *wall.Viewer) func() { return a.walls.WatchTournament(a.director, id, v) })
	})
}

// openClubWall lasts only while the caller is a host, since it shows unlisted games.
func (a *API) openClubWall(c *gin.Context) error {
	player := web.SessionOf(c).Player.ID
	return a.front.OpenOnlooker(c, func(ctx context.Context, k *web.Socket) (func(), error) {
		unfollow, err := a.node.Follow(ctx, members.HostsTopic, func(ctx context.Context) error {
			standing, err := a.club.Roster.Of(ctx, player)
			if err == nil && !standing.Host {
				k.Close(web.CloseBarred)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		stop, err := a.show(ctx, k, a.walls.WatchClub)
		if err != nil {
			unfollow()
			return nil, err
		}
		return func() { unfollow(); stop() }, nil
	})
}

// show sends a wall, and with it the club's settings, for which its page then needs no second socket.
func (a *API) show(ctx context.Context, k *web.Socket, watch func(*wall.Viewer) (stop func())) (func(), error) {
	stopClub, err := a.club.Feed(ctx, "", k.Send)
	if err != nil {
		return nil, err
	}
	stopWall := watch(&wall.Viewer{Send: k.Send, Gone: func() { k.Close(web.CloseRoomGone) }})
	return func() { stopClub(); stopWall() }, nil
}
