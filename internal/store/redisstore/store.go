// Package redisstore is the store that several nodes share: a standalone Redis, one behind
// Sentinel, or a Cluster. Each write is one Lua script on keys of one partition, and commands from
// all callers share round trips.
package redisstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// Options adjusts Open.
type Options struct {
	// Serving marks a server, which upgrades an older store, warns of settings that can lose
	// games, and refuses a store that is half restored.
	Serving bool
	// Existing refuses a Redis with no store, with [store.ErrNoStore], and writes nothing to it.
	Existing bool
	Log      *slog.Logger // nil discards
}

// Store implements [store.Store]. It reconnects by itself, for as long as it is open.
type Store struct {
	client        redis.UniversalClient
	serving       bool
	log           *slog.Logger
	skip          damage.Handler
	channelPrefix string
	queue         chan *request
	subscriber    *subscriber
	leases        sync.Map // node → the names of its leases, as of its last good heartbeat

	life    context.Context // ends with Close
	end     context.CancelFunc
	workers sync.WaitGroup
}

var _ store.Store = (*Store)(nil)

// go-redis writes every failed dial to standard error, besides returning it.
var silenceClient = sync.OnceFunc(logging.Disable)

// Open connects to the Redis that url names:
//
//	redis://[USER:PASSWORD@]HOST[:PORT][/DB][?PARAMETERS]
//
// With master_name, the host is a Sentinel, to which sentinel_username and sentinel_password
// apply. A Cluster is recognised by itself. Each addr names one more Sentinel or Cluster node. The
// scheme rediss uses TLS, with the PEM files ca, cert and key if they are given.
func Open(ctx context.Context, url string, opts Options) (*Store, error) {
	silenceClient()
	options, err := parseURL(url)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, fmt.Errorf("cannot read a file that the Redis URL names: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadURL, err)
	}
	s := &Store{
		serving: opts.Serving,
		log:     opts.Log,
		queue:   make(chan *request, maxBatch),
		// Channels, unlike keys, are common to all of a server's databases.
		channelPrefix: "chessroom:" + strconv.Itoa(options.DB) + ":",
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	s.skip = damage.Skip(s.log)
	if err := s.open(ctx, options, opts.Existing); err != nil {
		return nil, fmt.Errorf("cannot use Redis at %s: %w", strings.Join(options.Addrs, ", "), oneLineError{err})
	}
	s.life, s.end = context.WithCancel(context.WithoutCancel(ctx))
	s.subscriber = newSubscriber(s.client)
	s.workers.Go(s.runQueue)
	s.workers.Go(func() { s.subscriber.run(s.life) })
	return s, nil
}

// oneLineError is an error without the line breaks that join the errors of several servers.
type oneLineError struct{ error }

func (e oneLineError) Error() string { return strings.ReplaceAll(e.error.Error(), "\n", "; ") }
func (e oneLineError) Unwrap() error { return e.error }

func (s *Store) open(ctx context.Context, options *redis.UniversalOptions, existing bool) (err error) {
	if s.client, err = connect(ctx, options); err != nil {
		return err
	}
	if err := s.checkData(ctx, existing); err != nil {
		_ = s.client.Close()
		return err
	}
	if s.serving {
		s.warnOfSettings(ctx)
	}
	return nil
}

func connect(ctx context.Context, options *redis.UniversalOptions) (redis.UniversalClient, error) {
	if options.MasterName != "" {
		return redis.NewFailoverClient(options.Failover()), nil
	}
	if len(options.Addrs) == 1 {
		client := redis.NewClient(options.Simple())
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		info := client.InfoMap(ctx, "cluster")
		// An account that may not ask is taken to be on a standalone server.
		if redis.IsPermissionError(info.Err()) || (info.Err() == nil && info.Item("Cluster", "cluster_enabled") != "1") {
			return client, nil
		}
		_ = client.Close()
		if info.Err() != nil {
			return nil, info.Err()
		}
	}
	if options.DB != 0 {
		return nil, errors.New("a Cluster has only database 0")
	}
	cluster := options.Cluster()
	cluster.ClusterStateReloadInterval = patience // A master that has gone silent redirects nobody.
	return redis.NewClusterClient(cluster), nil
}

// safeSettings are those under which Redis loses no acknowledged write.
var safeSettings = []struct{ name, want, risk string }{
	{"maxmemory-policy", "noeviction", "Redis may drop rooms and games when its memory is full"},
	{"appendonly", "yes", "a restart of Redis loses the moves since its last snapshot"},
	{"appendfsync", "always", "a crash of Redis can lose the last seconds of moves"},
}

func (s *Store) warnOfSettings(ctx context.Context) {
	check := func(ctx context.Context, server *redis.Client) error {
		for _, setting := range safeSettings {
			values, err := server.ConfigGet(ctx, setting.name).Result()
			if err != nil {
				return err
			}
			if have := values[setting.name]; have != setting.want {
				s.log.Warn(setting.risk, "setting", setting.name, "is", have, "want", setting.want)
			}
		}
		return nil
	}
	var err error
	switch client := s.client.(type) {
	case *redis.ClusterClient:
		err = client.ForEachMaster(ctx, check)
	case *redis.Client:
		err = check(ctx, client)
	}
	if err != nil {
		s.log.Warn("cannot check that Redis has maxmemory-policy noeviction, appendonly yes and appendfsync always", "error", err)
	}
}

// Ping implements [store.Store]. It asks every partition, and so every master that holds one.
func (s *Store) Ping(ctx context.Context) error {
	var cmds []*redis.Cmd
	for p := range shared + 1 {
		cmds = append(cmds, command("exists", p.key(seenKey)))
	}
	return s.doAll(ctx, cmds...)
}

// Close fails the calls in progress and closes the connections.
func (s *Store) Close() error {
	s.end()
	err := s.client.Close()
	s.workers.Wait()
	if errors.Is(err, redis.ErrClosed) {
		return nil
	}
	return err
}
