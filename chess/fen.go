package chess

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chessroom/chessroom/internal/words"
)

// StartFEN is the position in which standard chess begins.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// ErrBadPosition is wrapped, with the cause, by every error from ParseFEN.
var ErrBadPosition = errors.New("bad position")

// ParseFEN reads a position. The fields after the board may be missing, which leaves White to move.
// Spaces may be repeated or written as underscores, and EPD's operations are passed over. A castling
// right or en passant square that the board and the variant rule out is dropped.
//
// It refuses a missing or extra king, a pawn on the first or last rank, more than 16 men or 8 pawns
// on a side, and a check to the side that is not to move.
func ParseFEN(fen string, v Variant) (Position, error) {
	p := Position{variant: v}
	if err := p.parseFEN(fen); err != nil {
		return Position{}, fmt.Errorf("%w: %w", ErrBadPosition, err)
	}
	return p, nil
}

func (p *Position) parseFEN(fen string) error {
	given := fenFields(fen)
	fields := [...]string{"", "w", "-", "-", "0", "1"}
	switch {
	case len(given) == 0:
		return words.Error("fen.empty", "the FEN is empty")
	case len(given) > len(fields):
		return words.New("fen.fields", "the FEN has %d fields, not %d", words.Arg("count", len(given)), words.Arg("max", len(fields)))
	}
	copy(fields[:], given)

	if err := p.parseBoard(fields[0]); err != nil {
		return err
	}
	for c := White; c <= Black; c++ {
		if err := p.checkMen(c); err != nil {
			return err
		}
	}
	if err := p.parseTurn(fields[1]); err != nil {
		return err
	}
	if err := p.parseCastling(fields[2]); err != nil {
		return err
	}
	if err := p.parseEnPassant(fields[3]); err != nil {
		return err
	}
	return p.parseCounters(fields[4], fields[5])
}

