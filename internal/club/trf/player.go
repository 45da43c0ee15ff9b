package trf

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/words"
)

// entrant is a player's line, as it was written.
type entrant struct {
	Player
	line  int
	cells []cell // by round
}

// cell is a player's round. It is the zero value where the line is blank.
type cell struct {
	opponent int    // a start number, or 0
	color    string // "w", "b", or "" for none
	outcome  history.Outcome
}

func (e *entrant) cell(round int) cell {
	if round < len(e.cells) {
		return e.cells[round]
	}
	return cell{}
}

func (c cell) paired() bool { return c.opponent != 0 || c.outcome == history.LeftOver }

// What each field may hold. Being strict is what finds a line whose columns have slipped.
var (
	numberForm = regexp.MustCompile(`^ *\d+$`)
	ratingForm = regexp.MustCompile(`^ *\d* *$`)
	pointsForm = regexp.MustCompile(`^( *\d+[.,]\d|[ \d]{4})$`)
	cellForm   = regexp.MustCompile(`^  ( *\d*) ([wbWB -]) (.)$`)
)

func (r *reader) readPlayer(line []rune) error {
	line = []rune(strings.TrimRightFunc(string(line), unicode.IsSpace))
	if len(line) < pointsField.last {
		return words.New("trf.shortLine", "a player's line must reach the points in column %d, and this one ends at column %d",
			words.Arg("min", pointsField.last), words.Arg("column", len(line)))
	}
	for _, check := range []struct {
		field
		form *regexp.Regexp
	}{{numberField, numberForm}, {ratingField, ratingForm}, {pointsField, pointsForm}, {rankField, ratingForm}} {
		if text := check.in(line); !check.form.MatchString(text) {
			return words.New("trf.badField", "columns %d to %d should hold a number, not %q: have the columns slipped?",
				words.Arg("first", check.first), words.Arg("last", check.last), words.Arg("text", text))
		}
	}
	e := entrant{line: r.line, Player: Player{
		Number: wholeOrZero(numberField.in(line)), Name: nameField.trimmedIn(line),
		Rating: wholeOrZero(ratingField.in(line)), Rank: wholeOrZero(rankField.in(line)),
	}}
	if e.Number == 0 {
		return words.Error("trf.numberZero", "start numbers begin at 1")
	}
	for round := 0; cellField(round).first <= len(line); round++ {
		if err := history.CheckSize(0, round+1); err != nil {
			return err
		}
		c, err := readCell(round, cellField(round).in(line))
		if err != nil {
			return err
		}
		e.cells = append(e.cells, c)
	}
	r.entrants = append(r.entrants, e)
	return history.CheckSize(len(r.entrants), 0)
}

func readCell(round int, text string) (cell, error) {
	if strings.TrimSpace(text) == "" {
		return cell{}, nil
	}
	parts := cellForm.FindStringSubmatch(text)
	if parts == nil {
		return cell{}, words.New("trf.badCell", `round %d should be an opponent, a colour and a result in columns %d to %d, as in "  12 w 1", not %q`,
			words.Arg("round", round+1), words.Arg("first", cellField(round).first+2), words.Arg("last", cellField(round).last), words.Arg("text", text))
	}
	c := cell{opponent: wholeOrZero(parts[1]), color: strings.Trim(strings.ToLower(parts[2]), " -")}
	letter := parts[3]
	var known bool
	switch c.outcome, known = outcomeOf(letter, c.opponent != 0); {
	case letter == " ":
		return c, words.New("trf.noResult", "round %d has no result", words.Arg("round", round+1))
	case !known && c.opponent == 0:
		return c, words.New("trf.badBye", "round %d has no opponent, so its result should be U, F, H or Z, not %q",
			words.Arg("round", round+1), words.Arg("text", letter))
	case !known:
		return c, words.New("trf.badResult", "the result of round %d should be 1, =, 0, + or -, not %q",
			words.Arg("round", round+1), words.Arg("text", letter))
	case c.outcome.Played() && c.color == "":
		return c, words.New("trf.gameNoColor", "the game of round %d has no colour", words.Arg("round", round+1))
	}
	return c, nil
}

// wholeOrZero reads a field that is known to hold digits or nothing.
func wholeOrZero(text string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(text))
	return n
}
