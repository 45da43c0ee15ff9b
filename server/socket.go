package server

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// closeTimeout is how long a peer has to take its last messages and answer the close.
const closeTimeout = time.Second

// frameOverhead is about what a queued frame costs beyond its bytes.
const frameOverhead = 64

// visit is what a socket is connected to: a room or the lobby.
type visit interface {
	Do(context.Context, rooms.Command) error
	Close()
}

// socket is one client's connection. Its only goroutine reads, so that pongs arrive while a
// command waits for the store. Workers run its commands and its writes when there are any, and a
// timer its pings.
type socket struct {
	server *Server
	caller caller
	visit  visit
	ws     webSocket
	pinger pinger

	inbox    chan queuedCommand
	queued   atomic.Int32 // commands in the inbox or being run; whoever raises it to 1 starts a worker
	commands sync.WaitGroup

	mu        sync.Mutex
	outbox    [][]byte
	unsent    int  // bytes in the outbox
	connected bool // ws is set
	writing   bool // a worker is emptying the outbox
	closing   closeCode
}

// openSocket starts the visit before it upgrades, so that a refusal is still an HTTP error. It
// returns as soon as the socket runs, which frees the request's goroutine and buffers.
func (s *Server) openSocket(c *gin.Context, watch func(context.Context, func(*rooms.Message)) (visit, error)) (err error) {
	if !strings.EqualFold(c.GetHeader("Upgrade"), "websocket") {
		return badRequest(words.New("socket.notUpgraded", "this address is a WebSocket; a proxy must pass on the Upgrade and Connection headers"))
	}
	k := &socket{server: s, caller: s.callerOf(c), inbox: make(chan queuedCommand, inboxSize)}
	if err := s.sockets.add(k); err != nil {
		return err
	}
	running := false
	defer func() {
		if !running {
			s.sockets.remove(k)
		}
	}()

	ctx, cancel := storeContext(c)
	defer cancel()
	// A block between the authentication and add found no socket to close.
	if err := s.expel(ctx, k.caller.player); err != nil {
		return err
	}
	if k.visit, err = watch(ctx, k.deliver); err != nil {
		return err
	}
	ws, err := upgrade(c)
	if err != nil {
		k.visit.Close()
		return badRequest(quoting(words.New("socket.badHandshake", ""), err))
	}
	running = true
	k.connect(ws)
	go k.run()
	return nil
}

// connect sends what has been queued so far.
func (k *socket) connect(ws webSocket) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.ws, k.connected = ws, true
	if k.closing != 0 {
		time.AfterFunc(closeTimeout, ws.abort)
	}
	k.wakeWriter()
}

func (k *socket) run() {
	defer k.server.sockets.remove(k)
	k.pinger.start(k.ws, k.server.workers)
	k.readCommands()
	k.pinger.stop()
	k.ws.free()

	// What the client sent before it went still counts, but a slow store must not keep the
	// opponent from hearing that it has gone.
	leave := sync.OnceFunc(k.visit.Close)
	defer time.AfterFunc(closeTimeout, leave).Stop()
	k.commands.Wait()
	leave()
}

func (k *socket) deliver(m *rooms.Message) {
	k.send(m.JSON())
	if m.Type == rooms.ClosedMessage {
		k.close(closeRoomGone)
	}
}

// send queues a frame without blocking, and is safe from any goroutine. A client that falls too
// far behind is dropped, so that it cannot stall a room; it catches up by reconnecting.
func (k *socket) send(frame []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closing != 0 {
		return
	}
	if k.unsent += len(frame) + frameOverhead; k.unsent > maxUnsent {
		k.outbox = nil
		k.beginClose(closeTryLater)
		return
	}
	k.outbox = append(k.outbox, frame)
	k.wakeWriter()
}

// close ends the socket after the frames that are queued. It does not block, and only its first
// call counts.
func (k *socket) close(code closeCode) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closing == 0 {
		k.beginClose(code)
	}
}

func (k *socket) isClosing() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.closing != 0
}

// beginClose needs mu.
func (k *socket) beginClose(code closeCode) {
	k.closing = code
	if k.connected {
		time.AfterFunc(closeTimeout, k.ws.abort)
	}
	k.wakeWriter()
}

// wakeWriter needs mu.
func (k *socket) wakeWriter() {
	if k.connected && !k.writing {
		k.writing = true
		k.server.workers.run(k.write)
	}
}

// write empties the outbox. After a close or a failure it leaves writing set, so none follows it.
func (k *socket) write() {
	for {
		k.mu.Lock()
		frames, closing := k.outbox, k.closing
		k.outbox, k.unsent = nil, 0
		k.writing = len(frames) > 0 || closing != 0
		k.mu.Unlock()

		if len(frames) == 0 {
			if closing != 0 {
				k.ws.close(closing)
			}
			return
		}
		if err := k.ws.write(frames); err != nil {
			k.ws.abort()
			return
		}
	}
}
