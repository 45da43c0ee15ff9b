// Package chat is the plain data by which a host limits chat, and by which the referee judges it.
package chat

// Mode is what people may say.
type Mode string

// The modes, from the freest.
const (
	Free    Mode = "free"
	Phrases Mode = "phrases"
	Off     Mode = "off"
)

// Rule is what one player may say now.
type Rule struct {
	Mode  Mode
	Muted bool
}

// Phrase is the key of a preset sentence, which each reader's page words in its own language.
// Package rooms exports it, so a method would be a promise.
type Phrase string

// The phrases. Their keys are stored, so none is ever renamed.
const (
	Hello      Phrase = "hello"
	GoodLuck   Phrase = "goodLuck"
	NiceMove   Phrase = "niceMove"
	Oops       Phrase = "oops"
	Thanks     Phrase = "thanks"
	GoodGame   Phrase = "goodGame"
	WellPlayed Phrase = "wellPlayed"
	Bye        Phrase = "bye"
)

var english = map[Phrase]string{
	Hello: "Hello!", GoodLuck: "Good luck!", NiceMove: "Nice move!", Oops: "Oops!",
	Thanks: "Thank you!", GoodGame: "Good game!", WellPlayed: "Well played!", Bye: "I have to go. Bye!",
}

// English returns the text for a client that knows no phrases, or false for a key that is none.
func English(p Phrase) (string, bool) {
	text, known := english[p]
	return text, known
}
