package main

import (
	"context"
	"fmt"
	"html"
	"net"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/cli/browser"
)

// failureWait is how long a browser gets to fetch the reason for a failed start.
const failureWait = 30 * time.Second

// onDesktop reports whether the person who started the program has a screen on this machine.
func onDesktop() bool {
	if os.Getenv("SSH_CONNECTION") != "" {
		return false
	}
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// openBrowser does not wait, since some systems return only when the browser is closed. The
// channel is closed if none could be started.
func openBrowser(url string) (failed <-chan struct{}) {
	done := make(chan struct{})
	go func() {
		if browser.OpenURL(url) != nil {
			close(done)
		}
	}()
	return done
}

const failurePage = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Chessroom could not start</title>
<body style="font: 1.2rem/1.5 system-ui; max-width: 36rem; margin: 3rem auto; padding: 0 1rem">
<h1>Chessroom could not start</h1>
<p style="padding: 1rem; background: #fdecea; overflow-wrap: anywhere">%s</p>
<p>The file “Read me”, beside the program, says what to try.</p>
`

// showFailure puts the reason for a failed start in the browser, as the window of a program that
// was double-clicked closes with it, if it had one. It is served, and not left in a file, because
// a sandboxed browser cannot read ours.
func showFailure(ctx context.Context, failure error) {
	listener, err := listen(ctx, "127.0.0.1:0")
	if err != nil {
		return
	}
	ctx, shown := context.WithTimeout(ctx, failureWait)
	defer shown()
	web := &http.Server{ReadHeaderTimeout: failureWait, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, failurePage, html.EscapeString(failure.Error()))
	})}
	web.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateIdle {
			shown()
		}
	}
	defer web.Close()
	go func() { _ = web.Serve(listener) }() // It ends with an error even when it is stopped.
	select {
	case <-ctx.Done():
	case <-openBrowser("http://" + listener.Addr().String() + "/"):
	}
}
