// Package typed makes codes that a child can read off one screen and type into another.
package typed

import (
	"crypto/rand"
	"math/big"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// alphabet leaves out what is easily taken for something else: 0 O Q, 1 I L, 2 Z, 5 S, 8 B, U V.
// Each character holds 4.46 bits.
const alphabet = "34679ACDEFGHJKMNPRTWXY"

// NewCode returns a random code of so many characters.
func NewCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // The system's reader never fails.
		code[i] = alphabet[n.Int64()]
	}
	return string(code)
}

// Normal returns a code as NewCode made it, whatever its case, spaces and dashes.
func Normal(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, norm.NFKC.String(code))
}
