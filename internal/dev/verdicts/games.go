package verdicts

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
)

// Game is the main line of a game in a file.
type Game struct {
	*chess.Game
	Name string // FILE:NUMBER
}

var numbered = regexp.MustCompile(`^(.+):(\d+)(?:-(\d+))?$`)

// ReadGames reads the games that source names: FILE, FILE:NUMBER or FILE:FIRST-LAST, counted from 1.
func ReadGames(source string) (games []Game, err error) {
	path, first, last := source, 1, -1
	if parts := numbered.FindStringSubmatch(source); parts != nil {
		path = parts[1]
		first, _ = strconv.Atoi(parts[2]) // They are digits.
		if last, err = strconv.Atoi(parts[3]); err != nil {
			last = first
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	for reader, number := pgn.NewReader(file), 1; last < 0 || number <= last; number++ {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && last < 0:
			return games, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%s has only %d games", path, number-1)
		case number < first:
			continue
		case err != nil:
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		game := Game{chess.NewGame(record.Start), fmt.Sprint(filepath.Base(path), ":", number)}
		for _, m := range record.Moves {
			game.Play(m.Move)
		}
		games = append(games, game)
	}
	return games, nil
}
