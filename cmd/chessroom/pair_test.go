package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPairCommand(t *testing.T) {
	const head = "142 3\n152 W\n"
	player := func(number int, rounds string) string {
		return fmt.Sprintf("001 %4d      %-66s 0.0       %s\n", number, "A player", rounds)
	}
	three := head + player(1, "") + player(2, "") + player(3, "")
	file := filepath.Join(t.TempDir(), "cup.trf")
	if err := os.WriteFile(file, []byte(three), 0o600); err != nil {
		t.Fatal(err)
	}
	drawn := player(1, "   2 w =") + player(2, "   1 b =")
	for _, c := range []struct {
		name, operand, input, out, complaint string
		status                               int
	}{
		{name: "a file", operand: file, out: "2\n1 2\n3 0\n"},
		{name: "a gap in the start numbers", operand: "-", input: three + player(9, ""), out: "2\n1 3\n9 2\n"},
		{name: "one sits out", operand: "-", input: head + player(1, "0000 - H") + player(2, "") + player(3, ""), out: "1\n2 3\n"},
		{name: "a latecomer", operand: "-", input: head + drawn + player(3, ""), out: "2\n3 1\n2 0\n"},
		{name: "no legal pairing", operand: "-", input: head + drawn, complaint: "round 2: no legal pairing", status: 1},
		{name: "no round left", operand: "-", input: "142 1\n" + drawn, complaint: "every planned round", status: 1},
		{name: "damage", operand: "-", input: head + player(1, "   7 w 1"), complaint: "line 3: no player has start number 7", status: 1},
		{name: "a missing file", operand: file + ".gone", complaint: "cup.trf.gone", status: 1},
		{name: "no file", complaint: "chessroom pair FILE", status: 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			args := []string{"pair"}
			if c.operand != "" {
				args = append(args, c.operand)
			}
			var out, complaints strings.Builder
			status := run(t.Context(), args, streams{strings.NewReader(c.input), &out, &complaints})
			if status != c.status || out.String() != c.out || !strings.Contains(complaints.String(), c.complaint) {
				t.Errorf("exit %d with %q and %q, want %d with %q and %q", status, &out, &complaints, c.status, c.out, c.complaint)
			}
		})
	}
}
