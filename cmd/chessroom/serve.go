package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cli/browser"

	"github.com/chessroom/chessroom/server"
)

const (
	defaultAddr = ":8080"
	// stopTimeout ends a stop that a dead store holds up. Every acknowledged move is stored already.
	stopTimeout = 4500 * time.Millisecond
	// gcPercent trades memory for half as many collections, each of which delays moves on a busy node.
	gcPercent = 200
)

type serveOptions struct {
	addr, pprofAddr string
	published       string // where a container's port is reached from outside it
	open            bool   // the browser
	config          server.Config
}

func runServe(ctx context.Context, args []string, stdio streams) error {
	options, err := parseServe(args, stdio)
	if err != nil {
		return err
	}
	err = serve(ctx, options, stdio)
	if err != nil && options.open {
		// A second double-click finds the first one's server, which is what the person wants.
		if home, notReady := probe(ctx, options.addr, options.config.BasePath); notReady == nil {
			_ = browser.OpenURL(firstPage(home, firstHostCode(ctx, options.config, ""))) // The error below says enough.
		} else {
			showFailure(ctx, err)
		}
	}
	return err
}

func serve(ctx context.Context, options serveOptions, stdio streams) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// The port comes first, so that a start that cannot serve leaves the store alone.
	listener, err := listen(ctx, options.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	if options.pprofAddr != "" {
		stop, err := serveProfiles(ctx, options.pprofAddr)
		if err != nil {
			return err
		}
		defer stop()
	}

	config := options.config
	local, lan := homeURLs(listener.Addr(), config.BasePath)
	config.LANURL = lan
	node, err := server.New(ctx, config)
	if err != nil {
		return err
	}
	home := hostsHome(options, local, lan)
	hostCode := firstHostCode(ctx, config, home)
	// One write, with the link last: a program may stop reading once it has the addresses.
	var greeting strings.Builder
	printAddresses(&greeting, local, config)
	if hostCode != "" {
		fmt.Fprintf(&greeting, "To run a club here, become its host with this link. It works once, for an hour:\n  %s\n", hostLink(home, hostCode))
	}
	fmt.Fprint(stdio.out, greeting.String())
	config.Log.Info("serving", "addr", listener.Addr().String(), "version", config.Version)

	if options.open {
		fmt.Fprintln(stdio.out, "Keep this window open while people play. Closing it stops the server, and loses no game.")
		openBrowser(firstPage(local, hostCode))
	}

	stopped := make(chan error, 1)
	go func() { stopped <- node.Serve(ctx, listener) }()
	select {
	case err = <-stopped:
		return err
	case <-ctx.Done():
	}
	select {
	case err = <-stopped:
	case <-time.After(stopTimeout):
		err = errors.New("the store did not close in time")
	}
	if err != nil {
		config.Log.Warn("stopped untidily", "error", err)
	} else {
		config.Log.Info("stopped")
	}
	return nil
}

