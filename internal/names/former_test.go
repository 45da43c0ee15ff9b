package names

import (
	"errors"
	"testing"
)

func TestNobodyCanPassForAnErasedPlayer(t *testing.T) {
	for _, name := range []string{
		Former, " former  PLAYER.", "Former_player", "Fоrmеr рlауеr", "Ｆormer pIayer", "F0rrner p1ayer", "For\u200bmér player", "𝐅ormer\u3164player",
	} {
		if _, err := Player(name); !errors.Is(err, ErrInvalid) {
			t.Errorf("%q was accepted", name)
		}
	}
	for _, name := range []string{"Former", "Farmer player", "Former player of the year"} {
		if _, err := Player(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}
