package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/chess"
)

// linesPerSearch is how many moves a search scores. Each gives a sample, and starting a search
// costs as much as several of them.
const linesPerSearch = 6

// teacher is the engine that scores positions.
type teacher struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
	orders  bytes.Buffer
}

// line is a move as the teacher judged it.
type line struct {
	move  chess.Move
	score int            // For the side that makes the move.
	end   chess.Position // After the move and the captures that follow it.
}

func startTeacher(ctx context.Context, program string) (*teacher, error) {
	process := exec.CommandContext(ctx, program)
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	for _, option := range []string{"Hash value 1", "UCI_Chess960 value true", "MultiPV value " + strconv.Itoa(linesPerSearch)} {
		fmt.Fprintln(input, "setoption name", option) // If it fails, so does the first search.
	}
	return &teacher{process: process, input: input, output: bufio.NewScanner(output)}, nil
}

func (t *teacher) close() {
	t.input.Close()
	_ = t.process.Wait() // Its answers have been read.
}

// ask orders a search of some moves. The order waits for flush.
func (t *teacher) ask(p *chess.Position, moves []chess.Move) {
	// The counters are left out: the teacher would shrink its scores as the fifty moves run out.
	fmt.Fprintf(&t.orders, "position fen %s 0 1\ngo depth 1 searchmoves", strings.Join(strings.Fields(p.FEN())[:4], " "))
	for _, m := range moves {
		t.orders.WriteString(" " + p.UCI(m))
	}
	t.orders.WriteByte('\n')
}

// flush sends the orders, which must fit in a pipe.
func (t *teacher) flush() error {
	_, err := t.orders.WriteTo(t.input)
	return err
}

// answer appends the lines of the next search, which was of p, best first. It leaves out mates.
func (t *teacher) answer(lines []line, p *chess.Position) ([]line, error) {
	for t.output.Scan() {
		text := t.output.Text()
		if strings.HasPrefix(text, "bestmove") {
			return lines, nil
		}
		if _, scored, ok := strings.Cut(text, " score cp "); ok {
			l, err := parseLine(p, scored)
			if err != nil {
				return nil, fmt.Errorf("the teacher said %q of %s: %w", text, p.FEN(), err)
			}
			lines = append(lines, l)
		}
	}
	return nil, fmt.Errorf("the teacher stopped: %w", cmp.Or(t.output.Err(), io.ErrUnexpectedEOF))
}

func parseLine(p *chess.Position, text string) (l line, err error) {
	score, _, _ := strings.Cut(text, " ")
	if l.score, err = strconv.Atoi(score); err != nil {
		return l, err
	}
	l.end = *p
	_, moves, _ := strings.Cut(text, " pv ")
	for word := range strings.FieldsSeq(moves) {
		m, err := l.end.ParseUCI(word)
		if err != nil {
			return l, err
		}
		l.move = cmp.Or(l.move, m)
		l.end.Apply(m)
	}
	return l, nil
}
