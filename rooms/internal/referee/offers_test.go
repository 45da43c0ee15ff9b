package referee

import (
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestNobodyAnswersTheirOwnOffer(t *testing.T) {
	tb := runningClock(t)
	for _, kind := range []Kind{Draw, Takeback, Pause} {
		tb.refused(bo, accept(kind), ErrNoOffer)
		tb.must(ann, offer(kind))
		tb.must(ann, offer(kind))
		tb.refused(ann, accept(kind), ErrNoOffer)
		tb.refused(ann, decline(kind), ErrNoOffer)
		tb.refused(cy, accept(kind), ErrNotSeated)
		tb.must(bo, decline(kind))
		tb.refused(bo, accept(kind), ErrNoOffer)
	}
}

func TestADrawOfferOutlivesOnlyItsMakersMove(t *testing.T) {
	tb := runningClock(t)
	tb.must(ann, offer(Draw))
	tb.play("Nf3")
	wantEqual(t, "the offer", tb.view().Offers[0], Offer{Kind: Draw, By: chess.White})
	tb.play("Nc6")
	tb.refused(bo, accept(Draw), ErrNoOffer)

	tb.must(ann, offer(Draw))
	tb.must(bo, offer(Draw))
	tb.wantResult("nobody agreement")
}

func TestAnyMoveEndsATakebackOffer(t *testing.T) {
	tb := runningClock(t)
	tb.must(ann, offer(Takeback))
	tb.play("Nf3")
	tb.refused(bo, accept(Takeback), ErrNoOffer)
}

func TestATakebackReturnsTheTurnAndTheClocks(t *testing.T) {
	for name, c := range map[string]struct {
		asker, answerer string
		plies           int
		white, black    millis
	}{
		"one ply":   {ann, bo, 4, 52 * second, 52 * second},
		"two plies": {bo, ann, 3, 52 * second, minute},
	} {
		t.Run(name, func(t *testing.T) {
			tb := runningClock(t)
			for _, san := range []string{"Nf3", "Nc6", "Bb5"} {
				tb.wait(10 * second)
				tb.play(san)
			}
			tb.wait(10 * second)
			tb.agree(Takeback, c.asker, c.answerer)
			wantEqual(t, "the plies", tb.state.game.plies(), c.plies)
			wantEqual(t, "the mover", tb.state.game.mover().Player, c.asker)
			tb.wantClocks(c.white, c.black)
		})
	}
}

func TestOffersThatMakeNoSenseAreRefused(t *testing.T) {
	tb := newTable(t, Options{})
	tb.refused(ann, offer(Draw), ErrNotPlaying)
	tb.must(bo, Command{Type: Sit})
	tb.play("e4")
	tb.refused(bo, offer(Takeback), ErrNotAllowed)
	tb.refused(bo, offer(Rematch), ErrNotAllowed)
	tb.refused(bo, offer(Resume), ErrNotAllowed)
	tb.must(bo, Command{Type: Leave})
	tb.refused(ann, offer(Rematch), ErrNotAllowed)
}

func TestAPauseStopsBothClocksUntilBothAgree(t *testing.T) {
	tb := runningClock(t)
	tb.wait(10 * second)
	tb.agree(Pause, bo, ann)
	tb.must(ann, offer(Resume))
	tb.wait(3 * day)
	tb.refused(ann, move("Nf3"), ErrNotPlaying)
	tb.wantClocks(50*second, minute)

	tb.must(bo, accept(Resume))
	tb.wait(second)
	tb.wantClocks(49*second, minute)
}

func TestARematchSwapsColoursAndKeepsTheScore(t *testing.T) {
	tb := newGame(t, Options{Variant: chess.Chess960})
	first := tb.view().Game
	tb.must(bo, Command{Type: Resign})
	tb.agree(Rematch, bo, ann)
	tb.wantSeats(bo, ann)
	tb.refused(bo, Command{Type: Resign, Game: first.ID}, ErrStaleGame)
	if tb.view().Game.InitialFEN == first.InitialFEN {
		t.Error("the second game of Chess960 has the first one's start")
	}
	tb.agree(Draw, bo, ann)
	wantEqual(t, "Ann's score", tb.view().Score[ann], 1.5)
	wantEqual(t, "Bo's score", tb.view().Score[bo], 0.5)
}

func TestTheComputerAnswersAtOnce(t *testing.T) {
	tb := newTable(t, Options{Computer: &Strength{Depth: 2}})
	tb.play("e4 e5")
	tb.must(ann, offer(Draw))
	tb.wantResult("none")
	wantEqual(t, "the number of offers", len(tb.state.offers), 0)
	tb.must(ann, offer(Takeback))
	wantEqual(t, "the plies", tb.state.game.plies(), 0)
	tb.must(ann, offer(Pause))
	tb.refused(ann, move("e4"), ErrNotPlaying)
	tb.must(ann, offer(Resume))
	tb.must(ann, Command{Type: Resign})
	tb.must(ann, offer(Rematch))
	tb.wantSeats("computer", ann)
	wantEqual(t, "whether it should think", tb.state.WantsComputer(&tb.facts), true)
}

func TestOffersAreBoundedButAPausedGameCanGoOn(t *testing.T) {
	tb := runningClock(t)
	for range maxOffers {
		tb.must(ann, offer(Draw))
		tb.must(bo, decline(Draw))
	}
	tb.refused(ann, offer(Draw), ErrNotAllowed)
	tb.agree(Pause, bo, ann)
	tb.agree(Resume, ann, bo)
}

func TestUnlimitedLiftsTheBoundOnOffers(t *testing.T) {
	tb := runningClock(t)
	tb.facts.Unlimited = true
	for range 2*maxOffers + 1 {
		tb.must(ann, offer(Draw))
		tb.must(bo, decline(Draw))
	}
}
