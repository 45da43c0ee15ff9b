//go:build linux

package systemtest

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

const (
	cupRounds = 3
	// longestFuse is about as long as a pairing or a result takes to have all of its effects.
	longestFuse = 40 * time.Millisecond
)

var formats = []struct {
	settings client.TournamentSettings
	players  int
}{
	{client.TournamentSettings{Format: "swiss", Rounds: cupRounds}, 7},
	{client.TournamentSettings{Format: "roundRobin"}, cupRounds + 1},
	{client.TournamentSettings{Format: "ladder", Rounds: cupRounds, PauseMs: 1000}, 6},
	{client.TournamentSettings{Format: "arena", DurationMs: 3_600_000, NoShowMs: 300_000}, 4},
}

func TestNoResultIsLostOnSQLite(t *testing.T) {
	t.Parallel()
	n := startNode(t, newSQLite(t))
	holdCupsThrough(t, map[string]fault{"kill the server": killing(n)}, n)
}

func TestNoResultIsLostOnRedis(t *testing.T) {
	t.Parallel()
	faults, a, b := twoNodesOnRedis(t)
	holdCupsThrough(t, faults, a, b)
}

// holdCupsThrough holds a tournament of each format at once, with a fault at a pairing, at a result
// and at the end of each, and then checks them.
func holdCupsThrough(t *testing.T, faults map[string]fault, nodes ...*node) {
	evenings := 1
	if slow {
		evenings = 20
	}
	random, host := newRandom(t, 0), nodes[0].newHost()
	undisturbed := startNode(t, newSQLite(t))
	cleanClub, cleanHost := emptyClub(undisturbed), undisturbed.newHost()
	var deck []string // of faults, so that each has its turn
	for range evenings {
		c, moments := emptyClub(nodes...), make(chan string)
		var cups []*cup
		for _, format := range formats {
			cups = append(cups, c.newCup(host, format.settings, format.players, random.Uint64()))
		}
		for _, k := range cups {
			s := saboteur{k, moments, 1 + random.IntN(cupRounds), 1 + random.IntN(cupRounds-1)}
			c.tables.Go(s.hold)
		}
		ended := make(chan error, 1)
		go func() {
			ended <- c.tables.Wait()
			close(moments)
		}()
		for moment := range moments {
			if len(deck) == 0 {
				deck = shuffled(random, slices.Sorted(maps.Keys(faults)))
			}
			time.Sleep(time.Duration(random.Int64N(int64(longestFuse))))
			t.Logf("at %s: %s", moment, deck[0])
			faults[deck[0]](briefly(random))
			deck = deck[1:]
			for _, n := range nodes {
				n.awaitReady()
			}
		}
		check(t, <-ended)

		nodes[0].restart() // What is checked must come from the store.
		for _, k := range cups {
			k.club = emptyClub(nodes...)
			k.audit()
			if !k.isArena() {
				check(t, equal("the "+k.settings.Format+"'s table", k.table(), k.rerun(cleanClub, cleanHost).table()))
			}
		}
	}
}

// saboteur holds a cup, and calls for a fault just before its delicate moments.
type saboteur struct {
	*cup
	moments                   chan<- string
	pairingRound, resultRound int
}

// faultAt returns once the fuse of a fault has been lit.
func (s saboteur) faultAt(moment string) {
	select {
	case s.moments <- fmt.Sprintf("the %s's %s", s.settings.Format, moment):
	case <-s.ctx.Done():
	}
}

func (s saboteur) hold() error {
	defer time.AfterFunc(3*patience, func() { s.giveUp(fmt.Errorf("the %s did not end", s.settings.Format)) }).Stop()
	if s.isArena() {
		return s.holdArena()
	}
	for round := 1; round <= cupRounds; round++ {
		if err := s.holdRound(round); err != nil {
			return fmt.Errorf("the %s's round %d: %w", s.settings.Format, round, err)
		}
	}
	return nil
}

func (s saboteur) holdRound(round int) error {
	if round == s.pairingRound {
		s.faultAt("pairing")
	}
	if round == 1 || s.settings.PauseMs == 0 {
		if err := s.start(round); err != nil {
			return err
		}
	}
	boards, err := s.awaitRooms(round)
	if err != nil {
		return err
	}
	if err := s.playAll(boards, map[int]func(){
		s.resultRound: func() { s.faultAt("result") },
		cupRounds:     func() { s.faultAt("end") },
	}[round]); err != nil {
		return err
	}
	t, err := s.awaitResults(round)
	time.Sleep(time.Duration(t.NextRoundInMs) * time.Millisecond) // to the moment of a pairing that comes by itself
	return err
}

// holdArena ends the arena by shortening its time, since faults leave no telling how long its games take.
func (s saboteur) holdArena() error {
	defer s.attend()()
	s.faultAt("pairing")
	if err := s.start(1); err != nil {
		return err
	}
	for _, beforeLast := range []func(){func() { s.faultAt("result") }, nil} {
		boards, err := s.awaitRooms(1)
		if err == nil {
			err = s.playAll(boards, beforeLast)
		}
		if err != nil {
			return err
		}
	}
	if _, err := s.await("the results", func(t client.Tournament) bool {
		return !slices.ContainsFunc(t.Games(), func(b client.Board) bool {
			_, played := s.played[placeOf(b)]
			return played && b.Result == ""
		})
	}); err != nil {
		return err
	}
	s.faultAt("end")
	if _, err := s.ask(func(d client.Desk) (client.Tournament, error) { return d.SetDuration(s.ctx, 1000) }); err != nil {
		return err
	}
	_, err := s.await("the end", func(t client.Tournament) bool { return t.Status == "finished" })
	return err
}
