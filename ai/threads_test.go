package ai

import (
	"reflect"
	"testing"

	"go.uber.org/goleak"
)

func TestThreadsFindWhatOneDoesAndLeaveNothingBehind(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	e, g := New(1), gameFrom(t, "r5rk/5p1p/5R2/4B3/8/8/7P/7K w", "")
	if r := mustSearch(t, e, g, Options{Threads: 3, Depth: 7, MultiPV: 2}); r.Lines[0].Score.Mate != 3 || len(r.Lines) != 2 {
		t.Errorf("got %+v", r)
	}
	g, opts := gameFrom(t, middlegame, ""), Options{Depth: 5}
	if got, want := mustSearch(t, e, g, opts), mustSearch(t, New(1), g, opts); got.Nodes != want.Nodes || !reflect.DeepEqual(got.Lines, want.Lines) {
		t.Errorf("then one thread got %+v, want %+v", got, want)
	}
}

func TestTheWeakerLevelsIgnoreThreads(t *testing.T) {
	g := gameFrom(t, middlegame, "")
	got, want := mustSearch(t, New(1), g, Options{Level: 6, Threads: 4}), mustSearch(t, New(1), g, Options{Level: 6})
	if got.Nodes != want.Nodes || !reflect.DeepEqual(got.Lines, want.Lines) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
