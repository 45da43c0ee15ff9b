package analysis

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/textbook"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

func TestTheCacheAnswersOnlyTheSameQuestionToTheSameEngine(t *testing.T) {
	cache, err := sqlitestore.Open(t.Context(), t.TempDir(), sqlitestore.Options{Serving: true, Log: slog.Default()})
	if err != nil {
		t.Fatal(err)
	}
	pool := searchpool.New(searchpool.Config{})
	defer pool.Close()
	s := New(pool, nil, cache)

	expect := func(what string, fromCache bool, variant chess.Variant, moves string, req Request) {
		t.Helper()
		game, err := Replay(chess.StartFEN, variant, strings.Fields(moves))
		if err != nil {
			t.Fatal(err)
		}
		if best, err := s.BestMove(t.Context(), game, req); err != nil || best.FromCache != fromCache || best.Nodes == 0 {
			t.Errorf("%s gave %+v and %v, want fromCache: %v", what, best, err, fromCache)
		}
	}
	req := Request{Depth: 2}
	expect("the first question", false, chess.Standard, "Nf3 Nf6 e3", req)
	expect("the same", true, chess.Standard, "Nf3 Nf6 e3", req)
	expect("another depth", false, chess.Standard, "Nf3 Nf6 e3", Request{Depth: 3})
	expect("the book", false, chess.Standard, "Nf3 Nf6 e3", Request{Depth: 2, Book: true})
	expect("another algorithm", false, chess.Standard, "Nf3 Nf6 e3", Request{Depth: 2, Algorithm: textbook.Minimax})
	expect("another variant", false, chess.Chess960, "Nf3 Nf6 e3", req)

	expect("one history", false, chess.Standard, "Nf3 Nf6 Ng1 Ng8 e3", req)
	expect("another that a pawn has ended", true, chess.Standard, "Nc3 Nc6 Nb1 Nb8 e3", req)
	expect("one that could repeat", false, chess.Standard, "Nf3 Nf6 Ng1 Ng8", req)
	expect("another that could repeat", false, chess.Standard, "Nc3 Nc6 Nb1 Nb8", req)

	s.engine += " retuned"
	expect("a new engine", false, chess.Standard, "Nf3 Nf6 e3", req)

	if err := cache.Close(); err != nil {
		t.Fatal(err)
	}
	expect("a store that is down", false, chess.Standard, "Nf3 Nf6 e3", req)
}
