package server

import (
	"net/http"
	"testing"
)

// asks returns the path of a new challenge.
func (c testClient) asks(other testClient) string {
	c.node.t.Helper()
	return "/api/v1/challenges/" + c.post("/api/v1/challenges", `{"player":%q}`, other.id).is(http.StatusCreated, `{"status":"open"}`).text("id")
}

func TestAnAcceptedChallengeIsOneGameWithItsID(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		ann, bo, cy := a.player("Ann"), b.player("Bo"), a.player("Cy")
		news := bo.open("/api/v1/me/ws")
		id := ann.post("/api/v1/challenges", `{"player":%q,"color":"black","variant":"chess960","clock":{"daysPerMove":3}}`, bo.id).
			is(http.StatusCreated, `{}`).text("id")
		news.await(`{"type":"challenges","challenges":[{"id":%q,"status":"open","from":{"name":"Ann"}}]}`, id)

		path := "/api/v1/challenges/" + id
		ann.post(path+"/accept", `{}`).fails(http.StatusNotFound, "challenge_not_found")
		cy.post(path+"/accept", `{}`).fails(http.StatusNotFound, "challenge_not_found")
		room := bo.post(path+"/accept", `{}`).is(http.StatusOK, `{"status":"accepted"}`).text("room")
		bo.via(a).post(path+"/accept", `{}`).is(http.StatusOK, `{"room":%q}`, room)
		ann.post(path+"/cancel", `{}`).fails(http.StatusConflict, "challenge_settled")
		ann.get("/api/v1/me/games").is(http.StatusOK,
			`{"current":[{"id":%q,"white":{"name":"Bo"},"variant":"chess960","timeControl":{"daysPerMove":3}}]}`, id)
		ann.get("/api/v1/challenges").is(http.StatusOK, `{"challenges":[]}`)
	})
}

func TestChallengesThatAreRefused(t *testing.T) {
	n := startNode(t, Config{DataDir: t.TempDir()})
	host, ann, bo := n.host("Coach"), n.player("Ann"), n.player("Bo")
	for _, options := range []string{
		`"color":"red"`, `"clock":{"initialMs":5}`, `"clock":{}`, `"clock":{"daysPerMove":99}`, `"clock":{"initialMs":9000000000000000000}`,
	} {
		ann.post("/api/v1/challenges", `{"player":%q,`+options+`}`, bo.id).fails(http.StatusBadRequest, "bad_request")
	}
	ann.post("/api/v1/challenges", `{"player":%q,"fen":"8/8"}`, bo.id).fails(http.StatusBadRequest, "bad_position")
	ann.post("/api/v1/challenges", `{"player":%q}`, ann.id).fails(http.StatusForbidden, "not_allowed")

	member := n.signIn(`{"card":%q}`, host.post("/api/v1/host/members", `{"text":"Mia"}`).is(http.StatusCreated, `{}`).text("members.0.card"))
	member.open("/api/v1/me/ws").await(`{"type":"games","games":[]}`)
	for _, stranger := range []testClient{ann, host.makeBot("Deep")} {
		stranger.get("/api/v1/opponents?search=mi").is(http.StatusOK, `{"opponents":[]}`)
		stranger.post("/api/v1/challenges", `{"player":%q}`, member.id).fails(http.StatusNotFound, "player_not_found")
	}
	host.get("/api/v1/opponents?search=mi").is(http.StatusOK, `{"opponents":[{"name":"Mia","online":true}]}`)

	waiting := host.asks(member)
	member.patches("/api/v1/me/challenges", `{"allowed":false}`)
	member.post(waiting+"/accept", `{}`).fails(http.StatusConflict, "challenge_settled")
	host.post("/api/v1/challenges", `{"player":%q}`, member.id).fails(http.StatusForbidden, "not_allowed")

	for range 5 {
		bo.post(ann.asks(bo)+"/decline", `{}`).is(http.StatusOK, `{"status":"declined"}`)
	}
	ann.post("/api/v1/challenges", `{"player":%q}`, bo.id).fails(http.StatusTooManyRequests, "rate_limited")

	waiting = bo.asks(ann)
	host.patches("/api/v1/host/players/"+bo.id, `{"blocked":true}`)
	ann.post(waiting+"/accept", `{}`).fails(http.StatusConflict, "challenge_settled")
}
