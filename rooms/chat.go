package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
)

// spoken is a line of chat with its speaker's name.
type spoken struct {
	store.ChatLine
	name string
}

func (r *liveRoom) say(ctx context.Context, player string, cmd *Command) error {
	switch {
	case r.service.cfg.NoChat:
		return refuse(ErrNotAllowed, "chat is turned off on this server")
	case player == "":
		return ErrNoPlayer
	}
	text, err := names.Chat(cmd.Text)
	if err != nil {
		return nameError(err)
	}
	// Whether the players may hear it turns on a game that another node may just have started.
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	s := r.log.state
	if s == nil {
		return ErrRoomNotFound
	}
	if err := s.checkGame(cmd); err != nil {
		return err
	}
	line := store.ChatLine{ID: cmd.ID, Player: player, Text: text}
	if s.game.status() == Playing && !s.isSeated(player) {
		line.Aside = s.game.id
	}
	if err := r.log.store.Say(ctx, r.log.key, line); errors.Is(err, store.ErrNotFound) {
		return ErrRoomNotFound
	} else if err != nil {
		return unavailable(err)
	}
	return nil
}

// mayHear keeps what spectators say during a game from its players, until it is over.
func (s *state) mayHear(player string, line store.ChatLine) bool {
	return line.Aside != s.game.id || s.game.status() == Finished || !s.isSeated(player)
}

// overhear passes a new line on to the watchers.
func (r *liveRoom) overhear(ctx context.Context, line store.ChatLine) error {
	if line.Aside != "" { // This node may not have heard yet that the game has started.
		if err := r.catchUp(ctx); err != nil {
			return err
		}
	}
	held := slices.ContainsFunc(r.chat, func(l spoken) bool { return l.ChatLine == line })
	if held || r.log.state == nil || r.service.cfg.NoChat {
		return nil
	}
	names, err := r.lookUp(ctx, []string{line.Player})
	if err != nil {
		return err
	}
	said := spoken{line, names[line.Player]}
	r.chat = append(r.chat[max(0, len(r.chat)+1-store.ChatLines):], said)

	msg := r.chatMessage(said, false)
	for _, v := range r.audience() {
		if v.watching && r.log.state.mayHear(v.player, line) {
			v.deliver(msg)
		}
	}
	return nil
}

// readChat reads the room's lines again, and has the watchers start over if they have changed.
func (r *liveRoom) readChat(ctx context.Context) error {
	if r.service.cfg.NoChat || r.log.state == nil {
		return nil
	}
	lines, err := r.log.store.ChatLines(ctx, r.log.key)
	if err != nil {
		return unavailable(err)
	}
	speakers := make([]string, len(lines))
	for i, line := range lines {
		speakers[i] = line.Player
	}
	names, err := r.lookUp(ctx, speakers)
	if err != nil {
		return err
	}
	chat := make([]spoken, len(lines))
	for i, line := range lines {
		chat[i] = spoken{line, names[line.Player]}
	}
	if slices.Equal(chat, r.chat) {
		return nil
	}
	if err := r.catchUp(ctx); err != nil || r.log.state == nil { // As in overhear.
		return err
	}
	r.chat = chat
	r.broadcast(&Message{Type: ChatResetMessage})
	for _, v := range r.audience() {
		if v.watching {
			r.replayChat(v)
		}
	}
	return nil
}

func (r *liveRoom) replayChat(v *Visit) {
	for _, line := range r.chat {
		if r.log.state.mayHear(v.player, line.ChatLine) {
			v.deliver(r.chatMessage(line, true))
		}
	}
}

func (r *liveRoom) chatMessage(line spoken, history bool) *Message {
	return &Message{Type: ChatMessage, Chat: &ChatLine{
		ID: line.ID, Player: line.Player, Name: line.name, Text: line.Text,
		Spectator: line.Aside != "" || !r.log.state.isSeated(line.Player), History: history,
	}}
}
