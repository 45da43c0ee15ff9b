package load

import (
	"context"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/dev/launch"
)

const startLimit = time.Minute

// A Stage lends work some kind of target.
type Stage func(ctx context.Context, work func(Target) error) error

// Running is the stage of a server that someone else has started.
func Running(to Target) Stage {
	return func(_ context.Context, work func(Target) error) error { return work(to) }
}

// FreshRelay starts a program for each run, which must serve [Relay] and print its URL.
func FreshRelay(program string, args ...string) Stage {
	return func(ctx context.Context, work func(Target) error) error {
		return runFresh(ctx, launch.Command(program, args...), Target{Relay: true}, work)
	}
}

// FreshSQLite starts a server on an empty folder for each run.
func FreshSQLite(binary string, flags ...string) Stage {
	return inTempDir(func(ctx context.Context, dir string, work func(Target) error) error {
		return serve(ctx, binary, flags, []string{"--data", dir}, Target{Dir: dir}, work)
	})
}

// FreshRedis starts a server and an empty Redis for each run. Redis syncs every write to disk.
func FreshRedis(binary string, flags ...string) Stage {
	return inTempDir(func(ctx context.Context, dir string, work func(Target) error) error {
		process, addr, err := startRedis(ctx, dir)
		if err != nil {
			return err
		}
		defer process.Kill()
		rdb := redis.NewClient(&redis.Options{Addr: addr})
		defer rdb.Close()
		to := Target{Dir: dir, StoreCPU: func(ctx context.Context) (time.Duration, error) { return redisCPU(ctx, rdb) }}
		return serve(ctx, binary, flags, []string{"--redis-url", "redis://" + addr}, to, work)
	})
}

func serve(ctx context.Context, binary string, flags, store []string, to Target, work func(Target) error) error {
	to.HostCode = func() (string, error) { return launch.HostCode(binary, store...) }
	args := slices.Concat([]string{"serve", "--addr", "127.0.0.1:0", "--rate-limit=false"}, store, flags)
	return runFresh(ctx, launch.Command(binary, args...), to, work)
}

func inTempDir(run func(ctx context.Context, dir string, work func(Target) error) error) Stage {
	return func(ctx context.Context, work func(Target) error) error {
		dir, err := os.MkdirTemp("", "chessroom-load-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		return run(ctx, dir, work)
	}
}

func runFresh(ctx context.Context, cmd *exec.Cmd, to Target, work func(Target) error) error {
	starting, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	process, c, err := launch.Server(starting, cmd)
	if err != nil {
		return err
	}
	defer process.Kill()
	to.Client = c
	return work(to)
}

var redisReady = regexp.MustCompile("Ready to accept connections")

func startRedis(ctx context.Context, dir string) (_ *launch.Process, addr string, err error) {
	free, err := net.Listen("tcp", "127.0.0.1:0") // Redis cannot pick a port itself.
	if err != nil {
		return nil, "", err
	}
	free.Close()
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	process, _, err := launch.Start(ctx, launch.Command("redis-server",
		"--bind", "127.0.0.1", "--port", strconv.Itoa(free.Addr().(*net.TCPAddr).Port), "--dir", dir,
		"--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"), redisReady)
	return process, free.Addr().String(), err
}

func redisCPU(ctx context.Context, rdb *redis.Client) (total time.Duration, err error) {
	info, err := rdb.InfoMap(ctx, "cpu").Result()
	if err != nil {
		return 0, err
	}
	for _, field := range []string{"used_cpu_user", "used_cpu_sys", "used_cpu_user_children", "used_cpu_sys_children"} {
		used, err := time.ParseDuration(info["CPU"][field] + "s")
		if err != nil {
			return 0, err
		}
		total += used
	}
	return total, nil
}
