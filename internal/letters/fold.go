package letters

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// latinTwins are the Cyrillic letters that look like Latin ones. Those who type moves on two keyboard
// layouts mix them freely.
var latinTwins = map[rune]rune{
	'а': 'a', 'с': 'c', 'е': 'e', 'х': 'x', 'о': 'o', 'р': 'p', 'к': 'k',
	'А': 'A', 'С': 'C', 'Е': 'E', 'Х': 'X', 'О': 'O', 'Р': 'P', 'К': 'K',
}

// tatweel lengthens an Arabic letter, and often follows one that stands alone.
const tatweel = 'ـ'

// Fold gives one form to what looks the same in a move: Cyrillic twins, full-width characters and
// Arabic digits become ASCII, and marks of direction are dropped.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case latinTwins[r] != 0:
			return latinTwins[r]
		case '٠' <= r && r <= '٩':
			return '0' + r - '٠'
		case '۰' <= r && r <= '۹':
			return '0' + r - '۰'
		case r == tatweel || unicode.Is(unicode.Cf, r):
			return -1
		case width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			return width.LookupRune(r).Narrow()
		}
		return r
	}, text)
}
