package server

import "net/http"

func (n *testNode) hostCode() string {
	n.t.Helper()
	code, err := n.members.NewHostCode(n.t.Context())
	must(n.t, err)
	return code
}

// host starts a session for a new host.
func (n *testNode) host(name string) testClient {
	n.t.Helper()
	return n.signIn(`{"name":%q,"hostCode":%q}`, name, n.hostCode())
}

// signIn starts a session in any way, and returns a client that sends its token as a bearer.
func (n *testNode) signIn(bodyFormat string, args ...any) testClient {
	n.t.Helper()
	got := n.anonymous().post("/api/v1/sessions", bodyFormat, args...).is(http.StatusCreated, `{}`)
	c := n.anonymous().with("Authorization", "Bearer "+got.text("token"))
	c.id, c.token = got.text("player.id"), got.text("token")
	return c
}
