package analysis

import (
	"errors"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/uciengine"
)

// Source says which engine spoke.
type Source struct {
	Engine  string `json:"engine"`            // the built-in engine's version, or a program's "id name"
	Outside bool   `json:"outside,omitempty"` // it is the host's program
	// StandsInFor names the host's program, if that could not answer.
	StandsInFor string `json:"standsInFor,omitempty"`
}

// Consult calls ask for the host's program, if there is one, and then for the built-in engine if that
// program has failed. So no answer mixes the scores of two engines.
func Consult[T any](outside *uciengine.Engine, ask func(Source) (T, error)) (T, error) {
	builtIn := Source{Engine: ai.Version}
	if outside != nil {
		if answer, err := ask(Source{Engine: outside.Name(), Outside: true}); !errors.Is(err, uciengine.ErrFailed) {
			return answer, err
		}
		builtIn.StandsInFor = outside.Name()
	}
	return ask(builtIn)
}
