package server

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
)

// Browsers fail a socket that sends a second close frame, so this looks at the bytes themselves.
func TestNothingFollowsACloseFrame(t *testing.T) {
	engine := gin.New()
	engine.GET("/", func(c *gin.Context) {
		ws, err := upgrade(c)
		if err != nil {
			t.Error(err)
			return
		}
		ws.close(closeBarred)
	})
	server := httptest.NewServer(engine)
	defer server.Close()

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

	frame := make([]byte, 4+len(closeReasons[closeBarred]))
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
