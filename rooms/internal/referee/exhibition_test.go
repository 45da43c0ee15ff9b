package referee

import "testing"

func TestOnlyItsDirectorEndsAnExhibitionAndNobodyWinsIt(t *testing.T) {
	tb := newTable(t, Options{Exhibition: &Contestants{White: Strength{Level: 1}, Black: Strength{Level: 2}}})
	tb.play("e4")
	tb.must(ann, direct(Step))
	tb.refused(bo, direct(End), ErrNotAllowed)
	tb.must(ann, direct(End))
	wantEqual(t, "the result", describe(tb.state.game.result), "nobody unfinished")
	wantEqual(t, "the plies", tb.state.game.plies(), 1)
	wantEqual(t, "whether the computer should think", tb.state.WantsComputer(&tb.facts), false)
	tb.refused(ann, direct(End), ErrNotPlaying)

	tb.must(ann, direct(Restart))
	wantEqual(t, "whether the computer should think again", tb.state.WantsComputer(&tb.facts), true)
}
