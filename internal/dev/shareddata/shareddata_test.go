package shareddata

import "testing"

type verdict struct {
	testing.TB
	got string
}

func (v *verdict) Skipf(string, ...any)  { v.got = "skipped" }
func (v *verdict) Fatalf(string, ...any) { v.got = "failed" }

func TestAbsentDataFailsOnlyInCI(t *testing.T) {
	t.Setenv("CHESSROOM_TESTDATA", t.TempDir())
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		v := &verdict{TB: t}
		if Path(v, "perft.epd"); v.got != want {
			t.Errorf("with CI=%q the test %s, want %s", ci, v.got, want)
		}
	}
}
