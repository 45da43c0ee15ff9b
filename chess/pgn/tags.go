package pgn

import (
	"regexp"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/internal/words"
)

// roster is the seven tags with which every exported game begins, and their values when unknown.
var roster = []Tag{
	{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"},
	{"White", "?"}, {"Black", "?"}, {"Result", "*"},
}

// coreTags are those that a game has only once, and that are recognised in any case.
var coreTags = []string{"Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"}

func coreTag(name string) (spelling string, isCore bool) {
	for _, core := range coreTags {
		if len(core) == len(name) && strings.EqualFold(core, name) {
			return core, true
		}
	}
	return name, false
}

var errBadTag = words.Error("pgn.badTag", `a tag is written [Name "value"], on one line`)

// sloppyTag matches what the standard forbids and people still write: quotation marks that are
// curled or not escaped, and a backslash at the end of the value.
var sloppyTag = regexp.MustCompile(`^\[[\s\x{a0}]*(\w[\w+#=:-]*)[\s\x{a0}]*["“„”](.*?)["”“][\s\x{a0}]*\]`)

// parseTag reads the tag with which line begins, and returns its length, or 0 if there is none.
func parseTag(line []byte) (tag Tag, size int) {
	if tag, size = parseStrictTag(line); size > 0 {
		return tag, size
	}
	match := sloppyTag.FindSubmatch(line)
	if match == nil {
		return Tag{}, 0
	}
	return Tag{string(match[1]), decode(match[2])}, len(match[0])
}

func parseStrictTag(line []byte) (tag Tag, size int) {
	i := 1
	for i < len(line) && isNameByte(line[i]) {
		i++
	}
	name := line[1:i]
	if len(name) == 0 || i+1 >= len(line) || line[i] != ' ' || line[i+1] != '"' {
		return Tag{}, 0
	}
	value := make([]byte, 0, 128)
	for i += 2; i+1 < len(line); i++ {
		switch c, next := line[i], line[i+1]; {
		case c == '"' && next == ']':
			return Tag{string(name), decode(value)}, i + 2
		case c == '"':
			return Tag{}, 0
		case c == '\\' && (next == '"' || next == '\\'):
			i++
		}
		value = append(value, line[i])
	}
	return Tag{}, 0
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '_'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// What programs call the two variants, in lower case and without spaces or punctuation.
var (
	standardNames = []string{"", "standard", "chess", "normal", "classical", "fromposition", "oddschess"}
	chess960Names = []string{
		"chess960", "960", "fischerandom", "fischerrandom", "fischerandomchess", "fischerrandomchess",
		"frc", "dfrc", "freestyle", "freestylechess", "wildfr",
	}
)

func variantNamed(name string) (v chess.Variant, known bool) {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(" -_/?", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
	if slices.Contains(chess960Names, name) {
		return chess.Chess960, true
	}
	return chess.Standard, slices.Contains(standardNames, name)
}

// startPosition reads a FEN tag. Some programs leave out the Variant tag of a Chess960 game, so a
// FEN whose castling rights only make sense there is taken as Chess960.
func startPosition(fen string, v chess.Variant) (chess.Position, error) {
	if strings.TrimSpace(fen) == "" {
		fen = chess.StartFEN
	}
	if v == chess.Standard {
		v = setup.Variant(fen)
	}
	return chess.ParseFEN(fen, v)
}
