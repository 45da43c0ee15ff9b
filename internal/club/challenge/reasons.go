package challenge

import "strings"

// Reason is why a challenge was declined, by lichess's name for it.
type Reason string

// The reasons.
const (
	Generic     Reason = "generic"
	Later       Reason = "later"
	TooFast     Reason = "tooFast"
	TooSlow     Reason = "tooSlow"
	TimeControl Reason = "timeControl"
	Rated       Reason = "rated"
	Casual      Reason = "casual"
	Standard    Reason = "standard"
	Variant     Reason = "variant"
	NoBot       Reason = "noBot"
	OnlyBot     Reason = "onlyBot"
)

var reasonTexts = map[Reason]string{
	Generic:     "The challenge was declined.",
	Later:       "Not now; ask again later.",
	TooFast:     "That clock is too fast.",
	TooSlow:     "That clock is too slow.",
	TimeControl: "Not with that clock.",
	Rated:       "Only rated games are accepted.",
	Casual:      "Only casual games are accepted.",
	Standard:    "Only standard chess is accepted.",
	Variant:     "Not that variant.",
	NoBot:       "Challenges from bots are not accepted.",
	OnlyBot:     "Only challenges from bots are accepted.",
}

// ParseReason takes a name in any case, and any other text as Generic.
func ParseReason(name string) Reason {
	for reason := range reasonTexts {
		if strings.EqualFold(name, string(reason)) {
			return reason
		}
	}
	return Generic
}

// Text is the reason in English, for programs. The page has its own words.
func (r Reason) Text() string { return reasonTexts[r] }
