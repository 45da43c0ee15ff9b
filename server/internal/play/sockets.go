package play

import (
	"context"
	"encoding/json"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

var errLobbyCommand = web.BadRequest(words.New("socket.lobbyCommand", "the lobby takes no command but ping"))

func (a API) openRoomSocket(c *gin.Context) error {
	encode := (*rooms.Message).JSON
	if c.Query("brief") == "1" {
		encode = a.Rooms.BriefJSON
	}
	return a.Front.OpenSocket(c, func(ctx context.Context, k *web.Socket) (web.Visit, error) {
		room, session := web.PathParam(c, "name"), web.SessionOf(c)
		visit, err := a.Rooms.Relay(ctx, room, session.Player.ID, func(m *rooms.Message) {
			switch m.Type {
			case rooms.MoveMessage:
				k.SendCopy(m.JSON())
			case rooms.ClosedMessage:
				k.Send(m.JSON())
				k.Close(web.CloseRoomGone)
			default:
				k.Send(encode(m))
			}
		})
		return guardedVisit{visit, func(ctx context.Context, cmd rooms.Command) error {
			return a.AdmitCommand(ctx, session, room, cmd)
		}}, err
	})
}

type guardedVisit struct {
	*rooms.Visit
	admit func(context.Context, rooms.Command) error
}

func (v guardedVisit) Do(ctx context.Context, cmd rooms.Command) error {
	if err := v.admit(ctx, cmd); err != nil {
		return err
	}
	return v.Visit.Do(ctx, cmd)
}

func (a API) openLobbySocket(c *gin.Context) error {
	view, err := a.lobbyView(c)
	if err != nil {
		return err
	}
	return a.Front.OpenFeeds(c, errLobbyCommand, func(ctx context.Context, player string, send func([]byte)) (func(), error) {
		return view.watch(ctx, player, func(m *rooms.Message) { send(m.JSON()) })
	})
}

// typeGames replaces all that a page knows of its player's games that have not ended.
const typeGames rooms.MessageType = "games"

type currentGames struct {
	Games []rooms.ListedGame `json:"games"`
}

// GamesFeed is a [web.Feed] of a player's waiting and running games.
func (a API) GamesFeed(ctx context.Context, player string, send func([]byte)) (stop func(), err error) {
	return a.Rooms.WatchGames(ctx, player, func(games []rooms.ListedGame) {
		frame, _ := json.Marshal(struct { // Plain data, which cannot fail.
			Type rooms.MessageType `json:"type"`
			currentGames
		}{typeGames, currentGames{games}})
		send(frame)
	})
}

var errGameCommand = web.BadRequest(words.New("socket.gameCommand", "a game's socket takes no command but ping"))

// openGameSocket keeps the names on a game's page true.
func (a API) openGameSocket(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	game, err := a.Rooms.Game(ctx, web.PathParam(c, "id"))
	if err != nil {
		return err
	}
	var ids []string
	for _, player := range []*rooms.Player{game.White, game.Black} {
		if player != nil {
			ids = append(ids, player.ID)
		}
	}
	return a.Front.OpenFeeds(c, errGameCommand, a.Front.ChangesOf(ids...))
}
