package web

import "sync"

const (
	// frameOverhead is about what a queued frame costs beyond its bytes.
	frameOverhead = 64
	// maxPooledCost is in bytes. The rare outbox that held more is left to the collector.
	maxPooledCost = 16 << 10
)

// outbox is the frames that wait for one socket's next write. An idle socket has none.
type outbox struct {
	frames [][]byte
	copies []byte // holds those frames that are its own
	cost   int    // bytes
}

var outboxes = sync.Pool{New: func() any { return new(outbox) }}

func newOutbox() *outbox { return outboxes.Get().(*outbox) }

func (o *outbox) add(frame []byte) {
	o.frames = append(o.frames, frame)
	o.cost += len(frame) + frameOverhead
}

func (o *outbox) addCopy(frame []byte) {
	start := len(o.copies)
	o.copies = append(o.copies, frame...)
	o.add(o.copies[start:])
}

// recycle ends the use of o and its frames.
func (o *outbox) recycle() {
	if o.cost <= maxPooledCost {
		clear(o.frames)
		*o = outbox{frames: o.frames[:0], copies: o.copies[:0]}
		outboxes.Put(o)
	}
}
