package lichess

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// lichess's two chats.
const (
	playersChat    = "player"
	spectatorsChat = "spectator"
)

// chatTable is ownTable, with the room of a game that has just ended if this node still knows it.
func (a *API) chatTable(ctx context.Context, c *gin.Context) (table, error) {
	t, err := a.ownTable(ctx, c)
	if err == nil && t.Name == "" {
		if last, _ := a.streams.lastHeard(c); last != nil {
			return *last, nil
		}
	}
	return t, err
}

// say drops a line that may not be said, and succeeds: lichess-bot greets before its first move, and
// after a refusal never makes it. What a player says to the spectators alone has no place here.
func (a *API) say(ctx context.Context, c *gin.Context) error {
	t, err := a.chatTable(ctx, c)
	if err != nil {
		return err
	}
	f, err := readForm(c)
	if err != nil {
		return err
	}
	if room := f.Get("room"); room == spectatorsChat {
		return nil
	} else if room != playersChat && room != "" {
		return refuse("room must be %s or %s, not %.40q", playersChat, spectatorsChat, room)
	}
	if err := a.Front.Spend(c, a.Front.Limits.Chat); err != nil {
		if a.viewerOf(c).isLichessBot {
			return nil
		}
		return err
	}
	err = a.do(ctx, t, rooms.Command{Type: rooms.Say, Text: f.Get("text")})
	for _, dropped := range []error{rooms.ErrNotAllowed, rooms.ErrNotPlaying, rooms.ErrStaleGame, rooms.ErrRoomNotFound} {
		if errors.Is(err, dropped) {
			return nil
		}
	}
	return err
}

func (a *API) getChat(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) ([]pastChatLine, error) {
		t, err := a.chatTable(ctx, c)
		if err != nil {
			return nil, err
		}
		history, err := a.playersLines(ctx, t)
		lines, v := []pastChatLine{}, a.viewerOf(c)
		for _, said := range history {
			people, err := a.lookUp(ctx, v, said.Player)
			if err != nil {
				return nil, err
			}
			lines = append(lines, pastChatLine{User: people[said.Player].Username, Text: said.Text})
		}
		return lines, err
	})
}

// playersLines visits the room for a moment, which is how one hears its history.
func (a *API) playersLines(ctx context.Context, t table) ([]*rooms.ChatLine, error) {
	if t.Name == "" {
		return nil, nil
	}
	var mu sync.Mutex
	var lines []*rooms.ChatLine
	visit, err := a.Rooms.Watch(ctx, t.Name, t.player(t.color).ID, func(m *rooms.Message) {
		mu.Lock()
		defer mu.Unlock()
		if m.Type == rooms.ChatMessage && !m.Chat.Spectator {
			lines = append(lines, m.Chat)
		}
	})
	if errors.Is(err, rooms.ErrRoomNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	visit.Close()
	mu.Lock()
	defer mu.Unlock()
	return lines, nil
}
