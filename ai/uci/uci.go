// Package uci lets chess programs use the engine through the Universal Chess Interface.
package uci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// session is one conversation. Commands are handled in turn on one goroutine, and a search runs on
// another, so that it can be stopped.
type session struct {
	settings settings
	engine   *ai.Engine
	game     *chess.Game // nil after a position that could not be read.
	seed     uint64
	thinking *thought

	mu       sync.Mutex // Guards out and writeErr.
	out      io.Writer
	writeErr error
}

// Serve answers the commands from in until "quit", the end of in, or the end of ctx. At the end of
// in, a search with a limit is allowed to finish. A bad command is reported as "info string error: …".
// Serve may leave a goroutine blocked in a Read of in.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{settings: defaultSettings(), game: chess.NewGame(chess.Start()), seed: rand.Uint64(), out: out}
	defer s.stop()

	lines, readErr := make(chan string), make(chan error, 1)
	go func() { readErr <- readLines(ctx, in, lines) }()
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-readErr:
			s.settle()
			return errors.Join(err, s.outputError())
		case line := <-lines:
			if quit := s.handle(ctx, strings.Fields(line)); quit || s.outputError() != nil {
				return s.outputError()
			}
		}
	}
}

func readLines(ctx context.Context, in io.Reader, lines chan<- string) error {
	const longestLine = 1 << 20
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, longestLine)
	for scanner.Scan() {
		select {
		case lines <- scanner.Text():
		case <-ctx.Done():
			return nil
		}
	}
	return scanner.Err()
}

func (s *session) handle(ctx context.Context, words []string) (quit bool) {
	if len(words) == 0 {
		return false
	}
	var err error
	switch command, args := words[0], words[1:]; command {
	case "uci":
		s.say("id name Chessroom %s\nid author the Chessroom authors\n%suciok", ai.Version, describeOptions())
	case "isready":
		s.prepareEngine()
		s.say("readyok")
	case "setoption":
		s.settle()
		err = s.setOption(args)
	case "ucinewgame":
		s.settle()
		s.prepareEngine()
		s.engine.Clear()
		s.seed = rand.Uint64()
	case "position":
		s.game, err = readPosition(args, s.settings.variant())
	case "go":
		s.settle()
		err = s.start(ctx, args)
	case "stop", "ponderhit":
		s.stop()
	case "debug", "register":
	case "quit":
		return true
	default:
		// The protocol asks that unknown words be skipped and the rest of the line be read.
		s.say("info string error: unknown command %.40q", command)
		if i := slices.IndexFunc(args, isCommand); i >= 0 {
			return s.handle(ctx, args[i:])
		}
	}
	if err != nil {
		s.say("info string error: %v", err)
	}
	return false
}

func isCommand(word string) bool {
	return slices.Contains([]string{"uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "quit"}, word)
}

// prepareEngine allocates the hash table once its size is known, and before the clock runs.
func (s *session) prepareEngine() {
	if s.engine == nil {
		s.engine = ai.New(s.settings.hashMB)
	}
}

// say writes a line. It is safe from any goroutine.
func (s *session) say(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writeErr == nil {
		_, s.writeErr = fmt.Fprintf(s.out, format+"\n", args...)
	}
}

func (s *session) outputError() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writeErr
}

// readPosition reads "startpos" or "fen FEN", and then "moves …".
func readPosition(args []string, v chess.Variant) (*chess.Game, error) {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	fen := chess.StartFEN
	if len(args) > 0 && args[0] == "fen" {
		fen = strings.Join(args[1:], " ")
	} else if len(args) != 1 || args[0] != "startpos" {
		return nil, errors.New("position needs startpos or fen")
	}
	start, err := chess.ParseFEN(fen, v)
	if err != nil {
		return nil, err
	}
	game := chess.NewGame(start)
	for _, text := range moves {
		m := chess.NullMove
		if text != "0000" || game.Position().InCheck() {
			if m, err = game.Position().ParseUCI(text); err != nil {
				return nil, err
			}
		}
		game.Play(m)
	}
	return game, nil
}
