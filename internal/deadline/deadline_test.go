package deadline

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkHasNearlyAllOfTheLimitAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, distinct := NewShared(t.Context(), time.Second), map[context.Context]bool{}
		for range 3000 {
			ctx := shared.Context()
			distinct[ctx] = true
			at, _ := ctx.Deadline()
			if left := time.Until(at); left < 990*time.Millisecond || left > time.Second || ctx.Err() != nil {
				t.Fatalf("new work has %s, and the error %v", left, ctx.Err())
			}
			time.Sleep(time.Millisecond)
		}
		if len(distinct) > 300 {
			t.Errorf("%d contexts were made in three limits", len(distinct))
		}
	})
}

func TestItEndsWithItsParent(t *testing.T) {
	parent, cancel := context.WithCancel(t.Context())
	ctx := NewShared(parent, time.Hour).Context()
	cancel()
	if ctx.Err() == nil {
		t.Error("it outlived its parent")
	}
}
