package client

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"nhooyr.io/websocket"
)

// maxFrame has room for the longest game.
const maxFrame = 1 << 20

// Socket is a WebSocket. Any goroutine may write to it or close it; one at a time may read.
type Socket struct {
	conn  *websocket.Conn
	frame bytes.Buffer
}

// Join opens a room's socket. ctx bounds only the handshake.
func (c *Client) Join(ctx context.Context, as Session, room string) (*Socket, error) {
	return c.dial(ctx, as, roomPath(room)+"/ws")
}

func (c *Client) dial(ctx context.Context, as Session, path string) (*Socket, error) {
	options := &websocket.DialOptions{HTTPClient: loopback, HTTPHeader: as.header()}
	conn, resp, err := websocket.Dial(ctx, c.base+path, options)
	if err != nil {
		if resp != nil && resp.StatusCode >= http.StatusBadRequest {
			return nil, refusal(resp)
		}
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	return &Socket{conn: conn}, nil
}

// Accept is the other end of Join, for a stand-in server. On failure it has answered the request.
func Accept(w http.ResponseWriter, r *http.Request) (*Socket, error) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return nil, err
	}
	return &Socket{conn: conn}, nil
}

// Read waits for a frame, which is valid until the next read. Pings are answered only meanwhile.
func (s *Socket) Read() ([]byte, error) {
	_, r, err := s.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	s.frame.Reset()
	_, err = s.frame.ReadFrom(r)
	return s.frame.Bytes(), err
}

// Next waits for a message.
func (s *Socket) Next() (m Message, err error) {
	frame, err := s.Read()
	if err == nil {
		err = json.Unmarshal(frame, &m)
	}
	return m, err
}

// Write sends a frame.
func (s *Socket) Write(frame []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, frame)
}

// Send sends a command, without waiting for its answer.
func (s *Socket) Send(c Command) error {
	frame, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return s.Write(frame)
}

// Close drops the connection without a handshake, which ends any read or write.
func (s *Socket) Close() { _ = s.conn.CloseNow() }

// CloseCode returns the code with which the server closed a socket, given the error of a read, or
// -1 if the connection was lost without one.
func CloseCode(err error) int { return int(websocket.CloseStatus(err)) }
