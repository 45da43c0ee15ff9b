package node

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

const topic = "news"

// follow starts a node on a real store, and returns once read has been called for the first time.
// Each later call of read takes what it is to return from the channel.
func follow(t *testing.T, rereadEvery time.Duration) (announce func(), reads chan<- error) {
	t.Helper()
	st, err := sqlitestore.Open(t.Context(), t.TempDir(), sqlitestore.Options{Serving: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { st.Close() })
	n, err := Start(t.Context(), st, slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(n.Close)
	n.rereadEvery = rereadEvery

	results, first := make(chan error), true
	_, err = n.Follow(t.Context(), topic, func(ctx context.Context) error {
		if first {
			first = false
			return nil
		}
		select {
		case err := <-results:
			return err
		case <-ctx.Done():
			return nil
		}
	})
	if err != nil || first {
		t.Fatalf("Follow returned %v, and has read: %v", err, !first)
	}
	return func() {
		if err := st.Announce(t.Context(), topic, ""); err != nil {
			t.Fatal(err)
		}
	}, results
}

func awaitRead(t *testing.T, reads chan<- error, result error) {
	t.Helper()
	select {
	case reads <- result:
	case <-time.After(time.Minute):
		t.Fatal("the follower did not read again")
	}
}

func TestAFollowerReadsAfterANoticeAndAgainIfThatFails(t *testing.T) {
	announce, reads := follow(t, time.Hour)
	announce()
	awaitRead(t, reads, errors.New("the store is down"))
	awaitRead(t, reads, nil)
}

func TestAFollowerReadsAgainWithNoNoticeAtAll(t *testing.T) {
	_, reads := follow(t, 10*time.Millisecond)
	awaitRead(t, reads, nil)
	awaitRead(t, reads, nil)
}
