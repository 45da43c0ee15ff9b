package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/players"
)

const doorPath = "/api/v1/host/door"

// openDoor returns the door's code.
func (c testClient) openDoor(utcOffsetMinutes int, ids ...string) string {
	c.node.t.Helper()
	ticked, _ := json.Marshal(ids)
	return c.request(http.MethodPut, doorPath, jsonf(`{"members":%s,"utcOffsetMinutes":%d}`, ticked, utcOffsetMinutes)).
		is(http.StatusOK, `{"open":true}`).text("code")
}

func TestTheDoorListsOnlyTickedMembersToThoseWithItsCode(t *testing.T) {
	onTwoNodes(t, "sesame", func(t *testing.T, a, b *testNode) {
		coach, guest, child := a.host("Coach"), a.player("Guest"), b.anonymous()
		added := coach.addMembers("Ann\nBo\nCy")
		ann, bo, cy := added.text("members.0.id"), added.text("members.1.id"), added.text("members.2.id")
		child.post("/api/v1/door", `{"code":""}`).fails(http.StatusNotFound, "door_not_found")
		coach.request(http.MethodPut, doorPath, `{"members":[]}`).fails(http.StatusBadRequest, "bad_request")

		coach.request(http.MethodPatch, "/api/v1/host/settings", `{"membersOnly":true}`).hasStatus(http.StatusOK)
		code := coach.openDoor(0, ann, cy, coach.id, guest.id)
		coach.request(http.MethodPut, "/api/v1/host/hosts/"+cy, "").hasStatus(http.StatusNoContent)
		child.post("/api/v1/door", `{"code":%q}`, strings.ToLower(code)).is(http.StatusOK, `{"names":[{"name":"Ann","taken":false}]}`)
		guest.post("/api/v1/door", `{"code":"AAAAAAAAA"}`).fails(http.StatusNotFound, "door_not_found")
		child.post(sessionsPath, `{"door":"AAAAAAAAA","member":%q}`, ann).fails(http.StatusNotFound, "door_not_found")
		for _, id := range []string{bo, cy, coach.id, guest.id, ""} {
			child.post(sessionsPath, `{"door":%q,"member":%q}`, code, id).fails(http.StatusNotFound, "member_not_found")
		}

		if again := coach.openDoor(0, bo); again != code {
			t.Errorf("changing the ticks changed the code from %s to %s", code, again)
		}
		child.post("/api/v1/door", `{"code":%q}`, code).is(http.StatusOK, `{"names":[{"name":"Bo"}]}`)
		in := b.signIn(`{"door":%q,"member":%q}`, code, bo)
		coach.request(http.MethodDelete, doorPath, "").hasStatus(http.StatusNoContent)
		in.get("/api/v1/me").is(http.StatusOK, `{"player":{"id":%q},"member":true}`, bo)
		coach.openDoor(0, bo)
		child.post("/api/v1/door", `{"code":%q}`, code).fails(http.StatusNotFound, "door_not_found")
	})
}

func TestANameAtTheDoorIsTakenOnceUntilItIsUndone(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		coach := a.host("Coach")
		added := coach.addMembers("Ann")
		id := added.text("members.0.id")
		byCard := a.signIn(`{"card":%q}`, added.text("members.0.card"))
		const aheadMinutes = 5*60 + 45
		code := coach.openDoor(aheadMinutes, id)

		var taps []func() testResponse
		for _, n := range []*testNode{a, b, a, b, a, b, a, b} {
			taps = append(taps, func() testResponse { return n.anonymous().post(sessionsPath, `{"door":%q,"member":%q}`, code, id) })
		}
		if got := statusesOf(taps...); got[http.StatusCreated] != 1 || got[http.StatusConflict] != len(taps)-1 {
			t.Fatalf("taps at once got %v", got)
		}
		coach.get(doorPath).is(http.StatusOK, `{"names":[{"name":"Ann","taken":true}]}`)
		coach.request(http.MethodDelete, doorPath+"/"+id, "").hasStatus(http.StatusNoContent)

		ann := b.signIn(`{"door":%q,"member":%q}`, code, id)
		ann.post("/api/v1/me/transfer", "").fails(http.StatusForbidden, "not_allowed")
		ann.post("/api/v1/host/claim", `{"code":%q}`, a.hostCode()).fails(http.StatusForbidden, "not_allowed")
		tokens, err := a.backend.Players.Live(t.Context(), players.TokenHash(ann.token))
		must(t, err)
		ends := tokens[players.TokenHash(ann.token)].Ends
		if local := ends.UTC().Add(aheadMinutes * time.Minute).Format(time.TimeOnly); local != "00:00:00" || time.Until(ends) > 24*time.Hour {
			t.Errorf("the sign-in ends at %v, which is %s for the host", ends, local)
		}

		coach.request(http.MethodPut, "/api/v1/host/hosts/"+id, "").hasStatus(http.StatusNoContent)
		ann.get(membersPath).fails(http.StatusForbidden, "not_host")
		coach.request(http.MethodDelete, doorPath+"/"+id, "").hasStatus(http.StatusNoContent)
		ann.get("/api/v1/me").fails(http.StatusUnauthorized, "unauthorized")
		byCard.get("/api/v1/me").hasStatus(http.StatusOK)
	})
}
