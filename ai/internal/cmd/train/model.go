package main

import (
	"encoding/binary"
	"math/rand/v2"
	"os"

	"github.com/chessroom/chessroom/ai/internal/nnue"
)

// Each strip of the hidden layer has a row of weights for each input, one for its bias, and one for each
// view of each output.
const (
	strips     = nnue.Hidden / stripWidth
	biasRow    = nnue.Inputs
	outputRows = biasRow + 1
	rowCount   = outputRows + 2*nnue.Outputs
)

// teacherCentipawns is the label that an output of 1 stands for. The engine keeps the teacher's scale.
const teacherCentipawns = 150

// model is all that training needs in order to go on. A checkpoint is its fields in order, little-endian.
type model struct {
	Rounded  [strips][rowCount]strip
	Learners [strips][rowCount]learner
	Steps    int64
	Plan     plan
}

// plan is what decides a run's network. Only a run with the same plan can go on from a checkpoint.
type plan struct {
	Seed             uint64
	Steps, Positions int64
	Rate             float64
}

func newModel(seed uint64) *model {
	const spread = 20
	m, random := new(model), rand.New(rand.NewPCG(seed, 0))
	for s := range strips {
		for row := range rowCount {
			for i := range stripWidth {
				w := random.IntN(2*spread+1) - spread
				m.Rounded[s][row][i], m.Learners[s][row].Weights[i] = int16(w), float32(w)
			}
		}
	}
	return m
}

func (m *model) network() *nnue.Network {
	vector := func(row int) (v nnue.Vector) {
		for s := range strips {
			copy(v[s*stripWidth:], m.Rounded[s][row][:])
		}
		return v
	}
	n := &nnue.Network{Bias: vector(biasRow), Centipawns: teacherCentipawns}
	for input := range n.Input {
		n.Input[input] = vector(input)
	}
	for output := range n.Output {
		n.Output[output] = [2]nnue.Vector{vector(outputRows + 2*output), vector(outputRows + 2*output + 1)}
	}
	return n
}

// save replaces a file with a model or a network, and never leaves half of one.
func save(name string, value any) error {
	data, err := binary.Append(nil, binary.LittleEndian, value)
	if err != nil {
		return err
	}
	if err := os.WriteFile(name+".part", data, 0o644); err != nil {
		return err
	}
	return os.Rename(name+".part", name)
}

func (m *model) load(name string) error {
	data, err := os.ReadFile(name)
	if err == nil {
		_, err = binary.Decode(data, binary.LittleEndian, m)
	}
	return err
}
