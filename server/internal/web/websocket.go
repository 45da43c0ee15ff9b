package web

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"nhooyr.io/websocket" // Its upkeep has moved to github.com/coder/websocket, with the same API.
)

// CloseCode tells a client why its socket was closed, and so whether to come back.
type CloseCode int

// The close codes. After one from 4000 up, a client should not come back.
const (
	CloseTooLarge    CloseCode = 1009
	CloseFailed      CloseCode = 1011
	CloseRestarting  CloseCode = 1012
	CloseTryLater    CloseCode = 1013
	CloseSignedOut   CloseCode = 4401
	CloseBarred      CloseCode = 4403
	CloseRoomGone    CloseCode = 4404
	CloseMembersOnly CloseCode = 4406
	CloseDamaged     CloseCode = 4409
)

var closeReasons = map[CloseCode]string{
	CloseTooLarge:    "the frame is too large",
	CloseFailed:      "the server failed; reconnect",
	CloseRestarting:  "the server is restarting; reconnect",
	CloseTryLater:    "the server is unavailable; reconnect",
	CloseSignedOut:   "this session has ended",
	CloseBarred:      "the host has blocked or erased this player",
	CloseRoomGone:    "the room is closed",
	CloseMembersOnly: "the club is for members only",
	CloseDamaged:     "the room's record is damaged",
}

// Each socket keeps these buffers for life, in place of the two of 4 KiB that came with its request.
const (
	readBufferSize  = 256 // a move's command
	writeBufferSize = 128 // a control frame, which is all that the library writes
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

// incoming is a message from a client, cut off one byte past maxFrame.
type incoming struct {
	buffer [maxFrame + 1]byte
	size   int
	isText bool
}

var incomingPool = sync.Pool{New: func() any { return new(incoming) }}

func (m *incoming) bytes() []byte { return m.buffer[:m.size] }

// recycle ends the use of m and its bytes.
func (m *incoming) recycle() { incomingPool.Put(m) }

// read returns the next message. It holds no buffer while it waits for one.
func (ws webSocket) read() (*incoming, error) {
	kind, r, err := ws.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	m := incomingPool.Get().(*incoming)
	m.size, m.isText = 0, kind == websocket.MessageText
	for err == nil && m.size < len(m.buffer) { // io.ReadFull would not tell a whole message from a cut one.
		var more int
		more, err = r.Read(m.buffer[m.size:])
		m.size += more
	}
	if err != nil && err != io.EOF { //nolint:errorlint // A wrapped EOF is the connection's, not the message's.
		return nil, err
	}
	return m, nil
}

// write sends text messages, all in one system call.
func (ws webSocket) write(messages [][]byte) error { return ws.raw.writeTexts(messages) }

// ping returns once the pong has been read, which needs a call of read to be under way.
func (ws webSocket) ping(timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return ws.conn.Ping(ctx)
}

// close says why, and waits for the peer's answer. The library would wait 5 s for a silent one, so
// callers set a timer to abort.
func (ws webSocket) close(code CloseCode) {
	_ = ws.conn.Close(websocket.StatusCode(code), closeReasons[code]) // It ends closed either way.
}

// abort cuts the connection, and never blocks.
func (ws webSocket) abort() { _ = ws.raw.Close() }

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
