//go:build linux

package systemtest

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// cable is a TCP proxy to a test's own Redis, which can be cut, or made to swallow traffic.
type cable struct {
	listener net.Listener

	dropRequests, dropReplies atomic.Bool

	mu      sync.Mutex
	to      string
	whole   context.Context // ends when the cable is cut
	sever   context.CancelFunc
	running sync.WaitGroup
}

func newCable(t *testing.T, to string) *cable {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	c := &cable{listener: listener, to: to}
	c.whole, c.sever = context.WithCancel(context.Background())
	c.running.Go(c.accept)
	t.Cleanup(func() {
		listener.Close()
		c.cut()
		c.running.Wait()
	})
	return c
}

func (c *cable) url() string { return "redis://" + c.listener.Addr().String() }

// cut closes every connection, and each new one until mend.
func (c *cable) cut() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sever()
}

// mend lets new connections through. The old ones are closed, since they may have lost bytes.
func (c *cable) mend() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sever()
	c.whole, c.sever = context.WithCancel(context.Background())
	c.dropRequests.Store(false)
	c.dropReplies.Store(false)
}

// replug leads the cable to another server.
func (c *cable) replug(to string) {
	c.mu.Lock()
	c.to = to
	c.mu.Unlock()
	c.mend()
}

// silence is a pulled plug: connections stay open, and nothing passes.
func (c *cable) silence() {
	c.dropRequests.Store(true)
	c.dropReplies.Store(true)
}

func (c *cable) accept() {
	for {
		near, err := c.listener.Accept()
		if err != nil {
			return
		}
		c.mu.Lock()
		whole, to := c.whole, c.to
		c.mu.Unlock()
		c.running.Go(func() { c.carry(whole, near, to) })
	}
}

func (c *cable) carry(whole context.Context, near net.Conn, addr string) {
	defer near.Close()
	far, err := new(net.Dialer).DialContext(whole, "tcp", addr)
	if err != nil {
		return
	}
	defer far.Close()
	ctx, hangUp := context.WithCancel(whole)
	defer hangUp()
	pass := func(to, from net.Conn, drop *atomic.Bool) {
		_, _ = io.Copy(&sieve{to: to, whole: whole, drop: drop}, from) // However it ends, both sides are closed.
		hangUp()
	}
	c.running.Go(func() { pass(far, near, &c.dropRequests) })
	c.running.Go(func() { pass(near, far, &c.dropReplies) })
	<-ctx.Done()
}

// sieve passes nothing once it has dropped anything: TCP never delivers a stream with a hole.
type sieve struct {
	to      io.Writer
	whole   context.Context // A cut holds at once, though the connections close a moment later.
	drop    *atomic.Bool
	dropped bool
}

func (s *sieve) Write(b []byte) (int, error) {
	if err := s.whole.Err(); err != nil {
		return 0, err
	}
	if s.dropped = s.dropped || s.drop.Load(); s.dropped {
		return len(b), nil
	}
	return s.to.Write(b)
}
