package server

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/store"
)

const (
	hostSets = hostAPI + "/sets"
	// A mate in one, and a mate in two.
	twoMates = "a,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,500\n" +
		"b,r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 30,a8b8 e2e8 b8e8 e1e8,800\n"
	rookMate = `{"fen":"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1","moves":["Ra8"]}`
)

type testSet struct {
	coach           testClient
	id, host, pupil string // and its two paths
}

func (c testClient) makeSet(from, body string) testSet {
	id := c.request(http.MethodPost, hostSets+"?name=Mates&from="+from, body).is(http.StatusCreated, `{}`).text("set.id")
	return testSet{c, id, hostSets + "/" + id, "/api/v1/sets/" + id}
}

func (s testSet) send() { s.coach.request(http.MethodPut, s.host+"/sent", "").hasStatus(http.StatusOK) }

func (s testSet) stepsPath(number int) string {
	return s.pupil + "/puzzles/" + s.coach.get(s.host).is(http.StatusOK, `{}`).text(fmt.Sprintf("puzzles.%d.id", number-1)) + "/steps"
}

func (s testSet) awaitRows(pattern string, args ...any) {
	s.coach.node.t.Helper()
	eventually(s.coach.node.t, "the grid has "+pattern, func() bool {
		return s.coach.get(s.host+"/grid").is(http.StatusOK, `{}`).matches(`{"rows":`+pattern+`}`, args...)
	})
}

func TestASetReachesPupilsOnEveryNodeAndTheGridFollowsThem(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		coach, ann, bo := a.host("Coach"), b.player("Ann"), a.player("bo")
		set, own := coach.makeSet("csv", twoMates), ann.open("/api/v1/me/ws")
		coach.open("/api/v1/me/ws")
		own.await(`{"type":"set","set":null}`)
		first, second := set.stepsPath(1), set.stepsPath(2)
		ann.get(set.pupil).fails(http.StatusNotFound, "set_not_found")
		ann.post(first, `{"ply":1,"move":"d8h4"}`).fails(http.StatusNotFound, "set_not_found")
		ann.get(set.host).fails(http.StatusForbidden, "not_host")
		coach.post(first, `{"ply":1,"move":"d8h4"}`).is(http.StatusOK, `{"marks":"*."}`)
		set.awaitRows(`[]`)

		set.send()
		own.await(`{"type":"set","fresh":true,"set":{"id":%q,"name":"Mates","count":2}}`, set.id)
		if late := ann.open("/api/v1/me/ws").await(`{"type":"set","set":{"id":%q}}`, set.id); late.matches(`{"fresh":true}`) {
			t.Error("a latecomer is told that the set was sent this moment")
		}
		set.awaitRows(`[{"name":"Ann","here":true,"marks":".."}]`)
		omits(t, ann.get(set.pupil+"?number=2").hasStatus(http.StatusOK).raw, "Re8", "b8e8")

		ann.post(first, `{"ply":1,"move":"d8g5"}`).is(http.StatusOK, `{"marks":"?.","wrong":{"move":{"san":"Qg5"}}}`)
		ann.post(first, `{"ply":1,"move":"d8d1"}`).fails(http.StatusBadRequest, "illegal_move")
		ann.post(first, `{"ply":1,"move":"d8h4"}`).is(http.StatusOK, `{"marks":"+."}`)
		ann.via(a).get(set.pupil).is(http.StatusOK, `{"number":2}`)
		for range 2 {
			bo.post(second, `{"ply":1,"move":"e2e8"}`).is(http.StatusOK, `{"marks":".?"}`)
		}
		bo.post(second, `{"ply":3,"move":"e1e8"}`).is(http.StatusOK, `{"marks":".*"}`)
		set.awaitRows(`[{"name":"Ann","marks":"+."},{"name":"bo","here":false,"marks":".*"}]`)
		bo.get("/api/v1/sets").is(http.StatusOK, `{"sets":[{"id":%q,"solved":1,"count":2}]}`, set.id)

		coach.request(http.MethodDelete, set.host+"/puzzles/"+strings.Split(first, "/")[6], "").is(http.StatusOK, `{"count":1}`)
		ann.post(first, `{"ply":1,"hint":1}`).fails(http.StatusConflict, "stale_puzzle")
		ann.get("/api/v1/sets").is(http.StatusOK, `{"sets":[{"solved":0,"count":1}]}`)

		coach.request(http.MethodDelete, set.host+"/sent", "").hasStatus(http.StatusOK)
		own.await(`{"type":"set","set":null}`)
		bo.get(set.pupil).fails(http.StatusNotFound, "set_not_found")
		bo.get("/api/v1/sets").is(http.StatusOK, `{"sets":[]}`)
		set.awaitRows(`[{"marks":"."},{"marks":"*"}]`)
	})
}

func TestThirtyPupilsSolveAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		set := n.host("Coach").makeSet("position", rookMate)
		set.send()
		var class []testClient
		for i := range 30 {
			class = append(class, n.player(fmt.Sprint("Child ", i)))
		}
		var all sync.WaitGroup
		path := set.stepsPath(1)
		for _, child := range class {
			all.Go(func() { child.post(path, `{"ply":0,"move":"a1a8"}`) })
		}
		all.Wait()
		set.awaitRows("[" + strings.Repeat(`{"marks":"*"},`, len(class)-1) + `{"marks":"*"}]`)
	})
}

