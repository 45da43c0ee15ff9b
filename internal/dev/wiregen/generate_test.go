package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const repository = "../../.."

func TestTheCommittedTypesAreFresh(t *testing.T) {
	want, err := generate(repository)
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(repository, output))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), want); diff != "" {
		t.Errorf("%s is stale: run make wire (-committed +fresh):\n%s", output, diff)
	}
}

func TestTypesFollowEncodingJSON(t *testing.T) {
	loaded, err := load(".", "./testdata/sample")
	if err != nil {
		t.Fatal(err)
	}
	g := newGenerator(loaded)
	g.typeOf(g.find("sample.Hand").Type())
	const want = header + `
export interface Base {
  id: string;
}

export interface Hand extends Base {
  trump: Suit | null;
  lead?: Suit;
  tricks: (number | null)[];
  lengths: Record<Suit, number>;
}

export type Suit = "spades" | "hearts";
`
	if diff := cmp.Diff(want, g.text()); diff != "" || g.problems != nil {
		t.Errorf("%s%v", diff, g.problems)
	}
	if g.typeOf(g.find("sample.Opaque").Type()); g.problems == nil {
		t.Error("the form of a type that marshals itself was guessed")
	}
}
