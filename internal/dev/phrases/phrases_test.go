package phrases

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheCatalogueWordsAllThatTheServerSends(t *testing.T) {
	faults, err := Check(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range faults {
		t.Error(fault)
	}
}

func TestEachKindOfDisagreementIsNamed(t *testing.T) {
	const full = `words.New("room.full", "%d", words.Arg("seats", 2))`
	cases := []struct{ name, call, catalogue, want string }{
		{"agreement", full, `{"home.own": "", "server.room.full": "{seats, plural, one {seat} other {seats}}"}`, ""},
		{"a missing key", `words.Error("room.full", "full")`, `{}`, "a.go:1: frontend/words/en.json lacks server.room.full"},
		{"an argument not sent", full, `{"server.room.full": "{seats, plural, other {{name}}}"}`, "uses {name}"},
		{"a key not sent", `1`, `{"server.room.gone": "Gone."}`, "nothing sends server.room.gone"},
		{"a computed key", `words.Error(key, "full")`, `{}`, "the key is not a literal"},
		{"a computed argument", `words.New("room.full", "%d", seats)`, `{}`, "not a words.Arg"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			faults, err := Check(fstest.MapFS{
				"a.go":        {Data: []byte("package a; var _ = " + c.call)},
				catalogueFile: {Data: []byte(c.catalogue)},
			})
			if err != nil {
				faults = append(faults, err.Error())
			}
			if got := strings.Join(faults, "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
