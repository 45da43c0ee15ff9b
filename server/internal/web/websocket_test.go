package web

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"nhooyr.io/websocket"
)

// serveSocket returns a server that calls use with each socket.
func serveSocket(t *testing.T, use func(webSocket)) *httptest.Server {
	engine := gin.New()
	engine.GET("/", func(c *gin.Context) {
		ws, err := upgrade(c)
		if err != nil {
			t.Error(err)
			return
		}
		use(ws)
	})
	server := httptest.NewServer(engine)
	t.Cleanup(server.Close)
	return server
}

func TestABatchArrivesWholeAtEachLengthOfHeader(t *testing.T) {
	var batch [][]byte
	for i, size := range []int{0, 1, 125, 126, 127, 65535, 65536, 200_000, 2} {
		batch = append(batch, bytes.Repeat([]byte{'a' + byte(i)}, size))
	}
	server := serveSocket(t, func(ws webSocket) {
		if err := ws.write(batch); err != nil {
			t.Error(err)
		}
		ws.close(CloseRestarting)
	})

	conn, _, err := websocket.Dial(t.Context(), server.URL, nil)
	must(t, err)
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	for _, want := range batch {
		kind, got, err := conn.Read(t.Context())
		must(t, err)
		if kind != websocket.MessageText || !bytes.Equal(got, want) {
			t.Fatalf("got a %v of %d bytes, want the text of %d", kind, len(got), len(want))
		}
	}
}

// Browsers fail a socket that sends a second close frame, so this looks at the bytes themselves.
func TestNothingFollowsACloseFrame(t *testing.T) {
	server := serveSocket(t, func(ws webSocket) {
		ws.close(CloseBarred)
		if err := ws.write([][]byte{[]byte("late")}); err == nil {
			t.Error("a message was taken after the close")
		}
	})

	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	must(t, err)
	defer func() { _ = conn.Close() }()
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = io.WriteString(conn, "GET / HTTP/1.1\r\nHost: chess.test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
	must(t, err)
	reader := bufio.NewReader(conn)
	response, err := http.ReadResponse(reader, nil)
	must(t, err)
	must(t, response.Body.Close())

	frame := make([]byte, 4+len(closeReasons[CloseBarred]))
	_, err = io.ReadFull(reader, frame)
	must(t, err)
	if frame[0] != closeFrameStart {
		t.Fatalf("got %q, want a close frame", frame)
	}
	// The answer repeats the code, under a mask of zeros.
	_, err = conn.Write([]byte{closeFrameStart, 0x82, 0, 0, 0, 0, frame[2], frame[3]})
	must(t, err)

	rest, err := io.ReadAll(reader)
	must(t, err)
	if len(rest) > 0 {
		t.Errorf("%q followed the close frame", rest)
	}
}
