package referee

import (
	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrChatOff refuses every line.
var ErrChatOff = words.Refuse(ErrNotAllowed, words.New("room.chatOff", "chat is turned off on this server"))

// Utterance returns the text that a Say command gives, as yet unchecked, unless the rule forbids it.
func Utterance(c *Command, rule chat.Rule) (string, error) {
	english, known := chat.English(c.Phrase)
	switch {
	case rule.Mode == chat.Off:
		return "", ErrChatOff
	case rule.Muted:
		return "", words.Refuse(ErrNotAllowed, words.New("room.muted", "the host has turned off your chat"))
	case known:
		return english, nil
	case c.Phrase != "":
		return "", words.Refuse(ErrBadRequest, words.New("room.unknownPhrase", "unknown phrase %.40q", words.Arg("phrase", string(c.Phrase))))
	case rule.Mode != chat.Free:
		return "", words.Refuse(ErrNotAllowed, words.New("room.phrasesOnly", "the host allows only the preset phrases"))
	}
	return c.Text, nil
}

// SpectatedGame is the id of the running game that player only watches, and else empty.
func (s *State) SpectatedGame(player string) string {
	if s.game.status() != Playing || s.IsSeated(player) {
		return ""
	}
	return s.game.id
}

// MayHear keeps what spectators say during a game from its players, until it is over. spectated is
// what [State.SpectatedGame] gave for the speaker.
func (s *State) MayHear(player, spectated string) bool {
	return spectated != s.game.id || s.game.status() == Finished || !s.IsSeated(player)
}
