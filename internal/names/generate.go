package names

import (
	cryptorand "crypto/rand"
	"fmt"
	"math/rand/v2"
	"strings"
)

// secretLength is in base-32 characters, so a private room's name holds 80 random bits.
const secretLength = 16

var (
	adjectives = strings.Fields(`amber bold brave breezy bright calm cheery clever cosy crisp daring
		eager fair fancy gentle glad golden grand happy hardy jolly keen kind lively lucky mellow merry
		mighty misty nimble noble patient plucky proud quick quiet rapid royal sandy sharp shiny silver
		snowy steady sunny swift tidy witty`)
	nouns = strings.Fields(`badger bishop castle comet crane dolphin dragon eagle falcon finch fox
		gambit gecko hare hawk hedgehog heron ibis jaguar kestrel king knight koala lark lemur lion llama
		lynx marten moose newt otter owl panda pawn pelican penguin puffin queen raven robin rook seal
		sparrow swan tiger walrus wren`)
)

// NewRoom makes up a room's name. A public one, such as "brave-otter-417", is easy to say and may
// be taken already. A private one cannot be guessed.
func NewRoom(private bool) string {
	words := adjectives[rand.N(len(adjectives))] + "-" + nouns[rand.N(len(nouns))]
	if private {
		return words + "-" + strings.ToLower(cryptorand.Text()[:secretLength])
	}
	return fmt.Sprintf("%s-%d", words, 100+rand.N(900))
}
