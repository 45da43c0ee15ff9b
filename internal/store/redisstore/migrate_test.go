package redisstore

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

// asFormat1 makes a store look as the first release left it.
func asFormat1(server *redistest.Server) {
	server.MustDo("del", shared.key(format1LeasesKey))
	server.MustDo("set", shared.key(formatKey), 1)
	for p := range shared + 1 {
		server.MustDo("hset", p.key(format1LeasesKey), "old", "lease")
	}
}

func format1(t *testing.T) (*storetest.Fixture, *redistest.Server) {
	t.Parallel()
	server := redistest.Start(t, redistest.Config("appendonly no"))
	asFormat1(server)
	return storetest.NewTool(t, at(server.URL())), server
}

func TestAToolUpgradesNothing(t *testing.T) {
	f, _ := format1(t)
	f.CheckOlderFormat()
}

var errKilled = errors.New("killed")

// fuse lets so many commands through, and no more.
type fuse struct{ left int }

func (*fuse) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*fuse) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (f *fuse) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		passed := min(f.left, len(cmds))
		f.left -= passed
		var err error
		if passed > 0 {
			err = next(ctx, cmds[:passed])
		}
		if passed < len(cmds) {
			return errKilled
		}
		return err
	}
}

func TestAnUpgradeThatIsKilledAtAnyPointIsFinishedByTheNextStart(t *testing.T) {
	f, server := format1(t)
	f.Append("room")
	want, halfDone := f.Dump(), 0
	for commands, finished := 0, false; !finished; commands++ {
		asFormat1(server)
		killed := f.Open(false).(*Store)
		killed.serving = true
		killed.client.AddHook(&fuse{commands})
		finished = killed.checkData(f.Ctx, false) == nil
		if tool, err := Open(f.Ctx, server.URL(), Options{}); err == nil {
			f.OK(tool.Close())
		} else {
			f.Fails(err, errUpgrading)
			halfDone++
		}

		st, err := f.Open(true).(*Store).state(f.Ctx)
		f.OK(err)
		f.Equal(st == state{format: store.FormatVersion}, true)
		f.Equal(texts(server.MustDo("keys", "*:"+format1LeasesKey)), shared.keys(format1LeasesKey))
		f.Equal(f.Dump(), want)
	}
	f.Equal(halfDone > int(roomPartitions), true)
}

func TestNothingIsUpgradedWhileAnOlderNodeBeats(t *testing.T) {
	f, server := format1(t)
	beat := func() { server.MustDo("hset", shared.key(seenKey), "old", time.Now().UnixMilli()) }
	beat()
	opened := make(chan error)
	go func() {
		_, err := Open(f.Ctx, server.URL(), Options{Serving: true})
		opened <- err
	}()
	for {
		select {
		case <-time.After(store.NodeLease / 10):
			beat()
		case err := <-opened:
			f.Fails(err, errOlderNodes)
			f.CheckOlderFormat()
			return
		}
	}
}

func TestAnUpgradeWaitsOutACrashedNodeAndShutsItOut(t *testing.T) {
	f, server := format1(t)
	server.MustDo("hset", shared.key(seenKey), "old", time.Now().Add(time.Hour).UnixMilli()) // The clock has been put back.
	server.MustDo("config", "set", "maxmemory", 1)
	f.Store = f.Open(true)
	server.MustDo("config", "set", "maxmemory", 0)
	f.PutDoc("cup", "a")
	_, err := server.Do("hsetnx", shared.key(format1LeasesKey), "old", "lease") // as its heartbeat does
	f.Equal(redis.HasErrorPrefix(err, "WRONGTYPE"), true)
}

func TestANodeStopsBeatingOnceANewerOneHasUpgraded(t *testing.T) {
	f, server := newFixture(t)
	f.Beat("node")
	server.MustDo("incr", shared.key(formatKey))
	_, err := f.Store.Heartbeat(f.Ctx, "node", store.Lasting)
	f.Unavailable(err)
}
