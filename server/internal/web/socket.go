package web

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

// Visit is what a socket is connected to, such as a room.
type Visit interface {
	Do(context.Context, rooms.Command) error
	Close()
}

// Socket is one client's connection. Its only goroutine reads, so that pongs arrive while a
// command waits for the store. Workers run its commands and its writes when there are any, and a
// timer its pings.
type Socket struct {
	connection
	front  *Front
	visit  Visit
	ws     webSocket
	pinger pinger

	inbox    chan queuedCommand
	queued   atomic.Int32 // commands in the inbox or being run; whoever raises it to 1 starts a worker
	commands sync.WaitGroup

	mu        sync.Mutex
	outbox    *outbox // nil while nothing waits
	writeTask func()  // write, bound once
	connected bool    // ws is set
	writing   bool    // a worker is emptying the outbox
	closing   CloseCode
}

// OpenSocket starts the visit before it upgrades, so that a refusal is still an HTTP error. It
// returns as soon as the socket runs, which frees the request's goroutine and buffers.
func (f *Front) OpenSocket(c *gin.Context, watch func(context.Context, *Socket) (Visit, error)) error {
	return f.openSocket(c, socketKind, watch)
}

func (f *Front) openSocket(c *gin.Context, of *kind, watch func(context.Context, *Socket) (Visit, error)) (err error) {
	if !strings.EqualFold(c.GetHeader("Upgrade"), "websocket") {
		return BadRequest(words.New("socket.notUpgraded", "this address is a WebSocket; a proxy must pass on the Upgrade and Connection headers"))
	}
	k := &Socket{front: f, inbox: make(chan queuedCommand, inboxSize)}
	k.kind, k.end, k.writeTask = of, k.Close, k.write
	if err := f.register(c, &k.connection); err != nil {
		return err
	}
	running := false
	defer func() {
		if !running {
			f.Connections.remove(&k.connection)
		}
	}()

	ctx, cancel := StoreContext(c)
	defer cancel()
	if k.visit, err = watch(ctx, k); err != nil {
		return err
	}
	ws, err := upgrade(c)
	if err != nil {
		k.visit.Close()
		return BadRequest(quoting(words.New("socket.badHandshake", ""), err))
	}
	running = true
	k.connect(ws)
	go k.run()
	return nil
}

// connect sends what has been queued so far.
func (k *Socket) connect(ws webSocket) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.ws, k.connected = ws, true
	if k.closing != 0 {
		time.AfterFunc(closeTimeout, ws.abort)
	}
	k.wakeWriter()
}

func (k *Socket) run() {
	defer k.front.Connections.remove(&k.connection)
	k.pinger.start(k.ws, k.front.workers)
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

// Send queues a frame without blocking, and is safe from any goroutine. A client that falls too
// far behind is dropped, so that it cannot stall a room; it catches up by reconnecting.
func (k *Socket) Send(frame []byte) { k.queue(frame, (*outbox).add) }

// SendCopy is Send for a small frame whose bytes the caller will use again.
func (k *Socket) SendCopy(frame []byte) { k.queue(frame, (*outbox).addCopy) }

func (k *Socket) queue(frame []byte, add func(*outbox, []byte)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closing != 0 {
		return
	}
	if k.outbox == nil {
		k.outbox = newOutbox()
	}
	if add(k.outbox, frame); k.outbox.cost > maxUnsent {
		k.outbox = nil
		k.beginClose(CloseTryLater)
		return
	}
	k.wakeWriter()
}

// Close ends the socket after the frames that are queued. It does not block, and only its first
// call counts.
func (k *Socket) Close(code CloseCode) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closing == 0 {
		k.beginClose(code)
	}
}

func (k *Socket) isClosing() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.closing != 0
}

// beginClose needs mu.
func (k *Socket) beginClose(code CloseCode) {
	k.closing = code
	if k.connected {
		time.AfterFunc(closeTimeout, k.ws.abort)
	}
	k.wakeWriter()
}

// wakeWriter needs mu.
func (k *Socket) wakeWriter() {
	if k.connected && !k.writing {
		k.writing = true
		k.front.workers.run(k.writeTask)
	}
}

// write empties the outbox. After a close or a failure it leaves writing set, so none follows it.
func (k *Socket) write() {
	for {
		k.mu.Lock()
		waiting, closing := k.outbox, k.closing
		k.outbox, k.writing = nil, waiting != nil || closing != 0
		k.mu.Unlock()

		if waiting == nil {
			if closing != 0 {
				k.ws.close(closing)
			}
			return
		}
		if err := k.ws.write(waiting.frames); err != nil {
			k.ws.abort()
			return
		}
		waiting.recycle()
	}
}
