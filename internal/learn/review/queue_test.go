package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// classroom is a queue on synctest's clock, whose reviews only take time. Its pool has one worker.
type classroom struct {
	*queue
	t     *testing.T
	start time.Time
	free  func() // ends the analysis that has had the worker so far
	begun []string
}

const reviewTime = 10 * time.Second

func inClassroom(t *testing.T, test func(*classroom)) {
	synctest.Test(t, func(t *testing.T) {
		pool := searchpool.New(searchpool.Config{Workers: 1})
		defer pool.Close()
		ctx, free := context.WithCancel(t.Context())
		defer free()
		go func() { _ = pool.Run(ctx, time.Hour, func(ctx context.Context) error { <-ctx.Done(); return nil }) }()
		synctest.Wait()
		c := &classroom{queue: newQueue(pool), t: t, start: time.Now(), free: free}
		defer c.close()
		test(c)
	})
}

type pupil struct {
	leave  func()
	done   chan struct{}
	places []int // each that they were told of, once
	lines  int
	at     time.Duration
	err    error
}

func (c *classroom) ask(who, game string) *pupil {
	ctx, leave := context.WithCancel(c.t.Context())
	p := &pupil{leave: func() { leave(); synctest.Wait() }, done: make(chan struct{})}
	asker := Asker{who, func(now Progress) { p.places, p.lines = slices.Compact(append(p.places, now.Place)), p.lines+1 }}
	go func() {
		defer close(p.done)
		_, p.err = c.await(ctx, asker, game, chess.NewGame(chess.Start()), func(ctx context.Context, t turn) (*Review, error) {
			c.mu.Lock()
			c.begun = append(c.begun, game)
			c.mu.Unlock()
			if game == "faulty" {
				panic("at work")
			}
			for range reviewTime / time.Second {
				if t.pause(); ctx.Err() != nil {
					return nil, ctx.Err()
				}
				time.Sleep(time.Second)
			}
			return new(Review), nil
		})
		p.at = time.Since(c.start)
	}()
	synctest.Wait()
	return p
}

func (c *classroom) expect(p *pupil, at time.Duration, places ...int) {
	c.t.Helper()
	if <-p.done; p.err != nil || p.at != at || !slices.Equal(p.places, places) {
		c.t.Errorf("got %v after %v and the places %v, want a review after %v and %v", p.err, p.at, p.places, at, places)
	}
}

func (c *classroom) kept() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.jobs)
}

func (c *classroom) expectBegun(want ...string) {
	c.t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Equal(c.begun, want) {
		c.t.Errorf("the reviews that began were %v, want %v", c.begun, want)
	}
}

func TestAClassIsServedInOrderAndOpponentsShare(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		ann, bo, cy, di := c.ask("Ann", "a"), c.ask("Bo", "b"), c.ask("Cy", "c"), c.ask("Di", "b")
		if len(cy.places) != 1 {
			t.Errorf("Cy was told %v at once", cy.places)
		}
		if got := c.stats(); got != (Stats{Queued: 2, Running: 1}) {
			t.Errorf("the queue has %+v", got)
		}
		c.expect(ann, reviewTime, 0)
		c.expect(bo, 2*reviewTime, 1, 0)
		c.expect(di, 2*reviewTime, 1, 0)
		c.expect(cy, 3*reviewTime, 2, 1, 0)
		c.expectBegun("a", "b", "c")
	})
}

func TestReviewsUseTheCoresThatThePoolDoesNot(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		ann, bo, cy := c.ask("Ann", "a"), c.ask("Bo", "b"), c.ask("Cy", "c")
		time.Sleep(time.Second / 2)
		c.free()
		c.expect(ann, reviewTime, 0)
		c.expect(bo, reviewTime+time.Second/2, 1, 0)
		c.expect(cy, 2*reviewTime, 2, 1, 0)
	})
}

func TestEveryonesFirstReviewComesBeforeAnyonesSecond(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		var last *pupil
		for _, game := range []string{"a1", "a2", "a3", "a4"} {
			last = c.ask("Ann", game)
		}
		c.ask("Bo", "b1")
		c.ask("Bo", "b2")
		c.ask("Cy", "a4")
		<-last.done
		time.Sleep(time.Minute)
		synctest.Wait()
		c.expectBegun("a1", "b1", "a4", "a2", "b2", "a3")
	})
}

func TestAReloadKeepsThePlaceAndTheWork(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		ann, bo, cy := c.ask("Ann", "a"), c.ask("Bo", "b"), c.ask("Cy", "c")
		bo.leave()
		bo = c.ask("Bo", "b")
		time.Sleep(5500 * time.Millisecond)
		ann.leave() // Bo's review has the core meanwhile.
		time.Sleep(1750 * time.Millisecond)
		c.expect(c.ask("Ann", "a"), 11250*time.Millisecond, 0)
		c.expect(bo, 19250*time.Millisecond, 1, 0)
		c.expect(cy, 29250*time.Millisecond, 2, 1, 2, 1, 0)
		c.expectBegun("a", "b", "c")
	})
}

func TestWhatNobodyWaitsForIsDropped(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		for i := range 10 {
			c.ask("Ann", fmt.Sprint("begun ", i)).leave()
		}
		if c.kept() != maxKeptBegun || c.stats() != (Stats{}) {
			t.Errorf("%d reviews are kept, and the queue has %+v", c.kept(), c.stats())
		}
		bo := c.ask("Bo", "b")
		for i := range 2 * maxKept {
			c.ask("Ann", fmt.Sprint(i)).leave()
		}
		if c.kept() != 1+maxKept {
			t.Errorf("%d reviews are kept", c.kept())
		}
		c.expect(bo, reviewTime, 0)
		time.Sleep(keepPlace)
		if c.workers.Wait(); c.stats() != (Stats{}) || c.kept() != 0 {
			t.Errorf("%d reviews are left", c.kept())
		}
	})
}

func TestALongWaitIsNeverSilent(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		c.mu.Lock()
		c.cores = 0
		c.mu.Unlock()
		ann := c.ask("Ann", "a")
		time.Sleep(3*remindEvery + time.Second)
		if ann.leave(); ann.lines != 4 {
			t.Errorf("Ann was sent %d lines", ann.lines)
		}
	})
}

func TestAPanicAndACloseAreErrors(t *testing.T) {
	inClassroom(t, func(c *classroom) {
		if ann := c.ask("Ann", "faulty"); ann.err == nil {
			t.Error("the panic was no error")
		}
		pupils := []*pupil{c.ask("Bo", "b"), c.ask("Cy", "c")}
		c.close()
		for _, p := range append(pupils, c.ask("Di", "d")) {
			if <-p.done; !errors.Is(p.err, searchpool.ErrClosed) {
				t.Errorf("got %v", p.err)
			}
		}
	})
}
