package sqlitestore

import (
	"errors"
	"syscall"
	"testing"

	"github.com/chessroom/chessroom/internal/store"
)

// A limit on the size of files stands in for the full disk. It binds the whole process, so this
// test must not run in parallel.
func TestAFullDiskRefusesWritesAndCorruptsNothing(t *testing.T) {
	f, s, _ := newFixture(t)
	var unlimited syscall.Rlimit
	f.OK(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &unlimited))
	freeSpace := func() { f.OK(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &unlimited)) }
	defer freeSpace()
	f.OK(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: unlimited.Max}))

	var stored []store.Entry
	var err error
	for change := f.Next("room"); len(stored) < 1000; change.Entry.Seq++ {
		if err = s.Append(f.Ctx, change); err != nil {
			break
		}
		stored, change.After = append(stored, change.Entry), change.Entry.Head
	}
	f.Unavailable(err)
	f.Eventually(func() error {
		if _, err := s.Heartbeat(f.Ctx, "node", store.Lasting); err == nil {
			return errors.New("heartbeats still succeed")
		}
		return nil
	})
	f.Equal(f.Read("room"), stored)

	freeSpace()
	f.Append("another room")
	f.OK(s.Close())
	f.Store = f.Open(true)
	f.Equal(f.Read("room"), stored)
	var verdict string
	f.OK(f.Store.(*Store).reads.session(f.Ctx).get("PRAGMA integrity_check", nil, &verdict))
	f.Equal(verdict, "ok")
}
