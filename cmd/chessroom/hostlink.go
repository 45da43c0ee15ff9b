package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server"
)

// A server leaves the address of its home page in the store for "admin host-link", which is given
// none of its flags. It is a ticket, so that no backup carries it to another machine.
const (
	homeKey  = "home"
	homeLife = 10 * 365 * 24 * time.Hour
	// defaultHome is that of a server with no flags.
	defaultHome = "http://localhost" + defaultAddr + "/"
)

func hostLink(home, code string) string { return home + "#host=" + code }

// hostsHome is the home page as whoever started the server is likeliest to reach it.
func hostsHome(o serveOptions, local, network string) string {
	switch {
	case o.config.PublicURL != "":
		return o.config.PublicURL
	case o.published != "":
		host, port, err := net.SplitHostPort(o.published)
		if err != nil {
			port = o.published
		}
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
		return "http://" + net.JoinHostPort(host, port) + o.config.BasePath + "/"
	case network != "" && !onDesktop():
		return network
	}
	return local
}

// printHostLink is "admin host-link".
func printHostLink(ctx context.Context, b *backend.Backend, out io.Writer) error {
	home, err := b.Store.PutTicket(ctx, homeKey, defaultHome, time.Millisecond) // It reads one that is there.
	if err != nil {
		return fmt.Errorf("reading the server's address: %w", err)
	}
	code, err := members.New(b.Store, b.Players, slog.Default()).NewHostCode(ctx)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, hostLink(home, code))
	return err
}

// firstHostCode returns a host code if the server that runs with config has no host, and else "".
// It also stores home, if that is given. A failure is only logged, as people can play without a host.
func firstHostCode(ctx context.Context, config server.Config, home string) string {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	b, err := backend.Open(ctx, backend.Config{DataDir: config.DataDir, RedisURL: config.RedisURL, Existing: true, Log: config.Log})
	var code string
	if err == nil {
		defer b.Close()
		if home != "" {
			err = storeHome(ctx, b.Store, home)
		}
	}
	if err == nil {
		code, err = codeUnlessHosted(ctx, members.New(b.Store, b.Players, config.Log))
	}
	if err != nil {
		config.Log.Warn(`could not offer a host link; "chessroom admin host-link" makes one`, "error", err)
	}
	return code
}

func storeHome(ctx context.Context, tickets store.Tickets, home string) error {
	if _, err := tickets.TakeTicket(ctx, homeKey); err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	_, err := tickets.PutTicket(ctx, homeKey, home, homeLife)
	return err
}

func codeUnlessHosted(ctx context.Context, roster *members.Roster) (string, error) {
	if hosted, err := roster.HasHost(ctx); hosted || err != nil {
		return "", err
	}
	return roster.NewHostCode(ctx)
}

// firstPage is what a start opens in the browser.
func firstPage(home, hostCode string) string {
	if hostCode == "" {
		return home
	}
	return hostLink(home, hostCode)
}
