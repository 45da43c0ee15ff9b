package server

import (
	"net/http"
	"os"
	"testing"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/dev/fakeengine"
)

func TestMain(m *testing.M) {
	fakeengine.RunIfAsked()
	os.Exit(m.Run())
}

func TestTheBuiltInEngineStandsInAndEachHasItsOwnReviews(t *testing.T) {
	program, data := fakeengine.Install(t), t.TempDir()
	var (
		builtIn = jsonf(`{"engine":%q}`, ai.Version)
		outside = jsonf(`{"engine":%q,"outside":true}`, fakeengine.Name)
		standIn = jsonf(`{"engine":%q,"standsInFor":%q}`, ai.Version, fakeengine.Name)
	)
	n := startNode(t, Config{DataDir: data})
	g := n.startGame("")
	g.play("f2f3 e7e5 g2g4 d8h4")
	path := "/api/v1/games/" + g.id + "/review"
	reviewedBy := func(source string) {
		t.Helper()
		n.anonymous().stream(http.MethodPost, path, "").after("progress").
			has(`{"review":%s}`, source).has(`{"review":{"moves":[{},{},{"reason":"allows mate in 1"},{}]}}`)
	}
	analysedBy := func(source string) {
		t.Helper()
		s := n.anonymous().stream(http.MethodGet, ask("analysis", "moves", "f3 e5 g4", "lines", "2"), "")
		defer s.hangUp()
		s.next().has(source).has(`{"lines":[{"score":{"mate":-1}},{}]}`)
	}
	reviewedBy(builtIn)

	must(t, n.stop())
	n = startNode(t, Config{DataDir: data, Engine: program.Path})
	n.anonymous().get(path).is(http.StatusOK, builtIn)
	program.OnGo(fakeengine.Crash)
	reviewedBy(standIn)
	program.OnGo(fakeengine.Cheat)
	analysedBy(standIn)
	n.anonymous().get(ask("attempt", "moves", "f3 e5", "move", "g4")).is(http.StatusOK, `{"mark":"blunder"}`)
	mentions(t, n.logs.take(), "the outside engine failed", "exited", "illegal move")

	program.OnGo(fakeengine.Behave)
	reviewedBy(outside)
	n.anonymous().stream(http.MethodPost, path, "").next().has(`{"review":%s}`, outside)
	analysedBy(outside)

	must(t, n.stop())
	n = startNode(t, Config{DataDir: data})
	n.anonymous().get(path).is(http.StatusOK, outside)
	reviewedBy(builtIn)
	omits(t, n.anonymous().get(path).is(http.StatusOK, builtIn).raw, fakeengine.Name)
}
