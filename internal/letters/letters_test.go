package letters

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{"K D T L S": "K D T L S", " Кр, Ф,Л С К": "Кр Ф Л С К", "王 后 车 象 马": "王 后 车 象 马"} {
		if set, err := Parse(text); err != nil || set.String() != want {
			t.Errorf("%q: got %v and %v", text, set, err)
		}
	}
	for _, text := range []string{"", "K,Q,R,B,N"} {
		if set, err := Parse(text); set != nil || err != nil {
			t.Errorf("%q is English, not %v (%v)", text, set, err)
		}
	}
	for _, text := range []string{" ", "de", "KDTLS", "K D T L", "K D T L S B", "K D T L L", "K D T L К", "k d t l s", "K D T L 1", "K D T L S+", "K D T L Springer", "K D T L ـ"} {
		if set, err := Parse(text); err == nil {
			t.Errorf("%q was taken for %v", text, set)
		}
	}
}
