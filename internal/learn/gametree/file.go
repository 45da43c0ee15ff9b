package gametree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/words"
)

const (
	maxGames = 20_000 // in a file
	// smallFile is the size in bytes up to which reading is too quick to be worth waiting for a core.
	smallFile = 128 << 10
	readTime  = time.Minute
)

var errNoGame = words.Refuse(ErrBadPGN, words.New("pgn.noGame", "there is no game in it"))

// Entry is one game of a file. A good one has PGN, and a bad one Error.
type Entry struct {
	Number int       `json:"number"`
	Tags   []pgn.Tag `json:"tags"`
	Result string    `json:"result,omitempty"`
	Plies  int       `json:"plies"`
	PGN    string    `json:"pgn,omitempty"`
	Error  *Fault    `json:"error,omitempty"`
}

// Fault is where and why a game cannot be read.
type Fault struct {
	Line    int    `json:"line"`
	Token   string `json:"token"`
	Message string `json:"message"`
	// The cause alone, for a catalogue.
	Key  string         `json:"key"`
	Args map[string]any `json:"args,omitempty"`
	// Before is the game up to the fault, if that is a move or more.
	Before *Fragment `json:"before,omitempty"`
}

// Fragment is the start of a game.
type Fragment struct {
	Plies int    `json:"plies"`
	PGN   string `json:"pgn"`
}

func faultOf(bad *pgn.Error) *Fault {
	cause := words.Of(bad)
	return &Fault{Line: bad.Line, Token: bad.Token, Message: bad.Error(), Key: cause.Key, Args: cause.Args}
}

// refusal has the fault's place among its arguments. It does not wrap the cause: an illegal move in
// a file is bad PGN, no more.
func (f *Fault) refusal() error {
	args := map[string]any{"line": f.Line, "token": f.Token}
	maps.Copy(args, f.Args)
	return words.Refuse(ErrBadPGN, &words.Phrase{Key: f.Key, Args: args, Text: f.Message})
}

// First returns the first game of a file.
func First(file []byte, spelling Spelling) (*pgn.Game, error) {
	reader, err := NewReader(bytes.NewReader(file), spelling)
	if err != nil {
		return nil, err
	}
	game, err := reader.Read()
	switch bad, isBad := errors.AsType[*pgn.Error](err); {
	case errors.Is(err, io.EOF):
		return nil, errNoGame
	case isBad:
		return nil, faultOf(bad).refusal()
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrBadPGN, err)
	}
	return game, nil
}

// Listing is the games of a file.
type Listing struct {
	Games           []Entry
	AssumedEncoding string // see [pgn.Reader.AssumedEncoding]
}

// List reads every game of a file. A large one takes its turn in the pool, as an analysis does.
func List(ctx context.Context, pool *searchpool.Pool, file []byte, spelling Spelling) (*Listing, error) {
	reader, err := NewReader(bytes.NewReader(file), spelling)
	if err != nil {
		return nil, err
	}
	l := lister{reader: reader}
	if len(file) <= smallFile {
		err = l.resume(ctx)
	} else {
		err = pool.Run(ctx, readTime, l.resume)
	}
	switch {
	case err != nil:
		return nil, err
	case !l.finished:
		return nil, searchpool.ErrBusy
	case len(l.entries) == 0:
		return nil, errNoGame
	}
	return &Listing{l.entries, reader.AssumedEncoding()}, nil
}

type lister struct {
	reader   *pgn.Reader
	entries  []Entry
	finished bool
}

func (l *lister) resume(ctx context.Context) error {
	for ctx.Err() == nil {
		game, err := l.reader.Read()
		entry := Entry{Number: len(l.entries) + 1}
		switch bad, isBad := errors.AsType[*pgn.Error](err); {
		case errors.Is(err, io.EOF):
			l.finished = true
			return nil
		case entry.Number > maxGames:
			return words.Refuse(ErrTooLarge, words.New("pgn.manyGames", "the file has more than %d games", words.Arg("max", maxGames)))
		case errors.Is(err, pgn.ErrNotPGN):
			return errNoGame
		case isBad:
			entry.Tags, entry.Error = listed(bad.Tags), faultOf(bad)
			if bad.Before != nil {
				entry.Error.Before = &Fragment{len(bad.Before.Moves), string(bad.Before.Append(nil))}
			}
		case err != nil:
			return fmt.Errorf("%w: %w", ErrBadPGN, err)
		default:
			entry.Tags, entry.Result, entry.Plies = listed(game.Tags), game.Result, len(game.Moves)
			entry.PGN = string(game.Append(nil))
		}
		l.entries = append(l.entries, entry)
	}
	return ctx.Err()
}
