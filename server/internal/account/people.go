package account

import (
	"context"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// maxPeople is how many one browser remembers.
const maxPeople = 8

// The refusals of remembering.
var (
	ErrNotRemembered  = words.Error("session.notRemembered", "this browser does not remember that player")
	ErrHostRemembered = words.Error("session.hostRemembered", "a browser cannot remember a host")
	ErrTooManyPeople  = words.New("session.tooManyPeople", "a browser remembers at most %d people", words.Arg("max", maxPeople))
)

// recall returns the people whom the caller's browser remembers. It revokes the key to anyone who
// has become a host, since a host is never one tap away.
func (a API) recall(ctx context.Context, c *gin.Context) (people []players.Remembered, err error) {
	keys := web.Keys(c)
	all, err := a.Players.Recall(ctx, keys[:min(len(keys), maxPeople)])
	if err != nil {
		return nil, err
	}
	for _, person := range all {
		standing, err := a.Members.Of(ctx, person.ID)
		if err != nil {
			return nil, err
		}
		if !standing.Host {
			people = append(people, person)
		} else if err := a.Players.Revoke(ctx, person.ID, person.Token.Hash); err != nil {
			return nil, err
		}
	}
	return people, nil
}

func placeOf(id string, people []players.Remembered) int {
	return slices.IndexFunc(people, func(person players.Remembered) bool { return person.ID == id })
}

func (a API) answerPeople(c *gin.Context, people []players.Remembered) {
	answer, keys := RememberedPeople{[]Identity{}}, []string{}
	for _, person := range people {
		answer.People, keys = append(answer.People, Identity{person.ID, person.Name}), append(keys, person.Key)
	}
	a.Front.SetKeys(c, keys)
	c.JSON(http.StatusOK, answer)
}

func (a API) listPeople(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	people, err := a.recall(ctx, c)
	if err == nil {
		a.answerPeople(c, people)
	}
	return err
}

func (a API) remember(ctx context.Context, c *gin.Context, device web.Device) error {
	if device.ID == "" {
		return players.ErrUnknown
	}
	people, err := a.recall(ctx, c)
	if err != nil {
		return err
	}
	if placeOf(device.ID, people) < 0 {
		if len(people) >= maxPeople {
			return ErrTooManyPeople
		}
		person, err := a.newKey(ctx, c, device.Holder)
		if err != nil {
			return err
		}
		people = append(people, person)
	}
	a.answerPeople(c, people)
	return nil
}

func (a API) newKey(ctx context.Context, c *gin.Context, to players.Holder) (players.Remembered, error) {
	standing, err := a.Members.Of(ctx, to.ID)
	if err != nil {
		return players.Remembered{}, err
	}
	if standing.Host {
		return players.Remembered{}, ErrHostRemembered
	}
	if err := a.Front.Spend(c, a.Front.Limits.Profile); err != nil {
		return players.Remembered{}, err
	}
	return a.Players.Remember(ctx, to)
}

func (a API) forget(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	people, err := a.recall(ctx, c)
	if err != nil {
		return err
	}
	if i := placeOf(web.PathParam(c, "id"), people); i >= 0 {
		if err := a.Players.Revoke(ctx, people[i].ID, people[i].Token.Hash); err != nil {
			return err
		}
		people = slices.Delete(people, i, i+1)
	}
	a.answerPeople(c, people)
	return nil
}

func (a API) byMemory(ctx context.Context, c *gin.Context, body SessionRequest) (players.Grant, error) {
	people, err := a.recall(ctx, c)
	if err != nil {
		return players.Grant{}, err
	}
	i := placeOf(body.Remembered, people)
	if i < 0 {
		return players.Grant{}, ErrNotRemembered
	}
	if err := a.admitAgain(ctx, people[i].ID); err != nil {
		return players.Grant{}, err
	}
	if err := a.Front.Spend(c, a.Front.Limits.Sessions); err != nil {
		return players.Grant{}, err
	}
	return a.Players.Resume(ctx, people[i])
}
