package learn

import (
	"bytes"
	"encoding/json"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// A tree to export may be twice the largest that can be loaded.
const (
	maxExportMoves  = 40_000
	maxExportCommas = 250_000
)

// outline is a move with nothing but its variations, in a sixth of the memory.
type outline struct{ Variations [][]outline }

// checkTreeSize bounds a tree's JSON before it is decoded, when two bytes could become a whole move.
func checkTreeSize(body []byte) error {
	if bytes.Count(body, []byte(",")) > maxExportCommas {
		return web.TooLarge(words.New("request.manyValues", "the tree has more than %d values", words.Arg("max", maxExportCommas)))
	}
	var tree struct{ Moves []outline }
	_ = json.Unmarshal(body, &tree) // Decoding it whole will name any fault.
	if countMoves(tree.Moves) > maxExportMoves {
		return web.TooLarge(words.New("request.manyMoves", "the tree has more than %d moves", words.Arg("max", maxExportMoves)))
	}
	return nil
}

func countMoves(line []outline) int {
	count := len(line)
	for _, m := range line {
		for _, variation := range m.Variations {
			count += countMoves(variation)
		}
	}
	return count
}
