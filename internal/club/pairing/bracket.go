package pairing

import (
	"context"

	"github.com/chessroom/chessroom/internal/club/pairing/internal/matching"
)

// bracket is the highest group on one score that is still unpaired (the residents), with those who
// were left unpaired above it (the movers). Whoever it leaves unpaired is a leaver.
//
// Its candidates are pairings of everyone who is still unpaired, so any of them completes the round
// (C4). Each criterion in turn thins them out. Players are known here by their place in players.
type bracket struct {
	players   []*swissPlayer // by rank; place len(players) stands for the bye
	residents int            // the place of the first resident
	end       int            // the first place below the bracket
	nextEnd   int            // the first place below the next group

	// keepCheapest thins out the candidates, or does nothing once the pairing has been cancelled.
	keepCheapest func(cost func(high, low int) int)
	mate         func(place int) int // in one of the candidates
}

func newBracket(players []*swissPlayer, movers int) *bracket {
	groupEnd := func(start int) int {
		end := start
		for end < len(players) && players[end].score == players[start].score {
			end++
		}
		return end
	}
	end := groupEnd(movers)
	return &bracket{players: players, residents: movers, end: end, nextEnd: groupEnd(end)}
}

func (b *bracket) pair(ctx context.Context) (games []game, leavers []*swissPlayer, err error) {
	candidates, ok := matching.New(evenCount(len(b.players)), func(high, low int) bool {
		if b.isBye(low) {
			return !b.players[high].hadBye // C2
		}
		return !b.isMover(low) && b.players[high].mayMeet(b.players[low])
	})
	if !ok {
		return nil, nil, ErrNoPairing
	}
	b.mate = candidates.Mate
	b.keepCheapest = func(cost func(high, low int) int) {
		if ctx.Err() == nil {
			candidates.Minimize(cost)
		}
	}

	b.byScores()
	b.byColors()
	b.byFloats()
	b.moversInOrder()
	b.residentsInOrder()

	for place, p := range b.players[:b.end] {
		if mate := b.mate(place); mate >= b.end {
			leavers = append(leavers, p)
		} else if place < mate {
			games = append(games, game{p, b.players[mate]})
		}
	}
	return games, leavers, ctx.Err()
}

// byScores applies C5 to C9: keep players with their own score, as far as can be.
func (b *bracket) byScores() {
	b.giveByeByLeast(func(p *swissPlayer) int { return int(p.score) }) // C5
	b.fewestMovingDown(b.residents, b.end)                             // C6, C7
	b.fewestMovingDown(b.end, b.nextEnd)                               // C8

	var leavers []int
	for place := range b.end {
		if b.mate(place) >= b.end {
			leavers = append(leavers, place)
		}
	}
	if len(leavers) == 1 && b.isBye(b.mate(leavers[0])) {
		b.giveByeByLeast(func(p *swissPlayer) int { return p.unplayed }) // C9
	}
}

// fewestMovingDown pairs as many as can be within the bracket that has these residents, and then as
// many of its movers, highest score first.
func (b *bracket) fewestMovingDown(residents, end int) {
	b.fewestLeaving(end, func(int) bool { return true })
	b.eachScore(residents, func(onScore func(int) bool) { b.fewestLeaving(end, onScore) })
}

// byColors applies C10 to C13: give players the colours that they are due.
func (b *bracket) byColors() {
	fewestClashes := func(offends func(high, low *colors) bool) {
		b.fewestGames(func(high, low int) bool {
			h, l := b.players[high].colors, b.players[low].colors
			return clash(h, l) != noNeed && offends(h, l)
		})
	}
	fewestClashes(func(h, l *colors) bool { return h.imbalance > 1 && l.imbalance > 1 }) // C10
	fewestClashes(func(h, l *colors) bool {                                              // C11
		color, _ := allot(h, l, h.due)
		return clash(h, l) == absolute && (h.run(color) >= 2 || l.run(color.Other()) >= 2)
	})
	fewestClashes(func(_, _ *colors) bool { return true })                  // C12
	fewestClashes(func(h, l *colors) bool { return clash(h, l) == strong }) // C13
}

