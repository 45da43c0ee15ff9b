package rooms

import (
	"encoding/json"
	"sync"
)

// Message is news for a watcher. The field that its Type names is set. One Message goes to many
// watchers, so none may change it.
type Message struct {
	Type  MessageType
	Room  *Room
	Move  *MoveNews
	Chat  *ChatLine
	Lobby *Lobby

	onlyCountIsNew bool // of a RoomMessage: nothing but its spectators has changed

	encode sync.Once
	json   []byte
}

// MessageType says what a Message is about.
type MessageType string

// The types of message.
const (
	RoomMessage      MessageType = "room"      // replaces all that the watcher holds
	MoveMessage      MessageType = "move"      // follows the last room or move without a gap
	ChatMessage      MessageType = "chat"      // a line, new or from the history
	ChatResetMessage MessageType = "chatReset" // forget the lines so far; the history follows
	ClosedMessage    MessageType = "closed"    // the room is gone; nothing follows
	LobbyMessage     MessageType = "lobby"     // the lobby's first page

	// spectatorsMessage is the type of no Message: see [backstage.BriefJSON].
	spectatorsMessage MessageType = "spectators"
)

// ChatLine is something said in a room.
type ChatLine struct {
	ID        string `json:"id"` // with Player, tells a line from a repeat of it
	Player    string `json:"player"`
	Name      string `json:"name"`
	Former    bool   `json:"former,omitempty"` // as in Player
	Bot       bool   `json:"bot,omitempty"`
	Text      string `json:"text"`
	Spectator bool   `json:"spectator"`
	History   bool   `json:"history,omitempty"` // said before the watcher came
	// Phrase is set for a preset phrase, whose English is the Text.
	Phrase Phrase `json:"phrase,omitempty"`
}

// JSON returns the message as the API sends it. It is encoded once, for all watchers.
func (m *Message) JSON() []byte {
	m.encode.Do(func() { m.json, _ = json.Marshal(m.flattened()) }) // Plain data, which cannot fail.
	return m.json
}

// spectatorCount is the body of a spectatorsMessage.
type spectatorCount struct {
	Spectators int `json:"spectators"`
}

// BriefJSON is [Message.JSON] for a client that has asked for it: a room in which only the number
// of spectators has changed is sent as that number, under the type "spectators".
func (backstage) BriefJSON(m *Message) []byte {
	if !m.onlyCountIsNew {
		return m.JSON()
	}
	brief, _ := json.Marshal(struct {
		Type MessageType `json:"type"`
		spectatorCount
	}{spectatorsMessage, spectatorCount{m.Room.Spectators}})
	return brief
}

func (m *Message) flattened() any {
	type header struct {
		Type MessageType `json:"type"`
	}
	switch h := (header{m.Type}); {
	case m.Move != nil:
		return struct {
			header
			*MoveNews
		}{h, m.Move}
	case m.Chat != nil:
		return struct {
			header
			*ChatLine
		}{h, m.Chat}
	case m.Lobby != nil:
		return struct {
			header
			*Lobby
		}{h, m.Lobby}
	default:
		return struct {
			header
			Room *Room `json:"room,omitempty"`
		}{h, m.Room}
	}
}
