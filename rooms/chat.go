package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// chatLine is a line of chat with its speaker's name.
type chatLine struct {
	store.ChatLine
	name referee.Name
}

func (r *liveRoom) say(ctx context.Context, player string, cmd *Command) error {
	switch {
	case r.service.cfg.NoChat:
		return referee.ErrChatOff
	case player == "":
		return ErrNoPlayer
	}
	rule, err := r.service.backend.ChatRule(ctx, player)
	if err != nil {
		return r.chatError(err)
	}
	text, err := referee.Utterance(cmd, rule)
	if err != nil {
		return err
	}
	if text, err = names.Chat(text); err != nil {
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
	if slices.ContainsFunc(r.chat, func(said chatLine) bool { return said.ID == cmd.ID && said.Player == player }) {
		return nil // whatever game it names
	}
	if err := s.CheckGame(cmd); err != nil {
		return err
	}
	line := store.ChatLine{
		ID: cmd.ID, Player: player, Text: text, Phrase: string(cmd.Phrase),
		SpectatedGame: s.SpectatedGame(player), AtMs: r.service.node.Now().UnixMilli(),
	}
	if err := r.log.store.Say(ctx, r.log.key, line); errors.Is(err, store.ErrNotFound) {
		return ErrRoomNotFound
	} else if err != nil {
		return r.chatError(err)
	}
	r.announceUnread(s.DailyPlayers()...)
	return nil
}

var errChatDamaged = words.Refuse(ErrNotAllowed, words.New("room.chatDamaged", "chat does not work here, as a stored record is damaged"))

// chatError is unavailable, but damage costs only the chat: the room's clocks go on running.
func (r *liveRoom) chatError(err error) error {
	if err = r.service.noteDamage("chat", r.log.key, unavailable(err)); errors.Is(err, ErrDamaged) {
		return errChatDamaged
	}
	return err
}

// readChat reads the room's lines again and passes on the new ones. If an old one has changed or
// gone, as after a rename or an erasure, it has the watchers start over.
func (r *liveRoom) readChat(ctx context.Context) error {
	if r.service.cfg.NoChat || r.log.state == nil {
		return nil
	}
	chat, err := r.storedChat(ctx)
	if err != nil || slices.Equal(chat, r.chat) {
		return err
	}
	// Who may hear a line turns on a game of whose start this node may not have heard yet.
	if err := r.catchUp(ctx); err != nil || r.log.state == nil {
		return err
	}
	added, extends := linesAdded(r.chat, chat)
	r.chat = chat
	if !extends {
		r.broadcast(&Message{Type: ChatResetMessage})
		added = chat
	}
	r.tell(r.audience(), added, !extends)
	return nil
}

func (r *liveRoom) storedChat(ctx context.Context) ([]chatLine, error) {
	lines, err := r.log.store.ChatLines(ctx, r.log.key)
	if err = r.chatError(err); errors.Is(err, errChatDamaged) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	speakers := make([]string, len(lines))
	for i, line := range lines {
		speakers[i] = line.Player
	}
	names, err := r.lookUp(ctx, speakers)
	if err != nil {
		return nil, err
	}
	chat := make([]chatLine, len(lines))
	for i, line := range lines {
		chat[i] = chatLine{line, names[line.Player]}
	}
	return chat, nil
}

// linesAdded returns what now has after the lines of before. It reports false unless now goes on
// from before, less any lines that have scrolled out of a full history.
func linesAdded(before, now []chatLine) ([]chatLine, bool) {
	if len(now) == store.ChatLines {
		before = before[max(0, slices.Index(before, now[0])):]
	}
	if len(before) > len(now) || !slices.Equal(before, now[:len(before)]) {
		return nil, false
	}
	return now[len(before):], true
}

// tell gives lines to those of visits who may hear them.
func (r *liveRoom) tell(visits []*Visit, lines []chatLine, history bool) {
	s := r.log.state
	for _, line := range lines {
		msg := &Message{Type: ChatMessage, Chat: &ChatLine{
			ID: line.ID, Player: line.Player, Name: line.name.Text, Former: line.name.Former, Bot: line.name.Bot, Text: line.Text,
			Phrase: chat.Phrase(line.Phrase), Spectator: line.SpectatedGame != "" || !s.IsSeated(line.Player), History: history,
		}}
		for _, v := range visits {
			if v.watching.Load() && s.MayHear(v.player, line.SpectatedGame) {
				v.send(msg)
			}
		}
	}
}
