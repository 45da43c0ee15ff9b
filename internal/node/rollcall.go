package node

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	rollCallTopic = "roll-call"
	// answerWait is how long a call waits, since it cannot know how many nodes there are. A later
	// answer counts in the next call, for as long as a silent node's lease would.
	answerWait = 100 * time.Millisecond
	// maxAnswer bounds the ids that one node sends.
	maxAnswer = 5000
)

// RollCall asks every node who is connected to it. It stores nothing, and costs nothing until it is
// called. It is safe for concurrent use.
type RollCall struct {
	node  *Node
	local func() []string

	mu      sync.Mutex
	answers map[string]answer // by node
}

type answer struct {
	ids []string
	at  time.Time
}

// NewRollCall answers other nodes' calls until n closes. local returns this node's ids, which hold
// no spaces.
func (n *Node) NewRollCall(ctx context.Context, local func() []string) (*RollCall, error) {
	r := &RollCall{node: n, local: local, answers: map[string]answer{}}
	for topic, hear := range map[string]func(string){rollCallTopic: r.reply, answersTopic(n.id): r.keep} {
		stop, err := n.store.WatchTopic(ctx, topic, func(notice store.Notice) {
			if notice.Kind == store.Announced {
				hear(notice.Text)
			}
		})
		if err != nil {
			return nil, err
		}
		context.AfterFunc(n.ctx, stop)
	}
	return r, nil
}

func answersTopic(caller string) string { return rollCallTopic + ":" + caller }

func (r *RollCall) reply(caller string) {
	if caller == r.node.id {
		return
	}
	r.node.Go(func() {
		ctx, cancel := context.WithTimeout(r.node.ctx, store.Timeout)
		defer cancel()
		ids := r.local()
		text := r.node.id + " " + strings.Join(ids[:min(maxAnswer, len(ids))], " ")
		_ = r.node.store.Announce(ctx, answersTopic(caller), text) // The caller will call again.
	})
}

func (r *RollCall) keep(text string) {
	node, ids, _ := strings.Cut(text, " ")
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answers[node] = answer{strings.Fields(ids), time.Now()}
}

// Call returns the ids of all nodes, sorted and each once.
func (r *RollCall) Call(ctx context.Context) ([]string, error) {
	if err := r.node.store.Announce(ctx, rollCallTopic, r.node.id); err != nil {
		return nil, err
	}
	time.Sleep(answerWait)

	ids := r.local()
	r.mu.Lock()
	defer r.mu.Unlock()
	for node, answer := range r.answers {
		if time.Since(answer.at) > store.NodeLease {
			delete(r.answers, node)
		} else {
			ids = append(ids, answer.ids...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
