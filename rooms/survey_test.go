package rooms

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/store"
)

// gated is a real store whose reads of a log each wait for a test's word.
type gated struct {
	store.Store
	reading, proceed chan struct{}
}

func (g gated) Read(ctx context.Context, room string, seq int64) ([]store.Entry, error) {
	g.reading <- struct{}{}
	<-g.proceed
	return g.Store.Read(ctx, room, seq)
}

// States that follow one another share arrays, so two looks must never fold onto the same one.
func TestLooksOfASurveyTakeTurns(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	white, black := startGame(n, n, Options{Name: new("club")})
	playOut(white, black, "e4 e5")
	g := gated{n.backend.Store, make(chan struct{}, 2), make(chan struct{})}
	survey := &survey{backend: &backend.Backend{Store: g, Players: n.backend.Players}, turn: newLock()}
	plies := make(chan int, 2)
	look := func(ctx context.Context) {
		if seen, err := survey.Look(ctx, []string{"club"}); err == nil {
			plies <- seen[0].Plies
		} else if errors.Is(err, ErrUnavailable) {
			plies <- -1
		}
	}

	go look(t.Context())
	<-g.reading
	brief, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	go look(brief)
	select {
	case <-g.reading:
		t.Error("the second look began beside the first")
	case got := <-plies:
		wantEqual(t, "what a look that gave up saw", got, -1)
	}
	close(g.proceed)
	wantEqual(t, "the plies seen", <-plies, 2)
}
