package members

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// maxUTCOffset is in minutes, either way.
const maxUTCOffset = 14 * 60

func (a API) getDoor(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	door, err := a.Roster.Door(ctx)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, Door{door.Code != "", door.Code, max(0, time.Until(door.Closes).Milliseconds()), door.Names})
	return nil
}

func (a API) openDoor(c *gin.Context) error {
	var body DoorRequest
	if err := web.ReadLargeJSON(c, &body, maxList); err != nil {
		return err
	}
	offset := body.UTCOffsetMinutes
	if offset == nil || *offset < -maxUTCOffset || *offset > maxUTCOffset {
		return web.BadRequest(words.New("member.badOffset",
			"utcOffsetMinutes must say how far the host's time is ahead of UTC, by at most %d either way", words.Arg("max", maxUTCOffset)))
	}
	ctx, cancel := longContext(c)
	defer cancel()
	if err := a.Roster.OpenDoor(ctx, body.Members, time.Duration(*offset)*time.Minute); err != nil {
		return err
	}
	return a.getDoor(c)
}

func (a API) shutDoor(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return noContent(c, a.Roster.ShutDoor(ctx))
}

func (a API) undoTap(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return noContent(c, a.Roster.UndoTap(ctx, web.PathParam(c, "id")))
}

// namesAtDoor is a POST so that the code reaches no proxy's log.
func (a API) namesAtDoor(c *gin.Context) error {
	var body CodeRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	names, err := a.Roster.NamesAtDoor(ctx, body.Code)
	if err != nil {
		return a.countIfWrong(c, err)
	}
	c.JSON(http.StatusOK, DoorList{names})
	return nil
}
