package server

import (
	"maps"
	"slices"
	"sync"

	"github.com/chessroom/chessroom/internal/words"
)

// sockets is the set of a node's open sockets. It is safe for concurrent use.
type sockets struct {
	unlimited bool
	allClosed chan struct{} // closed when the last socket has ended after closeAll

	mu        sync.Mutex
	byPlayer  map[string]map[*socket]struct{} // "" has those without a session
	byAddress map[string]int
	count     int
	draining  bool
}

func newSockets(unlimited bool) *sockets {
	return &sockets{
		unlimited: unlimited,
		allClosed: make(chan struct{}),
		byPlayer:  map[string]map[*socket]struct{}{},
		byAddress: map[string]int{},
	}
}

func (s *sockets) add(k *socket) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	player, address := k.caller.player, k.caller.address
	switch {
	case s.draining:
		return errDraining
	case s.unlimited:
	case player != "" && len(s.byPlayer[player]) >= socketsPerPlayer:
		return rateLimited(words.New("limit.playerConnections", "you have %d connections open; close a tab", words.Arg("max", socketsPerPlayer)))
	case s.byAddress[address] >= socketsPerAddress:
		return rateLimited(words.New("limit.addressConnections", "your network has %d connections open", words.Arg("max", socketsPerAddress)))
	}
	if s.byPlayer[player] == nil {
		s.byPlayer[player] = map[*socket]struct{}{}
	}
	s.byPlayer[player][k] = struct{}{}
	s.byAddress[address]++
	s.count++
	return nil
}

func (s *sockets) remove(k *socket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	player, address := k.caller.player, k.caller.address
	if delete(s.byPlayer[player], k); len(s.byPlayer[player]) == 0 {
		delete(s.byPlayer, player)
	}
	if s.byAddress[address]--; s.byAddress[address] == 0 {
		delete(s.byAddress, address)
	}
	if s.count--; s.count == 0 && s.draining {
		close(s.allClosed)
	}
}

func (s *sockets) size() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.count
}

// players returns everyone with a socket open, with "" for those who have no session.
func (s *sockets) players() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.byPlayer))
}

func (s *sockets) has(player string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byPlayer[player] != nil
}

func (s *sockets) closePlayer(player string, code closeCode) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k := range s.byPlayer[player] {
		k.close(code)
	}
}

// closeAll tells every client to reconnect, and refuses new sockets for good.
func (s *sockets) closeAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return
	}
	if s.draining = true; s.count == 0 {
		close(s.allClosed)
	}
	for _, open := range s.byPlayer {
		for k := range open {
			k.close(closeRestarting)
		}
	}
}
