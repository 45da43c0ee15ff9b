package web

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
)

const testLimit = 10 << 20

// serveGate returns the address of a server whose one route runs work through a gate.
func serveGate(t *testing.T, work func(body []byte, answer *Answer) error) (*Gate, string) {
	f := &Front{Gate: newGate(), config: Config{Log: slog.New(slog.DiscardHandler)}, metrics: NewMetrics()}
	r := f.NewRoutes()
	r.Root.POST("/", Handle(func(c *gin.Context) error { return f.Gate.Upload(c, testLimit, work) }))
	server := httptest.NewServer(r.Engine)
	t.Cleanup(server.Close)
	return f.Gate, server.Listener.Addr().String()
}

// begin announces a body of size bytes, sends the given part of it, and reads nothing.
func begin(t *testing.T, addr string, size int, part string) net.Conn {
	conn, err := net.Dial("tcp", addr)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = fmt.Fprintf(conn, "POST / HTTP/1.1\r\nHost: club.test\r\nContent-Length: %d\r\n\r\n%s", size, part)
	must(t, err)
	return conn
}

// finish reads the answer, and returns its status and the key of a refusal.
func finish(t *testing.T, conn net.Conn) string {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	defer response.Body.Close()
	var refused ErrorAnswer
	if response.StatusCode != http.StatusOK {
		must(t, json.NewDecoder(response.Body).Decode(&refused))
	}
	return strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", refused.Error.Key))
}

// post sends the whole of a body before it reads, as a browser does.
func post(t *testing.T, addr string, size int, want string) {
	t.Helper()
	if got := finish(t, begin(t, addr, size, strings.Repeat("x", size))); got != want {
		t.Errorf("a body of %d bytes got %q, want %q", size, got, want)
	}
}

// awaitShares waits until tally, which is called with the budget's lock held, gives count.
func awaitShares(t *testing.T, b *budget, count int, tally func() int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		b.mu.Lock()
		got := tally()
		b.mu.Unlock()
		if got == count {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("there are %d such shares, want %d", got, count)
		}
	}
}

func awaitHolders(t *testing.T, b *budget, count int) {
	t.Helper()
	awaitShares(t, b, count, func() int { return len(b.held) })
}

// awaitSlowTransfers waits until count transfers have lasted long enough to be interrupted. A request
// that then needs their room has all of admissionWait to get it, and not only the last third.
func awaitSlowTransfers(t *testing.T, b *budget, count int) {
	t.Helper()
	awaitShares(t, b, count, func() (slow int) {
		for _, s := range b.held {
			if s.interrupt != nil && time.Since(s.since) >= slowTransfer {
				slow++
			}
		}
		return slow
	})
}

func answerWithSize(body []byte, answer *Answer) error { return answer.JSON(len(body)) }

func TestAFullLaneRefusesAndLeavesTheOtherOpen(t *testing.T) {
	t.Parallel()
	proceed := make(chan struct{})
	gate, addr := serveGate(t, func(body []byte, answer *Answer) error {
		if len(body) > ordinarySize {
			<-proceed
		}
		return answerWithSize(body, answer)
	})
	var admitted []net.Conn
	for range 4 {
		admitted = append(admitted, begin(t, addr, testLimit, strings.Repeat("x", testLimit)))
	}
	// One that is still being read could be taken for slow, and give way.
	awaitShares(t, gate.large.turns, len(admitted)-1, func() int { return len(gate.large.turns.waiting) })
	post(t, addr, ordinarySize, "200")
	post(t, addr, testLimit, "503 server.busy")
	close(proceed)
	for _, conn := range admitted {
		if got := finish(t, conn); got != "200" {
			t.Errorf("a request that was let in got %q", got)
		}
	}
	awaitHolders(t, gate.large.bodies, 0)
	awaitHolders(t, gate.large.answers, 0)
}

func TestASlowUploadGivesWayOnlyWhenItsRoomIsNeeded(t *testing.T) {
	t.Parallel()
	gate, addr := serveGate(t, answerWithSize)
	var slow []net.Conn
	for i := range 4 {
		slow = append(slow, begin(t, addr, testLimit, "x"))
		awaitHolders(t, gate.large.bodies, i+1)
	}
	awaitSlowTransfers(t, gate.large.bodies, len(slow))
	post(t, addr, 100_000, "200")
	if got := finish(t, slow[0]); got != "503 request.tooSlow" {
		t.Errorf("the oldest slow upload got %q", got)
	}
	_, err := slow[1].Write(make([]byte, testLimit-1))
	must(t, err)
	if got := finish(t, slow[1]); got != "200" {
		t.Errorf("an upload that was in nobody's way got %q", got)
	}
}

