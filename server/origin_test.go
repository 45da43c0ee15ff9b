package server

import (
	"net/http"
	"net/netip"
	"testing"
)

var loopbackProxy = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestAnotherSiteCannotActWithACookie(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	socket := roomPath(ann.create(`{}`).text("name")) + "/ws"
	browser := ann.byCookie().with("Host", "club.test:8080")

	for _, other := range []testClient{
		browser.with("Origin", "http://evil.test"),
		browser.with("Origin", "http://club.test:8081"),
		browser.with("Origin", "http://club.test"),
		browser.with("Origin", "http://a.club.test:8080"),
		browser.with("Origin", "null"),
		browser.with("Origin", "http://evil.test").with("X-Forwarded-Host", "evil.test"),
		browser.with("Origin", "http://evil.test").with("Authorization", "Basic YTpi"),
		browser.with("Sec-Fetch-Site", "same-site"),
		browser.with("Sec-Fetch-Site", "cross-site"),
	} {
		other.post("/api/v1/rooms", `{}`).fails(http.StatusForbidden, "cross_site")
		other.refusedSocket(socket).fails(http.StatusForbidden, "cross_site")
		// Nor may it replace or remove the cookie, which would cost the player their seats.
		other.post("/api/v1/sessions", `{"name":"Eve"}`).fails(http.StatusForbidden, "cross_site")
		other.request(http.MethodDelete, "/api/v1/me", "").fails(http.StatusForbidden, "cross_site")
		other.get("/room/a-link-in-an-email").hasStatus(http.StatusOK)
		if allowed := other.request(http.MethodOptions, "/api/v1/rooms", "").header.Get("Access-Control-Allow-Origin"); allowed != "" {
			t.Errorf("a preflight allowed %s", allowed)
		}
	}
	ann.get("/api/v1/me/games").is(http.StatusOK, `{"current":[{}]}`)

	for _, own := range []testClient{
		browser.with("Origin", "http://club.test:8080"),
		browser.with("Origin", "https://renamed-by-a-proxy.test").with("Sec-Fetch-Site", "same-origin"),
		ann.with("Origin", "http://a-program.test"),
	} {
		own.create(`{}`)
		own.open(socket).do(`{"type":"sit"}`)
	}
}

func TestBehindTLS(t *testing.T) {
	t.Parallel()
	forwarded := func(c testClient) testClient {
		return c.with("X-Forwarded-Proto", "https").with("X-Forwarded-Host", "club.test")
	}
	session := func(c testClient) testResponse { return c.post("/api/v1/sessions", `{"name":"Ann"}`) }

	trusted := forwarded(startNode(t, Config{TrustedProxies: loopbackProxy}).anonymous())
	if !session(trusted.with("Origin", "https://club.test")).cookie().Secure {
		t.Error("the cookie is not Secure behind a trusted proxy")
	}
	session(trusted.with("Origin", "http://club.test")).fails(http.StatusForbidden, "cross_site")

	if session(forwarded(startNode(t, Config{}).anonymous())).cookie().Secure {
		t.Error("an untrusted X-Forwarded-Proto counted")
	}

	public := startNode(t, Config{PublicURL: "https://Club.test:443"}).anonymous()
	session(public.with("Origin", "https://club.test")).hasStatus(http.StatusCreated)
	session(public.with("Origin", "https://club.te")).fails(http.StatusForbidden, "cross_site")
	if !session(public.with("Host", "club.test")).cookie().Secure || session(public).cookie().Secure {
		t.Error("the cookie must be Secure at the public URL, and only there")
	}
}

func TestOnlyThisMachineIsToldItsNetworkAddress(t *testing.T) {
	t.Parallel()
	const lan = "http://chess.lan:8080/"
	local := startNode(t, Config{LANURL: lan, Version: "v9"}).anonymous()
	local.get("/api/v1/config").is(http.StatusOK, `{"version":"v9","chat":true,"accessCode":false,"publicUrl":"",
		"lanUrl":%q,"graceMs":60000,"limits":{"playerName":32,"roomName":60,"chat":300}}`, lan)
	local.with("X-Forwarded-For", "192.0.2.1").get("/api/v1/config").is(http.StatusOK, `{"lanUrl":""}`)
}