func TestWorkOnASetIsBackedUpAndGoesWithItsPupilOrItsSet(t *testing.T) {
	n := startNode(t, Config{})
	coach, ann, bo := n.host("Coach"), n.player("Ann"), n.player("Bo")
	set := coach.makeSet("position", rookMate)
	set.send()
	for _, child := range []testClient{ann, bo} {
		child.post(set.stepsPath(1), `{"ply":0,"move":"a1a8"}`).hasStatus(http.StatusOK)
	}
	stored := func(kind string) int {
		docs, _, err := n.backend.Store.ListDocs(t.Context(), store.DocQuery{Kind: kind, Limit: 10})
		must(t, err)
		return len(docs)
	}
	coach.request(http.MethodDelete, hostAPI+"/players/"+ann.id, "").hasStatus(http.StatusNoContent)
	if got := stored("setWork"); got != 1 {
		t.Errorf("%d pupils' work is left after one of two was erased", got)
	}

	restored := startNode(t, Config{DataDir: restoredDir(t, coach.get(hostAPI+"/backup").hasStatus(http.StatusOK).raw)})
	coach.via(restored).get(set.host+"/grid").is(http.StatusOK, `{"rows":[{"name":"Bo","marks":"*"}]}`)
	bo.via(restored).open("/api/v1/me/ws").await(`{"type":"set","set":{"id":%q}}`, set.id)

	for range 2 {
		coach.request(http.MethodDelete, set.host, "").hasStatus(http.StatusNoContent)
	}
	coach.get(hostSets).is(http.StatusOK, `{"sets":[]}`)
	coach.post(set.host+"/puzzles?from=position", rookMate).fails(http.StatusNotFound, "set_not_found")
	if left := stored("setWork") + stored("setPuzzles"); left != 0 {
		t.Errorf("%d documents outlive their set", left)
	}
}

func restoredDir(t *testing.T, file string) string {
	dir := t.TempDir()
	b, err := backend.Open(t.Context(), backend.Config{DataDir: dir, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	_, err = backup.Restore(t.Context(), b.Store, strings.NewReader(file))
	must(t, errors.Join(err, b.Close()))
	return dir
}

func TestASetIsFilledFromEachSourceWithinItsLimits(t *testing.T) {
	coach := startNode(t, Config{}).host("Coach")
	set := coach.makeSet("themes", `{"themes":["fork","pin"],"difficulty":"easy","count":6}`)
	add := func(from, body string) testResponse {
		return coach.request(http.MethodPost, set.host+"/puzzles?from="+from, body)
	}
	mentions(t, coach.get(set.host).raw, `"fork"`, `"pin"`)
	add("themes", `{"themes":["fork"],"count":4}`).is(http.StatusOK, `{"added":4,"set":{"count":10}}`)
	add("csv", twoMates+"c,8/8/8/8/8/8/8/8 w,a1a2 a2a3\n"+twoMates).is(http.StatusOK,
		`{"added":2,"repeated":2,"faults":[{"line":3,"key":"fen.noKing"}]}`)
	add("pgn", "1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 e5 *").is(http.StatusOK,
		`{"added":0,"repeated":1,"faults":[{"game":2,"key":"puzzle.wholeGame"}]}`)
	add("pgn&letters=K,D,T,L,S", "1. f3 e5 2. g4 Dh4# 0-1").is(http.StatusOK, `{"added":0,"repeated":1}`)
	mentions(t, add("pgn&letters=K", "1. e4 *").fails(http.StatusBadRequest, "bad_request"), "five different")

	mentions(t, add("themes", fmt.Sprintf(`{"count":%d}`, sets.MaxPuzzles)).fails(http.StatusRequestEntityTooLarge, "too_large"), "988 more")
	add("position", `{"fen":"8/8/8/8/8/8/8/8","moves":["a1a2"]}`).fails(http.StatusBadRequest, "bad_position")
	for _, bad := range [][2]string{
		{"themes", `{"count":0}`},
		{"themes", `{"count":1,"themes":["zugzwang"]}`},
		{"themes", `{"count":1,"difficulty":"mean"}`},
		{"position", strings.Replace(rookMate, "Ra8", "Rb8", 1)},
		{"position", strings.Replace(rookMate, `"Ra8"`, "", 1)},
		{"csv", ""},
		{"csv", "Dear parents"},
		{"csv", strings.Repeat(twoMates, sets.MaxPuzzles/2+1)},
		{"book", ""},
	} {
		add(bad[0], bad[1]).fails(http.StatusBadRequest, "bad_request")
	}
	coach.post(hostSets+"?from=position", rookMate).fails(http.StatusBadRequest, "bad_request")
	coach.request(http.MethodPatch, set.host, `{"name":"<b>Week 2</b>"}`).hasStatus(http.StatusOK)
	coach.get(hostSets).is(http.StatusOK, `{"sets":[{"name":"<b>Week 2</b>","count":12}]}`)

	for range sets.MaxSets - 1 {
		_, err := coach.node.sets.Create(t.Context(), "Empty", nil)
		must(t, err)
	}
	coach.post(hostSets+"?from=position&name=x", rookMate).fails(http.StatusRequestEntityTooLarge, "too_large")
	empty := coach.get(hostSets).is(http.StatusOK, `{}`).text("sets.0.id")
	coach.request(http.MethodPut, hostSets+"/"+empty+"/sent", "").fails(http.StatusConflict, "set_empty")
}
