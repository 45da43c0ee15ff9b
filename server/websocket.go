package server

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"nhooyr.io/websocket" // Its upkeep has moved to github.com/coder/websocket, with the same API.
)

// closeCode tells a client why its socket was closed, and so whether to come back.
type closeCode int

const (
	closeTooLarge   closeCode = 1009
	closeFailed     closeCode = 1011
	closeRestarting closeCode = 1012
	closeTryLater   closeCode = 1013
	closeBarred     closeCode = 4403
	closeRoomGone   closeCode = 4404
)

var closeReasons = map[closeCode]string{
	closeTooLarge:   "the frame is too large",
	closeFailed:     "the server failed; reconnect",
	closeRestarting: "the server is restarting; reconnect",
	closeTryLater:   "the server is unavailable; reconnect",
	closeBarred:     "the host has blocked or erased this player",
	closeRoomGone:   "the room is closed",
}

// Each socket keeps these buffers for life, in place of the two of 4 KiB that came with its request.
const (
	readBufferSize  = 256 // a move's command
	writeBufferSize = 128 // a control frame; messages are gathered by batchingConn
)

// webSocket is all that the server asks of the socket library. One goroutine may read and one may
// write at a time; the other methods are safe from any. Nothing has a deadline of its own: abort
// ends whatever is blocked.
type webSocket struct {
	conn *websocket.Conn
	raw  *batchingConn
}

// upgrade leaves the origin, and the answer to a failure, to its caller.
func upgrade(c *gin.Context) (webSocket, error) {
	w := &hijacker{ResponseWriter: c.Writer}
	conn, err := websocket.Accept(w, c.Request, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return webSocket{}, err
	}
	conn.SetReadLimit(-1) // read has the limit, so that the close can be seen through.
	return webSocket{conn, w.conn}, nil
}

type frameBuffer [maxFrame + 1]byte

var frameBuffers = sync.Pool{New: func() any { return new(frameBuffer) }}

// read returns the next message, cut off one byte past maxFrame.
func (ws webSocket) read() (data []byte, isText bool, err error) {
	kind, r, err := ws.conn.Reader(context.Background())
	if err != nil {
		return nil, false, err
	}
	scratch := frameBuffers.Get().(*frameBuffer)
	defer frameBuffers.Put(scratch)
	n := 0
	for err == nil && n < len(scratch) { // io.ReadFull would not tell a whole message from a cut one.
		var more int
		more, err = r.Read(scratch[n:])
		n += more
	}
	if err != nil && err != io.EOF { //nolint:errorlint // A wrapped EOF is the connection's, not the message's.
		return nil, false, err
	}
	return bytes.Clone(scratch[:n]), kind == websocket.MessageText, nil
}

// write sends text messages, all in one system call.
func (ws webSocket) write(frames [][]byte) error {
	ws.raw.hold()
	for _, frame := range frames {
		if err := ws.conn.Write(context.Background(), websocket.MessageText, frame); err != nil {
			return err
		}
	}
	return ws.raw.release()
}

// ping returns once the pong has been read, which needs a call of read to be under way.
func (ws webSocket) ping(timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return ws.conn.Ping(ctx)
}

// close says why, and waits for the peer's answer. The library would wait 5 s for a silent one, so
// callers set a timer to abort.
func (ws webSocket) close(code closeCode) {
	_ = ws.conn.Close(websocket.StatusCode(code), closeReasons[code]) // It ends closed either way.
}

// abort cuts the connection, and never blocks.
func (ws webSocket) abort() { _ = ws.raw.Conn.Close() }

// free cuts the connection and stops the library's goroutine.
func (ws webSocket) free() {
	ws.abort()
	_ = ws.conn.CloseNow() // It fails only if it was closed already.
}

// hijacker hands the library a batchingConn with small buffers.
type hijacker struct {
	gin.ResponseWriter
	conn *batchingConn
}

// Write drops the library's plain-text refusal.
func (h *hijacker) Write(p []byte) (int, error) { return len(p), nil }

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, old, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn = &batchingConn{Conn: conn}
	reader := old.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(h.conn, readBufferSize)
	}
	return h.conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.conn, writeBufferSize)), nil
}

// closeFrameStart is the first byte of a close frame: FIN, and opcode 8.
const closeFrameStart = 0x88

// maxPooledBatch is in bytes. The rare larger buffer is left to the collector.
const maxPooledBatch = 64 << 10

var batches = sync.Pool{New: func() any { return new([]byte) }}

// batchingConn gathers what is written between hold and release. The library flushes after every
// message, and system calls are the largest cost of a move: this lets a move and its ok share one.
type batchingConn struct {
	net.Conn

	mu        sync.Mutex
	batch     *[]byte // nil unless held
	closeSent bool
}

func (c *batchingConn) hold() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.batch = batches.Get().(*[]byte)
}

func (c *batchingConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closeSent:
		// The library answers the peer's answer to our close. A browser would fail the socket
		// for that, and hide our close code from the page.
	case c.batch != nil:
		*c.batch = append(*c.batch, p...)
	default: // Outside a batch, each write is one whole control frame.
		c.closeSent = len(p) > 0 && p[0] == closeFrameStart
		return c.Conn.Write(p)
	}
	return len(p), nil
}

func (c *batchingConn) release() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	batch := c.batch
	c.batch = nil
	_, err := c.Conn.Write(*batch)
	if cap(*batch) <= maxPooledBatch {
		*batch = (*batch)[:0]
		batches.Put(batch)
	}
	return err
}

// Close is called by the library, whose answer to the peer's close frame may be in the batch.
func (c *batchingConn) Close() error {
	if c.mu.TryLock() {
		defer c.mu.Unlock()
		if c.batch != nil && c.SetWriteDeadline(time.Now().Add(closeTimeout)) == nil {
			_, _ = c.Conn.Write(*c.batch) // The connection ends either way.
		}
	}
	return c.Conn.Close()
}
