package names

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Former stands for a player who was erased. Nobody can take a name that reads the same.
const Former = "Former player"

// lookAlikes are the digits, and the Latin, Cyrillic and Greek letters, that pass for those of Former.
var lookAlikes = strings.NewReplacer(
	"0", "o", "1", "l", "i", "l", "ı", "l", "|", "l", "rn", "m",
	"а", "a", "е", "e", "і", "l", "ӏ", "l", "м", "m", "о", "o", "р", "p", "у", "y", "г", "r",
	"α", "a", "ε", "e", "ι", "l", "μ", "m", "ο", "o", "ρ", "p", "υ", "y", "ϝ", "f",
)

// skeleton is what is left of a name at a glance: no case, accents, spacing or punctuation.
func skeleton(name string) string {
	return strings.Map(func(r rune) rune {
		if isVisible(r) && unicode.In(r, unicode.L, unicode.N) {
			return r
		}
		return -1
	}, lookAlikes.Replace(strings.ToLower(norm.NFKD.String(name))))
}
