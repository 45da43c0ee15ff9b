package server

import (
	"fmt"
	"net/http"
	"testing"
)

// Two newcomers' ratings after one of them has won, by Glickman's formulas.
const firstWin, firstLoss = 1662, 1338

const ratedCup = `{"name":"Cup","format":"swiss","rounds":2,"rated":true,"overTheBoard":true}`

func ratingPath(of testClient) string { return "/api/v1/players/" + of.id + "/rating" }

func (c testClient) awaitRating(of testClient, pattern string, args ...any) {
	c.node.t.Helper()
	eventually(c.node.t, "the rating is "+jsonf(pattern, args...), func() bool {
		return c.get(ratingPath(of)).is(http.StatusOK, `{}`).matches(`{"rating":`+pattern+`}`, args...)
	})
}

// awardWin enters a win on the first board of a round that has started.
func (cup *testCup) awardWin(round int, winner testClient, byForfeit bool) {
	white := cup.organiser.get(cup.path).text(fmt.Sprintf("rounds.%d.boards.0.white.id", round-1)) == winner.id
	result := map[[2]bool]string{{true, false}: "1-0", {false, false}: "0-1", {true, true}: "+-", {false, true}: "-+"}
	cup.put(fmt.Sprintf("/rounds/%d/boards/1", round), `{"result":%q}`, result[[2]bool{white, byForfeit}])
}

// ratedWin runs a rated tournament of one game.
func (c testClient) ratedWin(winner, loser testClient) *testCup {
	cup := c.organise(ratedCup, winner, loser)
	cup.put("/rounds/1", `{}`)
	cup.awardWin(1, winner, false)
	return cup
}

func TestARatingFollowsItsResultsOnEveryNode(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		coach, ann, zoe := a.host("Coach"), a.player("Ann"), a.player("Zoe")
		reader := coach.via(b)
		reader.get(ratingPath(zoe)).is(http.StatusOK, `{"player":{"name":"Zoe"},"rating":null,"steps":[]}`)

		cup := coach.ratedWin(zoe, ann)
		cup.awardWin(1, zoe, false) // again
		reader.awaitRating(zoe, `{"value":%d,"games":1,"provisional":true}`, firstWin)
		reader.awaitRating(ann, `{"value":%d,"games":1}`, firstLoss)

		next := reader.organise(ratedCup, ann, zoe)
		next.put("/rounds/1", `{}`).has(`{"players":[{"name":"Zoe","number":1},{"name":"Ann","number":2}]}`)
		next.awardWin(1, zoe, false)
		reader.awaitRating(zoe, `{"value":1720,"games":2}`)
		zoe.get("/api/v1/players/"+zoe.id+"/results").is(http.StatusOK,
			`{"tournaments":[{"tournament":{"id":%q},"rank":1,"points":1,"boards":[{"round":1}]},{"ratingChange":162}]}`, next.id)

		// What follows a corrected game is worked out again.
		cup.put("/rounds/1/boards/1", `{"result":"1/2-1/2"}`)
		reader.awaitRating(zoe, `{"value":1630,"games":2}`)
		cup.awardWin(1, ann, true)
		reader.awaitRating(zoe, `{"value":%d,"games":1}`, firstWin)
		cup.awardWin(1, zoe, false)
		reader.awaitRating(zoe, `{"value":1720,"games":2}`)
		cup.send(http.MethodPost, "/rounds/1/boards/1/restart", `{}`).hasStatus(http.StatusOK)
		reader.awaitRating(zoe, `{"value":%d,"games":1}`, firstWin)
		next.send(http.MethodDelete, "", "").hasStatus(http.StatusNoContent)
		coach.awaitRating(zoe, `null`)

		game := cup.sitAt(cup.awaitBoard(1, 1, `{"result":null}`))
		game.play("f2f3 e7e5 g2g4 d8h4")
		reader.awaitRating(cup.players[cup.awaitBoard(1, 1, `{}`).text("black.id")], `{"value":%d,"games":1}`, firstWin)
	})
}

func TestOnlyRatedGamesBetweenPeopleCount(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	coach, all := n.host("Coach"), n.players("Ann", "Bo", "Cy")
	for settings, players := range map[string][]testClient{
		`"overTheBoard":true`: all[:2], // unrated
		`"rated":true`:        all,     // with a bye, and a forfeit
	} {
		cup := coach.organise(`{"name":"Cup","format":"swiss","rounds":1,`+settings+`}`, players...)
		cup.put("/rounds/1", `{}`)
		cup.awardWin(1, all[0], len(players) == 3)
	}
	cup := coach.organise(`{"name":"Cup","format":"swiss","rounds":1,"rated":true,"computerLevel":1}`, all...)
	cup.put("/rounds/1", `{}`)
	cup.put("/rounds/1/boards/1", `{"result":"1/2-1/2"}`)
	mentions(t, fmt.Sprint(cup.put("/rounds/1/boards/2", `{"result":"1-0"}`).at("rounds.0.boards.1")), "computer")

	const drawn = `{"rating":{"value":1500,"games":1}}`
	eventually(t, "the draw alone has counted", func() bool {
		return coach.get("/api/v1/ratings").matches(`{"players":[` + drawn + `,` + drawn + `]}`)
	})
}

func TestRatingsArePrivateUntilAHostShowsThem(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	coach, ann, bo := n.host("Coach"), n.player("Ann"), n.player("Bo")
	coach.ratedWin(ann, bo)
	ann.awaitRating(ann, `{"value":%d}`, firstWin)
	cup := bo.organise(`{"name":"Bo's","format":"swiss","rounds":1,"overTheBoard":true}`, ann, bo)
	cup.put("/rounds/1", `{}`)
	cup.awardWin(1, bo, false)
	const inTRF = " 1662 "

	for _, path := range []string{"", "/trf", "/pgn", "/csv"} {
		omits(t, bo.get(cup.path+path).hasStatus(http.StatusOK).raw, inTRF, ":1662", ",1662", `"1662"`, `"rating"`, "Elo")
	}
	bo.get(ratingPath(ann)).fails(http.StatusForbidden, "not_allowed")
	bo.get("/api/v1/ratings").fails(http.StatusForbidden, "not_allowed")
	mentions(t, coach.get(cup.path+"/trf").raw, inTRF)

	coach.request(http.MethodPatch, "/api/v1/host/settings", `{"publicRatings":true}`).is(http.StatusOK, `{"publicRatings":true}`)
	mentions(t, bo.get(cup.path+"/trf").raw, inTRF)
	omits(t, n.anonymous().get(cup.path+"/trf").hasStatus(http.StatusOK).raw, inTRF)
	bo.get("/api/v1/ratings").is(http.StatusOK, `{"players":[{"name":"Ann"},{"name":"Bo"}]}`)
	omits(t, bo.get(ratingPath(ann)).is(http.StatusOK, `{"steps":[{"value":1662,"change":162}]}`).raw, "tournament")
	bo.get("/api/v1/players/"+ann.id+"/results").fails(http.StatusForbidden, "not_allowed")

	coach.request(http.MethodDelete, "/api/v1/host/players/"+ann.id, "").hasStatus(http.StatusNoContent)
	coach.get(ratingPath(ann)).fails(http.StatusNotFound, "player_not_found")
	coach.get("/api/v1/ratings").is(http.StatusOK, `{"players":[{"name":"Bo","rating":{"value":%d}}]}`, firstLoss)
	omits(t, coach.get(cup.path+"/trf").raw, inTRF)
}