func TestASlowReaderGivesWay(t *testing.T) {
	t.Parallel()
	gate, addr := serveGate(t, func(_ []byte, answer *Answer) error { return answer.PGN("all.pgn", make([]byte, answer.limit)) })
	deaf := begin(t, addr, 1, "x")
	awaitHolders(t, gate.ordinary.answers, 1)
	start := time.Now()
	post(t, addr, 1, "200")
	if time.Since(start) > writeTimeout/2 {
		t.Error("the answer waited for the slow reader to time out")
	}
	if taken, _ := io.Copy(io.Discard, deaf); taken >= gate.ordinary.maxAnswer {
		t.Errorf("the slow reader still got all %d bytes", taken)
	}
}

func TestAStreamThatNobodyReadsGivesWay(t *testing.T) {
	t.Parallel()
	f := &Front{
		Gate: &Gate{streams: &budget{free: 1}}, Connections: newConnections(false), metrics: NewMetrics(), serving: t.Context(),
		config: Config{Players: new(players.Directory), Log: slog.New(slog.DiscardHandler)},
	}
	r := f.NewRoutes()
	r.Root.POST("/", Handle(func(c *gin.Context) error {
		return f.CostlyStream(c, func(_ context.Context, send func(any) error) (err error) {
			for err == nil {
				err = send(strings.Repeat("x", ordinarySize))
			}
			return err
		})
	}))
	server := httptest.NewServer(r.Engine)
	t.Cleanup(server.Close)
	addr := server.Listener.Addr().String()

	begin(t, addr, 0, "")
	awaitHolders(t, f.Gate.streams, 1)
	// The first may be refused while the buffers fill, which is not yet waiting for the reader.
	for start := time.Now(); time.Since(start) < writeTimeout/2; {
		status, err := bufio.NewReader(begin(t, addr, 0, "")).ReadString('\n')
		if must(t, err); strings.Contains(status, "200") {
			return
		}
	}
	t.Error("the stream kept its place")
}

func TestAnAnswerIsBounded(t *testing.T) {
	t.Parallel()
	_, addr := serveGate(t, func(_ []byte, answer *Answer) error { return answer.PGN("all.pgn", make([]byte, answer.limit+1)) })
	post(t, addr, 1, "413 request.answerTooLarge")
}

func TestAPanicGivesItsTurnBack(t *testing.T) {
	t.Parallel()
	_, addr := serveGate(t, func([]byte, *Answer) error { panic("at work") })
	post(t, addr, 1, "500 server.failed")
	post(t, addr, 1, "500 server.failed")
}

func TestARefusalComesWithinASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start := newLane(laneSize{requests: 1, bodies: 100}), time.Now()
		_, err := l.admit(t.Context(), 1)
		must(t, err)
		if _, err := l.admit(t.Context(), 1); !errors.Is(err, ErrBusy) || time.Since(start) >= time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}

func TestATransferThatHasJustBegunGivesWayBeforeAnotherIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLane(laneSize{requests: 1, bodies: 100})
		slow, err := l.admit(t.Context(), 1)
		must(t, err)
		interrupted, interrupt := context.WithCancel(t.Context())
		go func() {
			slow.transfer(func() { <-interrupted.Done() }, interrupt)
			slow.release()
		}()
		_, err = l.admit(t.Context(), 1)
		must(t, err)
	})
}

func TestTheSmallestRequestGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := &budget{free: 1}
		first, err := turns.take(t.Context(), 1, 0)
		must(t, err)
		served := make(chan int64)
		for _, size := range []int64{900, 30, 500} {
			go func() {
				turn, _ := turns.take(t.Context(), 1, size)
				served <- size
				turn.release()
			}()
		}
		synctest.Wait()
		first.release()
		if order := []int64{<-served, <-served, <-served}; !slices.IsSorted(order) {
			t.Errorf("served in the order %v", order)
		}
	})
}
