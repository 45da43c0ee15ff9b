package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/server"
)

// invoke runs the program to its end.
func invoke(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(t.Context(), args, streams{strings.NewReader(""), &out, &errs})
	return status, out.String(), errs.String()
}

func expectOneLine(t *testing.T, wantStatus int, cause string, args ...string) {
	t.Helper()
	status, stdout, stderr := invoke(t, args...)
	if status != wantStatus || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, cause) {
		t.Errorf("%q exited %d with %q and %q; want %d and one line about %s", args, status, stdout, stderr, wantStatus, cause)
	}
}

func TestAWrongCallExitsWith2(t *testing.T) {
	t.Setenv("CHESSROOM_DATA", t.TempDir())
	t.Setenv("CHESSROOM_ADDR", "127.0.0.1:0")
	for cause, args := range map[string][]string{
		"dance":      {"dance"},
		"colour":     {"--colour"},
		"extra":      {"serve", "extra"},
		"soon":       {"--grace", "soon"},
		"--grace":    {"--grace=0s"},
		"8080":       {"--addr", "8080"},
		"base path":  {"--base-path", "/a b"},
		"public URL": {"--public-url", "club.test"},
		"IP address": {"--trusted-proxies", "10.0.0.0/8,proxy"},
		"365d":       {"--keep-games", "1y"},
		"negative":   {"--keep-games", "-1h"},
		"loud":       {"--log-level", "loud"},
		"xml":        {"--log-format", "xml"},
		"redis://":   {"--redis-url", "127.0.0.1:1"},
		"parameter":  {"backup", "-", "--redis-url", "redis://127.0.0.1:1?db=1"},
	} {
		expectOneLine(t, exitUsage, cause, args...)
	}
	t.Setenv("CHESSROOM_CHAT", "maybe")
	expectOneLine(t, exitUsage, "CHESSROOM_CHAT")
}

func TestAFailedStartSaysWhyInOneLine(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	go func() { // It hangs up on everyone, so it also stands for a Redis that does not answer.
		for conn, err := busy.Accept(); err == nil; conn, err = busy.Accept() {
			conn.Close()
		}
	}()
	addr, file := busy.Addr().String(), filepath.Join(t.TempDir(), "a-file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}

	expectOneLine(t, exitFailed, "cannot listen on "+addr, "--addr", addr, "--data", t.TempDir())
	expectOneLine(t, exitFailed, "a-file", "--addr", "127.0.0.1:0", "--data", filepath.Join(file, "data"))
	expectOneLine(t, exitFailed, addr, "--addr", "127.0.0.1:0", "--redis-url", "redis://:hunter2@"+addr)
	expectOneLine(t, exitFailed, "missing.pem", "--addr", "127.0.0.1:0", "--redis-url", "rediss://"+addr+"?ca=missing.pem")
	expectOneLine(t, exitFailed, "does not answer", "healthcheck", "--addr", addr)
}

func TestAFlagWinsOverItsVariable(t *testing.T) {
	for name, value := range map[string]string{
		"GRACE": "nonsense", "CHAT": "false", "RATE_LIMIT": "", "KEEP_GAMES": "30d", "ACCESS_CODE": "rook",
		"TRUSTED_PROXIES": "10.0.0.0/8, ::1",
	} {
		t.Setenv("CHESSROOM_"+name, value)
	}
	options, err := parseServe([]string{"--grace", "5s", "--access-code="}, streams{})
	c := options.config
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("::1/128")}
	if err != nil || options.addr != ":8080" || c.Grace != 5*time.Second || !c.NoChat || c.NoRateLimits ||
		c.KeepGames != 720*time.Hour || c.AccessCode != "" || !reflect.DeepEqual(c.TrustedProxies, proxies) {
		t.Errorf("got %+v, %v", options, err)
	}
}

func TestHelpAndVersion(t *testing.T) {
	for want, args := range map[string][]string{
		"healthcheck": {"--help"}, "CHESSROOM_REDIS_URL": {"help", "serve"}, "chessroom v": {"version"},
	} {
		if status, stdout, _ := invoke(t, args...); status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("%q exited %d with %q", args, status, stdout)
		}
	}
}

func TestServePrintsItsAddressAndStopsWhenAsked(t *testing.T) {
	data := t.TempDir()
	t.Setenv("CHESSROOM_BASE_PATH", "club")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- run(ctx, []string{"--addr", "127.0.0.1:0", "--data", data}, streams{nil, stdout, io.Discard})
		stdout.Close()
	}()
	var home []string
	for lines := bufio.NewScanner(printed); lines.Scan() && !strings.Contains(lines.Text(), data); {
		if found := regexp.MustCompile(`http://(\S+)/club/`).FindStringSubmatch(lines.Text()); found != nil {
			home = found
		}
	}
	if home == nil {
		t.Fatal("no address was printed")
	}

	response, err := http.Get(home[0])
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Errorf("the home page: %s", response.Status)
	}
	if status, _, stderr := invoke(t, "healthcheck", "--addr", home[1]); status != 0 {
		t.Errorf("healthcheck exited %d: %s", status, stderr)
	}
	expectOneLine(t, exitFailed, "404", "healthcheck", "--addr", home[1], "--base-path", "/elsewhere")
	expectOneLine(t, exitFailed, data, "--addr", "127.0.0.1:0", "--data", data)

	stop()
	if status := <-exited; status != 0 {
		t.Errorf("serve exited %d", status)
	}
}

func TestTheStartSaysWhetherACodeIsNeededButNotWhatItIs(t *testing.T) {
	for code, want := range map[string]string{"": "No access code", "pa$$wört": "access code, which has 8 characters"} {
		var printed strings.Builder
		printAddresses(&printed, "http://localhost:8080/", server.Config{AccessCode: code})
		if got := printed.String(); !strings.Contains(got, want) || strings.Contains(got, "wört") {
			t.Errorf("with the code %q: %s", code, got)
		}
	}
}

func TestAContainerOrALoopbackServerOffersNoNetworkAddress(t *testing.T) {
	if local, lan := homeURLs(&net.TCPAddr{IP: net.IPv6loopback, Port: 81}, ""); local != "http://[::1]:81/" || lan != "" {
		t.Errorf("on loopback: %q and %q", local, lan)
	}
	t.Setenv("container", "podman")
	if local, lan := homeURLs(&net.TCPAddr{IP: net.IPv6zero, Port: 81}, "/club"); local != "http://localhost:81/club/" || lan != "" {
		t.Errorf("in a container: %q and %q", local, lan)
	}
}