func parseServe(args []string, stdio streams) (serveOptions, error) {
	var o serveOptions
	c := &o.config
	f := newFlags("serve [FLAGS]", stdio)
	addAddressFlags(f, &o.addr, &c.BasePath)
	where := addStoreFlags(f)
	f.StringVar(&c.PublicURL, "public-url", "", "the `URL` at which people reach the server, for invite links")
	f.StringVar(&o.published, "published", "", "in a container, the `[IP:]PORT` at which it is published, for host links")
	f.Func("trusted-proxies", "believe the forwarded headers of this `LIST` of addresses and CIDR ranges, split by commas",
		func(s string) (err error) { c.TrustedProxies, err = parseProxies(s); return err })
	f.DurationVar(&c.Grace, "grace", server.DefaultGrace, "the `TIME` that a player may be away before a timed game can be claimed")
	f.Func("keep-games", "delete ended games after this `TIME`, such as 365d (default 0, which keeps them for ever)",
		func(s string) (err error) { c.KeepGames, err = parseDays(s); return err })
	f.StringVar(&c.AccessCode, "access-code", "", "let in only those who know this `CODE`")
	f.StringVar(&c.Engine, "engine", "", "review and analyse with the UCI program at `PATH`, such as Stockfish")
	chat := f.Bool("chat", true, "let people chat in rooms")
	rateLimit := f.Bool("rate-limit", true, "limit rates and counts per address and player; false is for load tests")
	f.BoolVar(&o.open, "open", len(args) == 0 && onDesktop(), "open the browser, as a start with no arguments on a desktop does")
	var level slog.Level
	f.TextVar(&level, "log-level", slog.LevelInfo, "log from this `LEVEL` up: debug, info, warn or error")
	format := f.String("log-format", "text", "write the log in this `FORMAT`: text or json")
	f.StringVar(&o.pprofAddr, "pprof", "", "serve Go's profiles at `ADDR`, which must not be public")
	if _, err := f.parse(args, 0, 0); err != nil {
		return o, err
	}

	switch logOptions := (&slog.HandlerOptions{Level: level}); *format {
	case "text":
		c.Log = slog.New(slog.NewTextHandler(stdio.err, logOptions))
	case "json":
		c.Log = slog.New(slog.NewJSONHandler(stdio.err, logOptions))
	default:
		return o, usagef("--log-format is text or json, not %q", *format)
	}
	if c.Grace <= 0 {
		return o, usagef("--grace must be more than zero, not %v", c.Grace)
	}
	if _, _, err := splitAddr(o.addr); err != nil {
		return o, err
	}
	c.DataDir, c.RedisURL = where.dataDir, where.redisURL
	c.NoChat, c.NoRateLimits, c.Version = !*chat, !*rateLimit, version()
	normal, err := c.Normalize()
	if err != nil {
		return o, usageError(err.Error())
	}
	o.config = normal
	return o, nil
}

func addAddressFlags(f *flagSet, addr, basePath *string) {
	f.StringVar(addr, "addr", defaultAddr, "the server listens on `HOST:PORT`")
	f.StringVar(basePath, "base-path", "", "a `PREFIX` for every route, such as /chess")
}

func parseProxies(list string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for item := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		prefix, err := netip.ParsePrefix(item)
		if address, notAddress := netip.ParseAddr(item); notAddress == nil {
			prefix, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%q is neither an IP address nor a range like 10.0.0.0/8", item)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

// parseDays reads a number of days, such as "90d", or any of Go's durations.
func parseDays(s string) (time.Duration, error) {
	duration, err := time.ParseDuration(s)
	if days, ok := strings.CutSuffix(s, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16) // More days would come near to overflowing.
		duration = time.Duration(n) * 24 * time.Hour
	}
	if err != nil {
		return 0, errors.New("expected a time such as 365d or 12h")
	}
	return duration, nil
}

func printAddresses(w io.Writer, local string, config server.Config) {
	fmt.Fprintf(w, "Chessroom is running. Open it\n  on this computer:  %s\n", local)
	if config.LANURL != "" && config.LANURL != local {
		fmt.Fprintf(w, "  on your network:   %s\n", config.LANURL)
	}
	if config.PublicURL != "" {
		fmt.Fprintf(w, "  from anywhere:     %s\n", config.PublicURL)
	}
	// The length shows up a code that a shell or a .env file has changed on its way here.
	if length := utf8.RuneCountInString(config.AccessCode); length > 0 {
		fmt.Fprintf(w, "Visitors need the access code, which has %s.\n", counted(length, "character"))
	} else {
		fmt.Fprintln(w, "No access code is set.")
	}
	if config.RedisURL == "" {
		fmt.Fprintf(w, "Games are kept in %s\n", config.DataDir)
	}
}

func serveProfiles(ctx context.Context, addr string) (stop func(), err error) {
	listener, err := listen(ctx, addr)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	web := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = web.Serve(listener) }() // It ends with an error even when it is stopped.
	return func() { _ = web.Close() }, nil
}

func listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr, failure.Err)
	}
	return listener, err
}
