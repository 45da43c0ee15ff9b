package web

import (
	"encoding/binary"
	"math"
	"net"
	"sync"
)

// The parts of a frame's header that a server sends: RFC 6455, section 5.2.
const (
	textFrameStart  = 0x81 // FIN, and opcode 1
	closeFrameStart = 0x88 // FIN, and opcode 8
	lengthIn2Bytes  = 126  // a shorter length stands for itself
	lengthIn8Bytes  = 127
)

// maxPooledBatch is in bytes. The rare larger buffer is left to the collector.
const maxPooledBatch = 64 << 10

var batches = sync.Pool{New: func() any { return new([]byte) }}

// batchingConn sends messages in batches, between the socket library's control frames. The library
// would spend a system call and two goroutine switches on each, which is the largest cost of a move.
type batchingConn struct {
	net.Conn

	mu        sync.Mutex // held for each write, so that frames never mix
	closeSent bool
}

// Write takes one whole control frame from the library.
func (c *batchingConn) Write(frame []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closeSent {
		// The library answers the peer's answer to our close. A browser would fail the socket
		// for that, and hide our close code from the page.
		return len(frame), nil
	}
	c.closeSent = len(frame) > 0 && frame[0] == closeFrameStart
	return c.Conn.Write(frame)
}

func (c *batchingConn) writeTexts(messages [][]byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closeSent {
		return net.ErrClosed
	}
	batch := batches.Get().(*[]byte)
	for _, message := range messages {
		*batch = appendTextFrame(*batch, message)
	}
	_, err := c.Conn.Write(*batch)
	if cap(*batch) <= maxPooledBatch {
		*batch = (*batch)[:0]
		batches.Put(batch)
	}
	return err
}

func appendTextFrame(b, text []byte) []byte {
	switch n := len(text); {
	case n < lengthIn2Bytes:
		b = append(b, textFrameStart, byte(n))
	case n <= math.MaxUint16:
		b = binary.BigEndian.AppendUint16(append(b, textFrameStart, lengthIn2Bytes), uint16(n))
	default:
		b = binary.BigEndian.AppendUint64(append(b, textFrameStart, lengthIn8Bytes), uint64(n))
	}
	return append(b, text...)
}
