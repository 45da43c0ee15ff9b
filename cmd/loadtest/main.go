// Command loadtest plays legal games over real sockets against a server on loopback, beside a bare
// WebSocket relay, and prints the figures of docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/load"
)

var (
	url         = flag.String("url", "", "measure the running server at this loopback `URL`; it needs --rate-limit=false, and keeps the games")
	binary      = flag.String("binary", "", "or start this chessroom `program` on an empty store for each run")
	baseline    = flag.String("baseline", "", "with -binary: another `program`, such as the last release, to take turns with it")
	stores      = flag.String("stores", "sqlite,redis", "with -binary: the stores to measure")
	serverFlags = flag.String("flags", "", "with -binary: more flags for the server")
	measures    = flag.String("measures", "throughput,crowd,computers", "the measures to take; there are also bots, reviews, and tournament, which needs -binary")
	rooms       = flag.Int("rooms", 5000, "rooms in the crowd; throughput uses a fifth as many, computers a fiftieth, bots a hundredth, and tournament a twenty-fifth as many players")
	seconds     = flag.Int("seconds", 40, "length of each paced run; those of tournament and bots take a fifth of it")
	rounds      = flag.Int("rounds", 3, "rounds of the throughput and bots measures")
	computers   = flag.Int("computers", 100, "games against level 8")
	relay       = flag.Bool("relay", false, "be the relay (the tool starts itself so)")
)

var measureByName = map[string]func(load.Bench, context.Context) error{
	"throughput": load.Bench.Throughput,
	"crowd":      load.Bench.Crowd,
	"computers":  load.Bench.BesideComputers,
	"reviews":    load.Bench.Reviews,
	"bots":       load.Bench.Bots,
	"tournament": load.Bench.Tournament,
}

func main() {
	flag.Parse()
	if *relay {
		exitOn(serveRelay(), 1)
		return
	}
	bench, err := newBench()
	exitOn(err, 2)
	exitOn(measure(bench), 1)
}

func exitOn(err error, status int) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(status)
	}
}

func serveRelay() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	return http.Serve(listener, load.Relay())
}

func newBench() (load.Bench, error) {
	bench := load.Bench{Out: os.Stdout, Rooms: *rooms, Seconds: *seconds, Rounds: *rounds, Computers: *computers, Class: load.UsualClass}
	if min(*rooms, *seconds, *rounds, *computers) < 1 {
		return bench, errors.New("-rooms, -seconds, -rounds and -computers must be positive")
	}
	for name := range strings.SplitSeq(*measures, ",") {
		if measureByName[name] == nil {
			return bench, fmt.Errorf("unknown measure %q", name)
		}
	}
	self, err := os.Executable()
	if err != nil {
		return bench, err
	}
	bench.Relay = load.FreshRelay(self, "-relay")
	bench.Servers, err = servers()
	return bench, err
}

func servers() (list []load.Server, err error) {
	if (*url == "") == (*binary == "") {
		return nil, errors.New("name a server with either -url or -binary")
	}
	if *url != "" {
		c, err := client.New(*url)
		return []load.Server{{Name: "server", Stage: load.Running(load.Target{Client: c})}}, err
	}
	fresh := map[string]func(string, ...string) load.Stage{"sqlite": load.FreshSQLite, "redis": load.FreshRedis}
	for name := range strings.SplitSeq(*stores, ",") {
		if fresh[name] == nil {
			return nil, fmt.Errorf("unknown store %q", name)
		}
		list = append(list, load.Server{Name: name, Stage: fresh[name](*binary, strings.Fields(*serverFlags)...)})
		if *baseline != "" {
			list = append(list, load.Server{Name: name + " baseline", Stage: fresh[name](*baseline, strings.Fields(*serverFlags)...)})
		}
	}
	return list, nil
}

func measure(bench load.Bench) error {
	// A collection in this process would be counted as the server's latency.
	debug.SetGCPercent(1000)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for name := range strings.SplitSeq(*measures, ",") {
		fmt.Printf("\n# %s\n", name)
		if err := measureByName[name](bench, ctx); err != nil {
			return err
		}
	}
	return nil
}
