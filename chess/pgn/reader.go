package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/letters"
	"github.com/chessroom/chessroom/internal/words"
)

// Limits on one game. They bound a Reader's memory, however long its input is.
const (
	MaxGameBytes = 1 << 20
	MaxNesting   = 64 // variations within variations
	maxTags      = 256
)

// ErrNotPGN is the cause of the one [Error] in an input that has text, and no game at all.
var ErrNotPGN = words.Error("pgn.notPGN", "this is not PGN: there are no tags or moves")

var errTooLong = words.New("pgn.tooLong", "the game is longer than %d MB", words.Arg("megabytes", MaxGameBytes>>20))

var errEarlyAsterisk = words.Error("pgn.earlyAsterisk", "an asterisk ends a game, but the moves go on after it")

// Error says why one game cannot be read.
type Error struct {
	Game  int // from 1
	Line  int // from 1
	Token string
	Tags  []Tag // to tell which game is meant
	Err   error
	// Before is the game as far as its main line could be read, or nil if that is not one move.
	Before *Game
}

func (e *Error) Error() string {
	return fmt.Sprintf("game %d, line %d, at %q: %v", e.Game, e.Line, e.Token, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Reader reads games from UTF-8, UTF-16, UTF-32, Latin-1 or Windows-1252. All the text that it
// returns is UTF-8.
type Reader struct {
	scanner
	ahead    token // scanned, and given back
	hasAhead bool
	games    int      // begun so far
	preface  []string // comments that stood above the next game
	lines    [MaxNesting + 1][]Move

	// Of the game being read:
	game     *Game
	begin    int64 // its offset
	depth    int   // open variations
	inMoves  bool  // past its tags
	hasMoves bool  // past its first move or number
	pawns    pawnSpelling
}

// NewReader returns a Reader that reads from r, which need not be buffered.
func NewReader(r io.Reader) *Reader {
	text, _ := r.(letters.Text) // Only this module can name other piece letters than the English.
	return &Reader{scanner: scanner{source: source{input: r, line: 1}, letters: text.Letters}}
}

// Read returns the next game, or io.EOF after the last. For a bad game it returns an *[Error], and
// the next call goes on with the game after it. Any other error is the input's own, and final.
//
// Repetition and the fifty-move rule end no game here, since real games go on past them.
func (r *Reader) Read() (*Game, error) {
	first := r.next(true)
	if first.kind == endToken {
		if errors.Is(r.err, io.EOF) && r.games == 0 && r.title.line > 0 {
			r.games, r.game = 1, new(Game)
			return nil, r.fail(r.title, ErrNotPGN)
		}
		return nil, r.err
	}
	r.giveBack(first)
	r.games++
	r.game, r.preface = &Game{Comments: r.preface}, nil
	r.begin, r.depth, r.inMoves = r.offset()-int64(len(first.text)), 0, false
	r.hasMoves, r.pawns = false, pawnSpelling{}

	err := r.readGame()
	if bad, ok := errors.AsType[*Error](err); ok {
		if !errors.Is(bad, errMoveInProse) { // That line was all of it.
			r.skipGame()
		}
		bad.Tags = r.game.Tags
		if len(r.game.Moves) > 0 && !isAboutLetters(bad) { // Earlier moves may have been misread too.
			bad.Before = r.game
		}
	}
	switch {
	case r.err != nil && !errors.Is(r.err, io.EOF) && len(r.window) == 0 && (!r.hasAhead || r.ahead.kind == endToken):
		return nil, r.err // The game may have been cut short.
	case err != nil:
		return nil, err
	}
	return r.game, nil
}

// AssumedEncoding returns "windows-1252" once a tag or a comment that is not Unicode has been read
// as that, and until then "".
func (r *Reader) AssumedEncoding() string {
	if r.sawLegacyText {
		return "windows-1252"
	}
	return ""
}

// PassedOver returns how many lines have been taken for titles and the like, and the number of the
// first. Moves that are written in no form that the Reader knows would be among them.
func (r *Reader) PassedOver() (lines, first int) { return r.proseLines, r.title.line }

func (r *Reader) next(betweenGames bool) token {
	if r.hasAhead {
		r.hasAhead = false
		return r.ahead
	}
	return r.scan(betweenGames)
}

func (r *Reader) giveBack(t token) { r.ahead, r.hasAhead = t, true }

// nextInGame is next for a game that is still sound.
func (r *Reader) nextInGame(betweenGames bool) (token, error) {
	t := r.next(betweenGames)
	switch {
	case r.offset()-r.begin > MaxGameBytes && t.kind != endToken:
		r.giveBack(t)
		return t, r.fail(t, errTooLong)
	case t.kind == badToken:
		r.inMoves = r.inMoves || errors.Is(t.err, errOpenComment)
		return t, r.fail(t, t.err)
	}
	return t, nil
}

func (r *Reader) fail(at token, err error) error {
	const longest = 40 // characters
	text := fmt.Sprintf("%.*s", longest, at.text)
	if text != at.text {
		text += "…"
	}
	return &Error{Game: r.games, Line: at.line, Token: text, Err: err}
}

func (r *Reader) readGame() error {
	if err := r.readTags(); err != nil {
		return err
	}
	g := r.game
	g.Result = cmp.Or(resultNamed(strings.TrimSpace(g.Tag("Result"))), "*")
	moves, comments, err := r.readLine(g.Start, moveNumber{})
	if len(moves) > 0 {
		comments, moves[0].Before = moves[0].Before, nil
	}
	g.Moves, g.Comments = moves, append(g.Comments, comments...)
	if err != nil {
		return err
	}

	t := r.next(false)
	if t.kind != resultToken {
		r.giveBack(t)
		return nil
	}
	return r.finish(t)
}

// readTags reads up to the first move, and works out the position in which it is played.
func (r *Reader) readTags() error {
	g := r.game
	var fen, variant token
	for {
		t, err := r.nextInGame(len(g.Tags) == 0)
		if err != nil {
			return err
		}
		if t.kind == commentToken {
			g.Comments = appendComment(g.Comments, t.text)
			continue
		}
		if t.kind != tagToken || r.beginsAnotherGame(t) {
			r.giveBack(t)
			r.inMoves = !isNonsense(t)
			break
		}
		if earlier, repeated := g.findTag(t.name); repeated && earlier != t.text {
			if _, isCore := coreTag(t.name); isCore {
				return r.fail(t, words.New("pgn.repeatedTag", "the game already has a different %s tag", words.Arg("tag", t.name)))
			}
		}
		g.Tags = append(g.Tags, Tag{t.name, t.text})
		if len(g.Tags) > maxTags {
			return r.fail(t, words.New("pgn.manyTags", "the game has more than %d tags", words.Arg("max", maxTags)))
		}
		switch t.name {
		case "FEN":
			fen = t
		case "Variant":
			variant = t
		}
	}

	v, known := variantNamed(variant.text)
	if !known {
		return r.fail(variant, words.Error("pgn.otherVariant", "only standard chess and Chess960 can be read"))
	}
	if fen.text == "" && v == chess.Standard {
		g.Start = chess.Start()
		return nil
	}
	var err error
	if g.Start, err = startPosition(fen.text, v); err != nil {
		return r.fail(fen, err)
	}
	return nil
}

// beginsAnotherGame tells the tags of the next game from more tags of one that has no moves so far.
// An empty line alone does not, since ChessBase leaves some among a game's tags.
func (r *Reader) beginsAnotherGame(tag token) bool {
	_, repeated := r.game.findTag(tag.name)
	return repeated && (tag.breaks > 1 || tag.name == "Event")
}

// finish takes the result that ends the moves, and the comments that follow it.
func (r *Reader) finish(marker token) error {
	g := r.game
	if marker.text == "*" && goesOn(r.lineToJudge()) {
		return r.fail(marker, errEarlyAsterisk)
	}
	switch result := resultNamed(marker.text); {
	case g.Result == "*":
		g.Result = result
	case result != "*" && result != g.Result:
		r.giveBack(marker)
		return r.fail(marker, words.New("pgn.twoResults", "the Result tag says %s", words.Arg("result", g.Result)))
	}

	comments := &g.Comments
	if len(g.Moves) > 0 {
		comments = &g.Moves[len(g.Moves)-1].Comments
	}
	for size := 0; ; {
		t := r.next(true)
		switch size += len(t.text) + 1; {
		case t.kind == endToken:
			*comments, r.preface = append(*comments, r.preface...), nil
			fallthrough
		case t.kind != commentToken || size > MaxGameBytes:
			r.giveBack(t)
			return nil
		case t.breaks > 1 || len(r.preface) > 0:
			r.preface = appendComment(r.preface, t.text)
		default:
			*comments = appendComment(*comments, t.text)
		}
	}
}

// skipGame passes over the rest of a bad game: up to its result, or else to the next game's start.
func (r *Reader) skipGame() {
	for {
		switch t := r.next(false); t.kind {
		case endToken:
			return
		case tagToken:
			if r.inMoves || r.beginsAnotherGame(t) {
				r.giveBack(t)
				return
			}
			if len(r.game.Tags) < maxTags {
				r.game.Tags = append(r.game.Tags, Tag{t.name, t.text})
			}
		case resultToken:
			if r.depth <= 0 && (t.text != "*" || !goesOn(r.lineToJudge())) {
				r.skipComments()
				return
			}
		case openToken:
			r.depth++
		case closeToken:
			r.depth--
		case numberToken:
			if r.hasMoves && t.text == "1." && t.breaks > 1 && r.depth <= 0 {
				r.giveBack(t)
				return
			}
			r.inMoves, r.hasMoves = true, true
		case wordToken:
			r.inMoves = r.inMoves || !isNonsense(t)
		}
	}
}

// isNonsense is true of a stray word, which may as well stand among a game's tags as after them.
func isNonsense(t token) bool { return t.kind == wordToken && !looksLikeMove(t.text) }

func (r *Reader) skipComments() {
	t := r.next(true)
	for t.kind == commentToken {
		t = r.next(true)
	}
	r.giveBack(t)
}

func appendComment(comments []string, text string) []string {
	if text == "" {
		return comments
	}
	return append(comments, text)
}
