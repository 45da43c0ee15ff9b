package trf

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/words"
)

// maxMegabytes bounds a file. The largest tournament allowed fills about half of it.
const maxMegabytes = 1

// Error is a fault in one line of a file. [words.Of] finds its cause.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// reader holds the lines that name players by their start numbers until all players are known.
type reader struct {
	File
	line      int
	count     int // of players, by line 062
	countLine int
	entrants  []entrant
	notes     []note
}

// note is a line that lists players, and what it says of them.
type note struct {
	line    int
	numbers []int
	apply   func(players []int) error
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read reads a file in UTF-8, or in UTF-16 with a byte-order mark. An error that has a line is an
// [*Error].
func Read(input io.Reader) (*File, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)), maxMegabytes<<20+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxMegabytes<<20 {
		return nil, words.New("trf.tooLong", "a TRF file can have at most %d MiB", words.Arg("megabytes", maxMegabytes))
	}
	var r reader
	for line := range strings.SplitSeq(lineEnds.Replace(string(text)), "\n") {
		r.line++
		if err := r.readLine(line); err != nil {
			return nil, &Error{r.line, err}
		}
	}
	if err := r.assemble(); err != nil {
		return nil, err
	}
	return &r.File, nil
}

// displaced matches a line that would count, had it not been indented or quoted.
var displaced = regexp.MustCompile(`^[\s\p{Zs}"\x{FEFF}]+(001|142|152|162|192|240|250|260|299|XX[ACPRSZ]|BB[WDLZFU])\s`)

func (r *reader) readLine(line string) (err error) {
	if displaced.MatchString(line) {
		return words.Error("trf.displaced", "the line's code must start in the first column")
	}
	code, rest := line[:min(3, len(line))], strings.TrimSpace(line[min(3, len(line)):])
	switch code = strings.ToUpper(code); code {
	case "001":
		return r.readPlayer([]rune(line))
	case "062":
		count, _, _ := strings.Cut(rest, " ") // Some programs add a second count in brackets.
		if count != "" {
			r.countLine = r.line
			r.count, err = number(count)
		}
		return err
	case "142", "XXR":
		if r.Planned, err = number(rest); err != nil {
			return err
		}
		return history.CheckSize(0, r.Planned)
	case "152", "XXC":
		return r.readFirstColor(rest)
	case "XXP", "260":
		return r.readApart(code, rest)
	case "XXZ", "240":
		return r.readByes(code, rest)
	case "162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU":
		return checkScoring(code, rest)
	case "XXA", "250":
		return errAccelerated
	case "299":
		return errOtherScoring
	}
	for _, header := range r.headers() {
		if header.code == code {
			*header.text = strings.ToValidUTF8(rest, "\uFFFD")
		}
	}
	return nil
}

var (
	errAccelerated  = words.Error("trf.accelerated", "accelerated pairings are not supported")
	errOtherScoring = words.Error("trf.otherScoring", "only the scoring 1, ½, 0 is supported, with 1 for the bye")
)

// usualScoring is the points for each kind of result, under the names that lines 162, XXS and BB… use.
var usualScoring = map[string]float64{
	"W": 1, "WW": 1, "BW": 1, "FW": 1, "P": 1, "PAB": 1, "FPB": 1, "BBW": 1, "BBU": 1,
	"D": 0.5, "WD": 0.5, "BD": 0.5, "HPB": 0.5, "X": 0.5, "BBD": 0.5,
}

// checkScoring refuses other points than the usual ones, which would change the pairing.
func checkScoring(code, rest string) error {
	fields := strings.Fields(strings.ReplaceAll(strings.ToUpper(rest), "=", " "))
	if strings.HasPrefix(code, "BB") {
		fields = append([]string{code}, fields...)
	}
	for ; len(fields) >= 2; fields = fields[2:] {
		if points, err := strconv.ParseFloat(fields[1], 64); err != nil || points != usualScoring[fields[0]] {
			return errOtherScoring
		}
	}
	if len(fields) > 0 {
		return errOtherScoring
	}
	return nil
}

func (r *reader) readFirstColor(rest string) error {
	for word := range strings.FieldsSeq(rest) {
		switch strings.ToLower(word) {
		case "w", "white1":
			r.FirstColor = new(chess.White)
		case "b", "black1":
			r.FirstColor = new(chess.Black)
		default:
			return words.New("trf.badFirstColor", "%q is not a first colour: write W or B", words.Arg("text", word))
		}
	}
	return nil
}

// readApart reads "260 FIRST LAST PLAYER…" or, for every round, "XXP PLAYER…".
func (r *reader) readApart(code, rest string) error {
	list, err := numbers(rest)
	if err != nil {
		return err
	}
	if code == "XXP" {
		list = append([]int{1, history.MaxRounds}, list...)
	}
	if len(list) < 4 || list[0] < 1 || list[1] < list[0] {
		return words.Error("trf.badApart", "to keep players apart, write 260, the first and last round, and two or more start numbers")
	}
	r.notes = append(r.notes, note{r.line, list[2:], func(players []int) error {
		r.Apart = append(r.Apart, Apart{list[0], list[1], players})
		return nil
	}})
	return nil
}

// readByes reads "240 KIND ROUND PLAYER…" or, for absence from the next round, "XXZ PLAYER…".
func (r *reader) readByes(code, rest string) error {
	letter := "Z"
	if code == "240" {
		letter, rest, _ = strings.Cut(rest, " ")
	}
	list, err := numbers(rest)
	if err != nil {
		return err
	}
	outcome, ok := outcomeOf(letter, false)
	round := 0
	if code == "240" {
		if !ok || outcome == history.LeftOver || len(list) == 0 || list[0] < 1 || list[0] > history.MaxRounds {
			return words.Error("trf.badByes", "to give byes, write 240, one of F, H and Z, the round, and the start numbers")
		}
		round, list = list[0], list[1:]
	}
	r.notes = append(r.notes, note{r.line, list, func(players []int) error { return r.giveByes(round, outcome, players) }})
	return nil
}

func number(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, words.New("trf.badNumber", "%q should be a small whole number", words.Arg("text", text))
	}
	return int(n), nil
}

func numbers(text string) (list []int, err error) {
	for word := range strings.FieldsSeq(text) {
		n, err := number(word)
		if err != nil {
			return nil, err
		}
		list = append(list, n)
	}
	return list, nil
}
