package referee

import (
	"fmt"
	"testing"
)

var (
	ask      = Command{Type: Request, Kind: Ask}
	withdraw = Command{Type: Request, Kind: Withdraw}
)

func admit(player string) Command  { return Command{Type: Request, Kind: Admit, Player: player} }
func refuse(player string) Command { return Command{Type: Request, Kind: Refuse, Player: player} }

// boHasGone is a room that asks, in which Ann has won, Bo's grace is over, and Cy is watching.
func boHasGone(t *testing.T) *table {
	tb := newGame(t, Options{AskToSit: true})
	tb.come(cy)
	tb.must(bo, resign)
	tb.refused(cy, ask, ErrRoomFull)
	tb.goAway(bo)
	tb.wait(minute)
	return tb
}

func (tb *table) wantAsking(want string) {
	tb.t.Helper()
	var names []string
	for _, player := range tb.view().Consent.Asking {
		names = append(names, player.Name)
	}
	wantEqual(tb.t, "who is asking", fmt.Sprint(names), want)
}

func TestANewcomerSitsOnlyOnceTheRemainingPlayerAgrees(t *testing.T) {
	tb := boHasGone(t)
	tb.must(ann, offer(Rematch))
	tb.refused(cy, sit, errAskFirst)
	tb.refused(ann, admit(cy), errNotAsking)
	tb.must(cy, ask)
	tb.must(cy, ask)
	tb.wantAsking("[Cy]")
	tb.refused(cy, admit(cy), ErrNotSeated)

	tb.must(ann, refuse(cy))
	tb.wantAsking("[]")
	wantEqual(t, "Ann's score", tb.view().Score[ann], 1)
	wantEqual(t, "the rematch offer", tb.state.isOffered(Rematch, colors[0]), true)

	tb.must(cy, ask)
	tb.must(ann, admit(cy))
	tb.wantSeats(ann, cy)
	wantEqual(t, "the status", tb.view().Status, Playing)
	wantEqual(t, "the consent", tb.view().Consent, nil)
}

func TestASeatThatWasGivenUpIsAskedForToo(t *testing.T) {
	tb := newGame(t, Options{AskToSit: true})
	tb.must(bo, resign)
	tb.must(bo, leave)
	tb.refused(bo, sit, ErrRoomFull)
	tb.must(bo, ask)
	tb.must(ann, admit(bo))
	wantEqual(t, "Ann's score against the same opponent", tb.view().Score[ann], 1)
}

func TestNobodyIsAdmittedOverAPlayerWhoIsBackOrOnceTheyHaveGone(t *testing.T) {
	tb := boHasGone(t)
	tb.must(cy, ask)
	shown := tb.state.Attendance(&tb.facts)
	tb.goAway(cy)
	tb.come("another spectator")
	wantEqual(t, "whether watchers need no news", tb.state.Attendance(&tb.facts) == shown, false)
	tb.wantAsking("[]")
	tb.refused(ann, admit(cy), errNotAsking)

	tb.come(cy)
	tb.come(bo)
	tb.refused(ann, admit(cy), ErrRoomFull)
	tb.must(cy, withdraw)
	tb.wantAsking("[]")
}

func TestAnAbsentPlayerKeepsTheirSayForAWhile(t *testing.T) {
	tb := boHasGone(t)
	wantEqual(t, "lapsesInMs with Ann there", tb.view().Consent.LapsesInMs, nil)
	tb.goAway(ann)
	tb.wait(consentLife - 1)
	wantEqual(t, "lapsesInMs", *tb.view().Consent.LapsesInMs, 1)
	tb.refused(cy, sit, errAskFirst)
	tb.wait(1)
	wantEqual(t, "the consent", tb.view().Consent, nil)
	tb.refused(cy, ask, errNoNeedToAsk)
	tb.must(cy, sit)
	tb.wantSeats(cy, "")
}

func TestRequestsForASeatAreBounded(t *testing.T) {
	tb := boHasGone(t)
	for range maxOwnRequests {
		tb.must(cy, ask)
		tb.must(ann, refuse(cy))
	}
	tb.refused(cy, ask, errTooManyRequests)
	for i := range maxRequests - maxOwnRequests {
		tb.must(fmt.Sprint("fan ", i), ask)
	}
	tb.refused("the last fan", ask, errTooManyRequests)
}
