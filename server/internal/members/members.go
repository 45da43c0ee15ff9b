// Package members is the API of who belongs to the club: hosts, members, their cards and the door.
package members

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/server/internal/web"
)

// maxList bounds, in bytes, a body that holds a class list or many ids.
const maxList = 512 << 10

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

	r.Host.GET("/members", web.Handle(a.list))
	r.Host.POST("/members", web.Handle(a.add))
	r.Host.POST("/members/preview", web.Handle(a.preview))
	r.Host.PUT("/members/:id", web.Handle(a.admit))
	r.Host.POST("/members/:id/card", web.Handle(a.replaceCard))
	r.Host.POST("/cards", web.Handle(a.replaceCards))

	r.Host.GET("/door", web.Handle(a.getDoor))
	r.Host.PUT("/door", web.Handle(a.openDoor))
	r.Host.DELETE("/door", web.Handle(a.shutDoor))
	r.Host.DELETE("/door/:id", web.Handle(a.undoTap))
	r.Open.POST("/door", web.Handle(a.namesAtDoor))
}

// longContext is [web.StoreContext] for a change to many members.
func longContext(c *gin.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(c.Request.Context()), members.TurnTime)
}

func (a API) list(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	people, err := a.Roster.All(ctx)
	if err != nil {
		return err
	}
	list := MemberList{make([]Member, len(people)), members.MaxMembers}
	for i, p := range people {
		list.Members[i] = Member{p.ID, p.Name, p.Member, p.Host, p.HasCard, p.Blocked}
	}
	c.JSON(http.StatusOK, list)
	return nil
}

func (a API) admit(c *gin.Context) error {
	ctx, cancel := longContext(c)
	defer cancel()
	card, err := a.Roster.Admit(ctx, web.PathParam(c, "id"))
	return created(c, card, err)
}

func (a API) replaceCard(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	card, err := a.Roster.ReplaceCard(ctx, web.PathParam(c, "id"), "")
	return created(c, card, err)
}

func (a API) replaceCards(c *gin.Context) error {
	var body CardsRequest
	if err := web.ReadLargeJSON(c, &body, maxList); err != nil {
		return err
	}
	ctx, cancel := longContext(c)
	defer cancel()
	cards, err := a.Roster.ReplaceCards(ctx, body.Members, web.SessionOf(c).Token.Hash)
	return created(c, NewCards{cards}, err)
}

func created(c *gin.Context, body any, err error) error {
	if err == nil {
		c.JSON(http.StatusCreated, body)
	}
	return err
}
