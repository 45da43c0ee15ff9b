package referee

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// testdata/entries.jsonl is a storage format: add lines for new events, and never change one.
func TestEveryEventKeepsItsStoredForm(t *testing.T) {
	stored, err := os.ReadFile("testdata/entries.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	seen, folded := map[string]bool{}, new(State)
	for line := range bytes.Lines(stored) {
		e, err := DecodeEntry(line)
		if err == nil {
			err = folded.apply(e)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		wantEqual(t, "the entry, written again", string(e.Encode()), strings.TrimSpace(string(line)))
		for _, event := range e.Events {
			seen[event.name()] = true
		}
	}
	if got, want := slices.Sorted(maps.Keys(seen)), slices.Sorted(maps.Keys(blankEvents)); !slices.Equal(got, want) {
		t.Errorf("the file has the events %v, want %v", got, want)
	}
}

func TestAnUnknownEventIsNotSkipped(t *testing.T) {
	if _, err := DecodeEntry([]byte(`{"at":1,"events":[{"teleported":{}}]}`)); err == nil {
		t.Error("an unknown event was read without error")
	}
}
