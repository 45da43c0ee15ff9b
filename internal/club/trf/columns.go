package trf

import (
	"fmt"
	"strings"

	"github.com/chessroom/chessroom/internal/club/history"
)

// field is a run of columns. They count characters, from 1.
type field struct{ first, last int }

// The fields of a player's line.
var (
	numberField = field{5, 8}
	nameField   = field{15, 47}
	ratingField = field{49, 52}
	pointsField = field{81, 84}
	rankField   = field{86, 89}
)

// roundWidth is how far each round's cell lies to the right of the last.
const roundWidth = 10

// cellField returns the columns of a round, counted from 0, with the two blanks before them.
func cellField(round int) field {
	return field{rankField.last + 1 + round*roundWidth, rankField.last + (round+1)*roundWidth}
}

func (f field) width() int { return f.last - f.first + 1 }

// in returns the field's text, with blanks for whatever lies past the line's end.
func (f field) in(line []rune) string {
	return fmt.Sprintf("%-*s", f.width(), string(line[min(f.first-1, len(line)):min(f.last, len(line))]))
}

func (f field) trimmedIn(line []rune) string { return strings.TrimSpace(f.in(line)) }

// put writes text from the field's left, as far as it fits.
func (f field) put(line []rune, text string) { copy(line[f.first-1:f.last], []rune(text)) }

// putNumber writes n up to the field's right edge. What is 0, or does not fit, stays blank.
func (f field) putNumber(line []rune, n int) {
	if text := fmt.Sprintf("%*d", f.width(), n); n > 0 && len(text) == f.width() {
		f.put(line, text)
	}
}

// letters is how each outcome is written.
var letters = map[history.Outcome]string{
	history.Won: "1", history.Drew: "=", history.Lost: "0",
	history.WonByForfeit: "+", history.LostByForfeit: "-",
	history.LeftOver: "U", history.GivenFull: "F", history.GivenHalf: "H", history.Absent: "Z",
}

// What else a letter may mean: beside an opponent, an unrated game; beside none, an older spelling
// of a bye.
var (
	unratedLetters = strings.NewReplacer("W", "1", "D", "=", "L", "0")
	oldByeLetters  = strings.NewReplacer("+", "U", "=", "H", "-", "Z", "0", "Z")
)

func outcomeOf(letter string, hasOpponent bool) (history.Outcome, bool) {
	spellings := oldByeLetters
	if hasOpponent {
		spellings = unratedLetters
	}
	letter = spellings.Replace(strings.ToUpper(letter))
	for outcome, written := range letters {
		if written == letter {
			_, isBye := history.ByeResult(outcome)
			return outcome, isBye != hasOpponent
		}
	}
	return "", false
}
