package rooms

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"
)

// lobbyWatchers are those who follow the lobby through this node. The node reads the first page a
// few times a second for all of them, so the cost does not grow with the rate of change.
type lobbyWatchers struct {
	mu  sync.Mutex
	all map[*lobbyWatcher]struct{}
}

type lobbyWatcher struct {
	view    lobbyView
	deliver func(*Message)
	last    *Message // after WatchLobby has returned, only pushLobby touches it
}

// WatchLobby gives deliver the lobby's first page before it returns, and again whenever it changes,
// until stop is called. A player counts as online meanwhile. deliver must not block.
func (s *Service) WatchLobby(ctx context.Context, player string, deliver func(*Message)) (stop func(), err error) {
	return s.watchLobby(ctx, wholeLobby, player, deliver)
}

// WatchLiveLobby is [Service.WatchLobby] for the first page of [backstage.LiveLobby].
func (s backstage) WatchLiveLobby(ctx context.Context, player string, deliver func(*Message)) (stop func(), err error) {
	return s.watchLobby(ctx, liveLobby, player, deliver)
}

func (s *Service) watchLobby(ctx context.Context, view lobbyView, player string, deliver func(*Message)) (stop func(), err error) {
	s.census.arrive(player)
	lobby, err := s.lobbyPage(ctx, view, "", 0)
	if err != nil {
		s.census.depart(player)
		return nil, err
	}
	w := &lobbyWatcher{view: view, deliver: deliver, last: &Message{Type: LobbyMessage, Lobby: lobby}}
	deliver(w.last)

	s.lobby.mu.Lock()
	defer s.lobby.mu.Unlock()
	s.lobby.all[w] = struct{}{}
	return sync.OnceFunc(func() {
		s.census.depart(player)
		s.lobby.mu.Lock()
		defer s.lobby.mu.Unlock()
		delete(s.lobby.all, w)
	}), nil
}

func (s *Service) pushLobby(ctx context.Context) error {
	// Taken before the read, so that nobody is sent a page older than the one they began with.
	s.lobby.mu.Lock()
	watchers := slices.Collect(maps.Keys(s.lobby.all))
	s.lobby.mu.Unlock()
	pages := map[lobbyView]*Message{}
	for _, w := range watchers {
		if pages[w.view] == nil {
			lobby, err := s.lobbyPage(ctx, w.view, "", 0)
			if err != nil {
				return err
			}
			pages[w.view] = &Message{Type: LobbyMessage, Lobby: lobby}
		}
		msg := pages[w.view]
		if !bytes.Equal(w.last.JSON(), msg.JSON()) {
			w.deliver(msg)
		}
		w.last = msg
	}
	return nil
}
