package verdicts

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
	"github.com/chessroom/chessroom/internal/learn/analysis"
)

const patience = 5 * time.Minute // for one search

// Judge is the engine that reviews are checked against. It searches each position once, from an empty
// table, and keeps the answer in a file. It is not safe for concurrent use.
type Judge struct {
	engine *uciclient.Engine
	file   *os.File
	known  map[question]opinion
}

type question struct {
	Engine   string `json:"engine"`
	Nodes    int    `json:"nodes"`
	Chess960 bool   `json:"chess960,omitempty"`
	FEN      string `json:"fen"`
	Moves    string `json:"moves,omitempty"` // since the last capture or pawn move, which count for repetition
}

// opinion is for the side to move.
type opinion struct {
	Best  string   `json:"best"`
	Score ai.Score `json:"score"`
}

type answered struct {
	question
	opinion
}

// NewJudge returns a judge that asks engine what the file at path does not yet hold.
func NewJudge(engine *uciclient.Engine, path string) (*Judge, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	j := &Judge{engine: engine, file: file, known: map[question]opinion{}}
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var a answered
		if json.Unmarshal(lines.Bytes(), &a) == nil { // A line that was cut short is asked again.
			j.known[a.question] = a.opinion
		}
	}
	return j, nil
}

// Close closes the file.
func (j *Judge) Close() error { return j.file.Close() }

// chancesAfter returns the winning chances of whoever plays m.
func (j *Judge) chancesAfter(game *chess.Game, m chess.Move, nodes int) (float64, error) {
	game.Play(m)
	defer game.Undo()
	switch game.Ending() {
	case chess.Ongoing:
		reply, err := j.ask(game, nodes)
		return 100 - analysis.WinPercent(reply.Score), err
	case chess.Checkmate:
		return analysis.WinPercent(ai.Score{Mate: 1}), nil
	default:
		return analysis.WinPercent(ai.Score{}), nil
	}
}

// loss returns the points of winning chances that m gives up.
func (j *Judge) loss(game *chess.Game, m chess.Move, nodes int) (float64, error) {
	before, err := j.ask(game, nodes)
	if err != nil {
		return 0, err
	}
	after, err := j.chancesAfter(game, m, nodes)
	return analysis.WinPercent(before.Score) - after, err
}

func (j *Judge) ask(game *chess.Game, nodes int) (opinion, error) {
	q := j.questionOf(game, nodes)
	if o, ok := j.known[q]; ok {
		return o, nil
	}
	if _, err := j.engine.Ask(fmt.Sprintf("setoption name UCI_Chess960 value %t\nucinewgame\nisready", q.Chess960), "readyok", patience); err != nil {
		return opinion{}, err
	}
	found, err := j.engine.Search(q.FEN, strings.Fields(q.Moves), fmt.Sprint("nodes ", nodes), patience)
	if err != nil {
		return opinion{}, err
	}
	o := opinion{found.Move, ai.Score{CP: found.CP, Mate: found.Mate}}
	j.known[q] = o
	return o, json.NewEncoder(j.file).Encode(answered{q, o})
}

func (j *Judge) questionOf(game *chess.Game, nodes int) question {
	p := game.Start()
	from, moves := p, []string(nil)
	for _, m := range game.Moves() {
		moves = append(moves, p.UCI(m))
		if p.Apply(m); p.HalfMoveClock() == 0 || m == chess.NullMove {
			from, moves = p, nil
		}
	}
	return question{j.engine.Name, nodes, p.Variant() == chess.Chess960, from.FEN(), strings.Join(moves, " ")}
}