// opcodes are the EPD operations that are known even without their closing semicolon.
var opcodes = []string{"acd", "am", "bm", "c0", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pv", "sm"}

// fenFields splits a FEN, or the FEN with which a line of EPD begins.
func fenFields(fen string) []string {
	const epdFields = 4
	fen, _, closed := strings.Cut(fen, ";")
	fields := strings.FieldsFunc(fen, func(r rune) bool { return r == '_' || r == '\ufeff' || unicode.IsSpace(r) })
	for i, field := range fields {
		first, size := utf8.DecodeRuneInString(field)
		if i >= epdFields && (closed && unicode.IsLetter(first) || slices.Contains(opcodes, field)) {
			return fields[:i]
		}
		if size == len(field) && isDash(first) {
			fields[i] = "-"
		}
	}
	return fields
}

// isDash knows what word processors and web pages make of a hyphen.
func isDash(r rune) bool { return r == '-' || '‐' <= r && r <= '—' || r == '−' }

func (p *Position) parseBoard(field string) error {
	if n := strings.Count(field, "/") + 1; n != 8 {
		return words.New("fen.ranks", "the board needs 8 ranks and has %d", words.Arg("count", n))
	}
	rank := 8
	for row := range strings.SplitSeq(field, "/") {
		rank--
		file := 0
		for _, letter := range row {
			if '1' <= letter && letter <= '9' {
				file += int(letter - '0')
				continue
			}
			piece := pieceFromLetter(letter)
			if piece == NoPiece {
				return words.New("fen.notAPiece", "%q on rank %d is not a piece", words.Arg("letter", letter), words.Arg("rank", rank+1))
			}
			if file < 8 {
				p.put(piece, NewSquare(file, rank))
			}
			file++
		}
		if file != 8 {
			return words.New("fen.rankLength", "rank %d needs 8 squares and has %d", words.Arg("rank", rank+1), words.Arg("count", file))
		}
	}
	return nil
}

func (p *Position) checkMen(c Color) error {
	kings, pawns, men := p.Pieces(c, King).Count(), p.Pieces(c, Pawn), p.ByColor(c).Count()
	switch {
	case kings == 0:
		return words.New("fen.noKing", "the %s king is missing", words.Arg("color", c))
	case kings > 1:
		return words.New("fen.manyKings", "there are %d %s kings", words.Arg("count", kings), words.Arg("color", c))
	case pawns&(rank1|rank8) != 0:
		return words.New("fen.pawnOnEdge", "the %s pawn on %s is on the first or last rank",
			words.Arg("color", c), words.Arg("square", (pawns&(rank1|rank8)).First()))
	case pawns.Count() > 8:
		return words.New("fen.manyPawns", "there are %d %s pawns, and a side has at most 8",
			words.Arg("count", pawns.Count()), words.Arg("color", c))
	case men > 16:
		return words.New("fen.manyMen", "there are %d %s pieces and pawns, and a side has at most 16 men",
			words.Arg("count", men), words.Arg("color", c))
	}
	return nil
}

func (p *Position) parseTurn(field string) error {
	switch field {
	case "w", "W":
	case "b", "B":
		p.turn = Black
		p.key ^= zobrist.blackToMove
	default:
		return words.New("fen.badTurn", "the side to move is %.12q, not w or b", words.Arg("text", field))
	}
	if waiting := p.turn.Other(); p.Attackers(p.King(waiting), p.Occupied())&p.ByColor(p.turn) != 0 {
		return words.New("fen.waitingInCheck", "the %s king is in check, but it is %s's move",
			words.Arg("color", waiting), words.Arg("turn", p.turn))
	}
	p.findChecksAndPins()
	return nil
}

func (p *Position) parseEnPassant(field string) error {
	p.enPassant = NoSquare
	if field == "-" {
		return nil
	}
	target := parseSquare(field)
	if target == NoSquare {
		return words.New("fen.badEnPassant", "the en passant square %.12q is not a square or -", words.Arg("text", field))
	}
	path := target.Bitboard() | target.Bitboard().Forward(p.turn)
	if relativeRank(p.turn, 5).Has(target) && p.Occupied()&path == 0 &&
		p.Pieces(p.turn.Other(), Pawn).Has(enPassantVictim(target)) {
		p.offerEnPassant(target)
	}
	return nil
}

func (p *Position) parseCounters(clockField, moveField string) error {
	clock, err := strconv.ParseUint(clockField, 10, 16)
	if err != nil {
		return words.New("fen.badHalfMoveClock", "the half-move clock %.12q is not a number from 0 to %d",
			words.Arg("text", clockField), words.Arg("max", math.MaxUint16))
	}
	move, err := strconv.ParseUint(moveField, 10, 16)
	if err != nil {
		return words.New("fen.badMoveNumber", "the move number %.12q is not a number from 0 to %d",
			words.Arg("text", moveField), words.Arg("max", math.MaxUint16))
	}
	p.halfMoveClock, p.fullMove = uint16(clock), max(uint16(move), 1) // Some programs count from 0.
	return nil
}

// FEN writes the position, with X-FEN castling rights, and with an en passant square only if the
// capture is legal.
func (p *Position) FEN() string {
	fen := make([]byte, 0, 96)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece := p.board[NewSquare(file, rank)]; {
			case piece != NoPiece:
				fen = append(fen, pieceLetters[piece])
			case file > 0 && isRank(fen[len(fen)-1]):
				fen[len(fen)-1]++
			default:
				fen = append(fen, '1')
			}
		}
		if rank > 0 {
			fen = append(fen, '/')
		}
	}
	fen = append(fen, ' ', "wb"[p.turn], ' ')
	fen = append(p.appendCastlingRights(fen), ' ')
	fen = append(p.enPassant.appendName(fen), ' ')
	fen = append(strconv.AppendInt(fen, int64(p.halfMoveClock), 10), ' ')
	return string(strconv.AppendInt(fen, int64(p.fullMove), 10))
}
