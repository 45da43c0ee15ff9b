//go:build linux

package main

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// fakeBrowser stands in for the system's, and returns a function that waits for its next address.
func fakeBrowser(t *testing.T) (opened func() string) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "opened")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "xdg-open"), []byte("#!/bin/sh\nprintf %s \"$1\" >"+pipe+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	return func() string {
		url, err := os.ReadFile(pipe)
		if err != nil {
			t.Fatal(err)
		}
		return string(url)
	}
}

// start runs the program until the test ends, and returns a function that waits for its status.
func start(t *testing.T, args ...string) (exited func() int) {
	ctx, stop := context.WithCancel(t.Context())
	status, done := 0, make(chan struct{})
	go func() {
		defer close(done)
		status = run(ctx, args, streams{nil, io.Discard, io.Discard})
	}()
	t.Cleanup(func() { stop(); <-done })
	return func() int { <-done; return status }
}

func fetchPage(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestOnlyABareStartOnADesktopOpensTheBrowser(t *testing.T) {
	for _, c := range []struct {
		name, display, ssh, open string
		args                     []string
		want                     bool
	}{
		{name: "a double-click", display: ":0", want: true},
		{name: "no screen"},
		{name: "over SSH", display: "localhost:10", ssh: "192.0.2.1 1 192.0.2.2 22"},
		{name: "with a flag", display: ":0", args: []string{"--chat=false"}},
		{name: "turned off", display: ":0", open: "false"},
		{name: "asked for", args: []string{"--open"}, want: true},
	} {
		t.Setenv("DISPLAY", c.display)
		t.Setenv("WAYLAND_DISPLAY", "")
		t.Setenv("SSH_CONNECTION", c.ssh)
		t.Setenv("CHESSROOM_OPEN", c.open)
		if options, err := parseServe(c.args, streams{}); err != nil || options.open != c.want {
			t.Errorf("%s: open is %v (error: %v)", c.name, options.open, err)
		}
	}
}

func TestASecondStartOpensTheFirstOnesPage(t *testing.T) {
	opened, data := fakeBrowser(t), t.TempDir()
	start(t, "--open", "--addr", "127.0.0.1:0", "--data", data)
	first := opened()
	if page := fetchPage(t, first); !strings.Contains(page, "<title>Chessroom") {
		t.Fatalf("%s is not the page: %s", first, page)
	}

	addr := strings.Split(first, "/")[2]
	exited := start(t, "--open", "--addr", addr, "--data", data)
	if second, status := opened(), exited(); !strings.HasPrefix(second, "http://"+addr+"/#host=") || status != exitFailed {
		t.Errorf("the second start opened %s and exited %d", second, status)
	}
}

func TestAFailedStartIsShownInTheBrowser(t *testing.T) {
	opened, file := fakeBrowser(t), filepath.Join(t.TempDir(), "<b>")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	exited := start(t, "--open", "--addr", "127.0.0.1:0", "--data", filepath.Join(file, "data"))
	if page, status := fetchPage(t, opened()), exited(); !strings.Contains(page, "&lt;b&gt;") || status != exitFailed {
		t.Errorf("it exited %d, and showed %s", status, page)
	}
}

func TestWindowsKeepsANewClubLocallyAndAnOldOneWhereItIs(t *testing.T) {
	local, roaming := t.TempDir(), t.TempDir()
	t.Setenv("LocalAppData", local)
	t.Setenv("AppData", roaming)
	if got := defaultDataDir("windows"); got != filepath.Join(local, "chessroom") {
		t.Errorf("a new club is in %s", got)
	}
	old := filepath.Join(roaming, "chessroom")
	if err := os.Mkdir(old, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(old, sqlitestore.FileName), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := defaultDataDir("windows"); got != old {
		t.Errorf("an old club is in %s", got)
	}
}
