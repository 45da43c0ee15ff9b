package node

import (
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

func TestTimeFollowsTheStoreWithoutJitter(t *testing.T) {
	base := time.Now()
	at := func(ms int) time.Time { return base.Add(time.Duration(ms) * time.Millisecond) }
	beat := func(now int64) store.Beat { return store.Beat{Now: time.UnixMilli(now)} }
	first := &pulse{at: time.UnixMilli(1000), local: at(0)}
	want := func(when string, got time.Time, want int64) {
		t.Helper()
		if got.UnixMilli() != want {
			t.Errorf("%s the time is %d, want %d", when, got.UnixMilli(), want)
		}
	}

	want("after a slow beat", first.next(beat(1600), at(500), at(900)).timeAt(at(1000)), 2000)
	want("after the store's clock jumps on", first.next(beat(9000), at(500), at(510)).timeAt(at(510)), 9000)
	want("after it jumps back", first.next(beat(100), at(500), at(510)).timeAt(at(500)), 100)
}