// byFloats applies C14 to C21: spare players the float that they had one round ago, or two.
func (b *bracket) byFloats() {
	floated := func(place, ago int, way float) bool { return b.players[place].floats[ago] == way }
	for ago := range 2 {
		b.fewestLeaving(b.end, func(p int) bool { return !b.isMover(p) && floated(p, ago, down) })  // C14, C16
		b.fewestGames(func(high, low int) bool { return b.isMover(high) && floated(low, ago, up) }) // C15, C17
	}
	for ago := range 2 {
		b.eachScore(b.residents, func(onScore func(int) bool) { // C18, C20
			b.fewestLeaving(b.end, func(p int) bool { return onScore(p) && floated(p, ago, down) })
		})
		b.eachScore(b.residents, func(onScore func(int) bool) { // C19, C21
			b.fewestGames(func(high, low int) bool { return onScore(high) && floated(low, ago, up) })
		})
	}
}

// moversInOrder begins the choice among equals. FIDE lists a bracket's pairings in a fixed order
// and takes the first of the best; these preferences and the residents' lead to the same one.
func (b *bracket) moversInOrder() {
	for mover := range b.residents {
		b.fewestLeaving(b.end, func(p int) bool { return p == mover })
	}
	for mover := range b.residents {
		b.highestOpponentFor(mover)
	}
}

// residentsInOrder pairs the upper half of the remaining residents with the lower, in order, with
// as small an exchange between the halves as can be. A game's head is its higher player.
func (b *bracket) residentsInOrder() {
	var rest []int
	number := make([]int, b.end) // from 1, in rest; 0 for those who are not in it
	games := 0
	for place := b.residents; place < b.end; place++ {
		if !b.isMover(b.mate(place)) {
			rest = append(rest, place)
			number[place] = len(rest)
			games += oneIf(b.isHead(place))
		}
	}
	b.fewestGames(func(head, _ int) bool { return number[head] > games })

	exchanged := false
	for _, place := range rest[games:] {
		exchanged = exchanged || b.isHead(place)
	}
	if exchanged {
		b.keepCheapest(func(head, low int) int {
			if low >= b.end {
				return 0
			}
			return number[head]
		})
		for i := games - 1; i >= 0; i-- { // The lowest of the upper half go down,
			b.fewestGames(func(head, _ int) bool { return head == rest[i] })
		}
		for _, place := range rest[games:] { // and the highest of the lower half come up.
			b.keepCheapest(func(high, low int) int { return oneIf(low == place || high == place && low >= b.end) })
		}
	}
	for _, place := range rest {
		b.highestOpponentFor(place)
	}
}

func (b *bracket) highestOpponentFor(head int) {
	if !b.isHead(head) {
		return
	}
	b.keepCheapest(func(high, low int) int { return oneIf(high == head) * low })
}

func (b *bracket) giveByeByLeast(measure func(*swissPlayer) int) {
	b.keepCheapest(func(high, low int) int {
		if !b.isBye(low) {
			return 0
		}
		return measure(b.players[high])
	})
}

// fewestGames keeps the candidates with the fewest games in the bracket that offend.
func (b *bracket) fewestGames(offends func(high, low int) bool) {
	b.keepCheapest(func(high, low int) int { return oneIf(low < b.end && offends(high, low)) })
}

// fewestLeaving keeps the candidates that leave the fewest of some players without an opponent
// above the place end.
func (b *bracket) fewestLeaving(end int, counts func(place int) bool) {
	b.keepCheapest(func(high, low int) int { return oneIf(high < end && low >= end && counts(high)) })
}

// eachScore calls apply for each score above the place end, highest first, with a test for it.
func (b *bracket) eachScore(end int, apply func(onScore func(place int) bool)) {
	for i, p := range b.players[:end] {
		if i == 0 || p.score != b.players[i-1].score {
			apply(func(place int) bool { return b.players[place].score == p.score })
		}
	}
}

func (b *bracket) isMover(place int) bool { return place < b.residents }
func (b *bracket) isBye(place int) bool   { return place == len(b.players) }
func (b *bracket) isHead(place int) bool  { return place < b.mate(place) && b.mate(place) < b.end }
