package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPGNCommand(t *testing.T) {
	const cyrillic = "[White \"\xc8\xe2\xe0\xed\xee\xe2, \xcf\xb8\xf2\xf0\"]\n\n1. e4 *"
	file := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(file, []byte("[White \"Ren\xe9\"]\r\n1.d4 {solid} d5 *"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, input string
		args, out   []string
		complaint   string
		status      int
	}{
		{name: "standard input", input: "1.e4! e5 (1...c5) 1-0", out: []string{`[Result "1-0"]`, "1. e4 $1 e5 (1... c5) 1-0"}},
		{name: "a file", args: []string{file}, out: []string{`[White "René"]`, "1. d4 {solid} 1... d5 *"}, complaint: "read as windows-1252"},
		{name: "nothing", complaint: "no games"},
		{name: "a named encoding", input: cyrillic, args: []string{"--encoding", "windows-1251"}, out: []string{`[White "Иванов, Пётр"]`}},
		{name: "no named encoding", input: cyrillic, complaint: "read as windows-1252"},
		{name: "a backslash within a character", input: "[White \"\x95\x5c\"] *", args: []string{"--encoding=shift_jis"}, out: []string{`[White "表"]`}},
		{name: "named letters", input: "1. Sf3 Sc6 *", args: []string{"--letters", "K,D,T,L,S"}, out: []string{"1. Nf3 Nc6 *"}},
		{
			name: "named letters in a named encoding", input: "1. \xcaf3 *",
			args: []string{"--letters", "Кр Ф Л С К", "--encoding", "windows-1251"}, out: []string{"1. Nf3 *"},
		},
		{name: "too few letters", args: []string{"--letters", "K,D"}, complaint: "not five different capitals", status: 2},
		{name: "an unknown encoding", args: []string{"--encoding", "runes"}, complaint: `"runes" is unknown`, status: 2},
		{
			name: "a bad game among good ones", input: "1. e4 *\n\n1. e4 e5\n2. Ke3 *\n\n1. c4 *",
			out: []string{"1. e4 *", "1. c4 *"}, complaint: `game 2, line 4, at "Ke3": illegal move`, status: 1,
		},
		{name: "no PGN", input: "Dear Ann,", complaint: "not PGN", status: 1},
		{name: "a missing file", args: []string{file + ".gone"}, complaint: "games.pgn.gone", status: 1},
		{name: "a folder", args: []string{filepath.Dir(file)}, complaint: filepath.Dir(file), status: 1},
		{name: "two files", args: []string{file, file}, complaint: "unexpected argument", status: 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out, complaints strings.Builder
			status := run(t.Context(), append([]string{"pgn"}, c.args...), streams{strings.NewReader(c.input), &out, &complaints})
			if status != c.status || !strings.Contains(complaints.String(), c.complaint) || c.complaint == "" && complaints.Len() > 0 {
				t.Errorf("exit %d with %q, want %d with %q", status, &complaints, c.status, c.complaint)
			}
			for _, want := range c.out {
				if !strings.Contains(out.String(), want) {
					t.Errorf("the output lacks %q:\n%s", want, &out)
				}
			}
		})
	}
}

func TestPGNCommandStopsWhileWaitingForInput(t *testing.T) {
	silent, keyboard := io.Pipe()
	t.Cleanup(func() { _ = keyboard.Close() })
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if status := run(ctx, []string{"pgn"}, streams{silent, io.Discard, io.Discard}); status != exitFailed {
		t.Errorf("exit %d, want %d", status, exitFailed)
	}
}

func TestMovesInAnUnknownFormAreNotDroppedInSilence(t *testing.T) {
	for _, unknown := range []string{"White: e4\nBlack: e5", "1;e4;e5\n2;Nf3;Nc6", "1.e4e52.Nf3\nNc63.Bb5"} {
		var out, errs strings.Builder
		run(t.Context(), []string{"pgn"}, streams{strings.NewReader("1. d4 *\n\n" + unknown + "\n\n1. c4 *\n"), &out, &errs})
		if want := "passed over 2 lines outside any game, from line 3"; !strings.Contains(errs.String(), want) {
			t.Errorf("%q: got %q, want %q", unknown, errs.String(), want)
		}
	}
}
