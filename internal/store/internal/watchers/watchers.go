// Package watchers hands a store's notices to those in this process who asked for them.
package watchers

import (
	"slices"
	"sync"

	"github.com/chessroom/chessroom/internal/store"
)

type watcher struct{ hear func(store.Notice) }

// Set holds watchers by topic. The zero Set is empty, and all methods are safe for concurrent use.
type Set struct {
	mu     sync.RWMutex
	topics map[string][]*watcher // a slice is replaced, never changed, so Tell needs no lock to range
}

// Add makes hear hear a topic until stop is called. stop may be called more than once.
func (s *Set) Add(topic string, hear func(store.Notice)) (stop func()) {
	added := &watcher{hear}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.topics == nil {
		s.topics = map[string][]*watcher{}
	}
	s.topics[topic] = append(slices.Clip(s.topics[topic]), added)
	return func() { s.remove(topic, added) }
}

func (s *Set) remove(topic string, gone *watcher) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rest := slices.DeleteFunc(slices.Clone(s.topics[topic]), func(w *watcher) bool { return w == gone })
	if len(rest) == 0 {
		delete(s.topics, topic)
	} else {
		s.topics[topic] = rest
	}
}

// Has reports whether anyone watches a topic.
func (s *Set) Has(topic string) bool { return len(s.of(topic)) > 0 }

// Topics returns the topics that someone watches.
func (s *Set) Topics() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	topics := make([]string, 0, len(s.topics))
	for topic := range s.topics {
		topics = append(topics, topic)
	}
	return topics
}

// Tell calls each watcher of a topic, on the caller's goroutine.
func (s *Set) Tell(topic string, notice store.Notice) {
	for _, w := range s.of(topic) {
		w.hear(notice)
	}
}

func (s *Set) of(topic string) []*watcher {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.topics[topic]
}
