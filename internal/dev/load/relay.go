package load

import (
	"net/http"
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// Relay returns the baseline: a server that copies each frame, unread, to every socket of its
// room. It has no sessions, rules, storage, queues or acknowledgements.
func Relay() http.Handler {
	var rooms sync.Map // name → *relayRoom
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.Handler())
	mux.HandleFunc("GET /api/v1/rooms/{name}/ws", func(w http.ResponseWriter, r *http.Request) {
		room, _ := rooms.LoadOrStore(r.PathValue("name"), &relayRoom{})
		room.(*relayRoom).serve(w, r)
	})
	return mux
}

type relayRoom struct {
	mu      sync.Mutex
	sockets []*client.Socket
}

func (room *relayRoom) serve(w http.ResponseWriter, r *http.Request) {
	room.mu.Lock() // held over the handshake, so that a client that has joined misses nothing
	socket, err := client.Accept(w, r)
	if err != nil {
		room.mu.Unlock()
		return
	}
	room.sockets = append(room.sockets, socket)
	room.mu.Unlock()
	defer room.drop(socket)

	for {
		frame, err := socket.Read()
		if err != nil {
			return
		}
		room.broadcast(frame)
	}
}

func (room *relayRoom) broadcast(frame []byte) {
	room.mu.Lock()
	defer room.mu.Unlock()
	for _, socket := range room.sockets {
		_ = socket.Write(frame) // A broken socket is dropped by its own reader.
	}
}

func (room *relayRoom) drop(socket *client.Socket) {
	socket.Close()
	room.mu.Lock()
	defer room.mu.Unlock()
	room.sockets = slices.DeleteFunc(room.sockets, func(s *client.Socket) bool { return s == socket })
}
