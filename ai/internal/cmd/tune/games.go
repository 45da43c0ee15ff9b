package main

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/chessroom/chessroom/chess"
)

// game is a game from the usual start, in two bytes for each ply.
type game struct {
	halfPoints byte   // White's: 0, 1 or 2.
	moves      []byte // Each an index into sortedMoves.
	// opinions holds what the search made of each position: White's expected score, from 1 to 255,
	// or 0 if the move was random.
	opinions []byte
}

// centipawnsPerLogit fixes the evaluation's scale: a lead of this much is worth a score of 73%.
const centipawnsPerLogit = 160

func expectedScore(centipawns float64) float64 {
	return 1 / (1 + math.Exp(-centipawns/centipawnsPerLogit))
}

func packOpinion(centipawns int) byte {
	return byte(1 + math.Round(254*expectedScore(float64(centipawns))))
}

func unpackOpinion(opinion byte) float64 { return float64(opinion-1) / 254 }

// sortedMoves lists the legal moves in an order that no change to the generator disturbs.
func sortedMoves(p *chess.Position) []chess.Move {
	order := func(m chess.Move) int { return int(m.From())<<9 | int(m.To())<<3 | int(m.Promotion()) }
	moves := p.LegalMoves()
	slices.SortFunc(moves, func(a, b chess.Move) int { return cmp.Compare(order(a), order(b)) })
	return moves
}

// appendGames adds one gzip member to the file. Each game in it is its number of plies in two
// bytes, its result, its moves, and the changes from each opinion to the next, which compress well.
func appendGames(name string, games []game) error {
	var data []byte
	for _, g := range games {
		data = binary.BigEndian.AppendUint16(data, uint16(len(g.moves)))
		data = append(append(data, g.halfPoints), g.moves...)
		previous := byte(0)
		for _, opinion := range g.opinions {
			data, previous = append(data, opinion-previous), opinion
		}
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	zip := gzip.NewWriter(file)
	_, err = zip.Write(data)
	return errors.Join(err, zip.Close(), file.Close())
}

func readGames(name string) ([]game, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	zip, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var games []game
	for r := bufio.NewReader(zip); ; {
		var header [3]byte
		if _, err = io.ReadFull(r, header[:]); errors.Is(err, io.EOF) {
			return games, nil
		}
		plies := int(binary.BigEndian.Uint16(header[:]))
		body := make([]byte, 2*plies)
		if err == nil {
			_, err = io.ReadFull(r, body)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: game %d: %w", name, len(games)+1, err)
		}
		g := game{halfPoints: header[2], moves: body[:plies], opinions: body[plies:]}
		for i := 1; i < plies; i++ {
			g.opinions[i] += g.opinions[i-1]
		}
		games = append(games, g)
	}
}
