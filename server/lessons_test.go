package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/learn/lessons"
)

const (
	coursePath   = "/api/v1/lessons"
	rookTurnPath = "/api/v1/exercises/rookTurn"
	rookTurnLine = "lessons.0.exercises.1.score"
)

func TestALessonsBestScoreIsThePlayersUntilTheyAreErased(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		ann, bo := n.player("Ann"), n.player("Bo")
		score := func(c testClient) int { return c.get(coursePath).is(http.StatusOK, `{}`).number(rookTurnLine) }
		for _, step := range []struct {
			attempt string
			best    int
		}{
			{`{"moves":["b2b6"]}`, 0},
			{`{"moves":["b2b6","b6g6"],"helped":true}`, 2},
			{`{"moves":["b2b6","b6g6"]}`, 3},
			{`{"moves":["b2b6","b6g6"]}`, 3},
			{`{"moves":["b3","b4","b5","b6","g6"]}`, 3},
		} {
			ann.request(http.MethodPost, rookTurnPath, step.attempt).hasStatus(http.StatusOK)
			if got := score(ann); got != step.best {
				t.Errorf("after %s the best is %d, want %d", step.attempt, got, step.best)
			}
		}
		n.anonymous().post(rookTurnPath, `{"moves":["b2b6","b6g6"]}`).is(http.StatusOK, `{"score":3}`)
		if score(bo) != 0 || score(n.anonymous()) != 0 {
			t.Error("a score has reached someone else")
		}

		b := n.beside()
		records := lessons.NewRecords(b.Store, n.log)
		done := func() int {
			count, _, err := records.Done(t.Context(), ann.id)
			must(t, err)
			return count
		}
		if got := done(); got != 1 {
			t.Errorf("%d are done, want 1", got)
		}
		n.host("Coach").request(http.MethodDelete, hostAPI+"/players/"+ann.id, "").hasStatus(http.StatusNoContent)
		if got := done(); got != 0 {
			t.Errorf("%d are done after the erasure", got)
		}
	})
}

func TestTheComputerDefendsALessonWithEngineHelpOff(t *testing.T) {
	n := startNode(t, Config{})
	n.host("Coach").sets(`{"engineHelp":false}`)
	scene := n.player("Ann").post("/api/v1/exercises/rookClose", `{"moves":["Kg6"]}`)
	scene.is(http.StatusOK, `{"moves":["f5g6"],"board":{"move":"h8g8"},"hint":"a7a8"}`)
}

func TestABadAttemptIsRefusedWithItsCause(t *testing.T) {
	c := startNode(t, Config{}).anonymous()
	c.post("/api/v1/exercises/nothing", ``).fails(http.StatusNotFound, "exercise_not_found")
	c.post(rookTurnPath, `{"moves":"b2b6"}`).fails(http.StatusBadRequest, "bad_request")
	c.post(rookTurnPath, `{"moves":["b2c3"]}`).fails(http.StatusBadRequest, "illegal_move")
	c.post(rookTurnPath, `{"moves":["b6","g6","g7"]}`).fails(http.StatusBadRequest, "illegal_move")
	c.post(rookTurnPath, `{"moves":[`+strings.Repeat(`"b3","b2",`, lessons.MaxMoves/2)+`"b3"]}`).fails(http.StatusRequestEntityTooLarge, "too_large")
}
