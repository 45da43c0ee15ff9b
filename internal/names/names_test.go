package names

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNamesInAnyScriptAreKept(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ann Lee\u3000":             "Ann Lee",
		"Zoe\u0308":                   "Zoë",
		"<script>":                    "<script>",
		"...":                         "...",
		"李小龍":                         "李小龍",
		"علی\u200cرضا":                "علی\u200cرضا",
		"👨\u200d👩\u200d👧":             "👨\u200d👩\u200d👧",
		"\U0001FAE9":                  "\U0001FAE9", // an emoji that is newer than Unicode 15
		strings.Repeat("e\u0301", 32): strings.Repeat("é", 32),
	} {
		if got, err := Player(typed); got != want || err != nil {
			t.Errorf("Player(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestABadNameIsRefusedWithItsCause(t *testing.T) {
	for cause, names := range map[string][]string{
		"empty":     {"", "  ", "\u200b", "\u200d \u2060", "\u3164", "\u2800", "\ufe0f", "\u0301"},
		`"."`:       {".", " .. "},
		"control":   {"a\x00", "a\nb", "a\n", "a\tb", "a\x7f", "a\u0085b", "a\u2028b"},
		"direction": {"a\u202eb", "a\u202ab", "a\u2066b", "a\u2069"},
		"UTF-8":     {"a\xff", "a\ufffd"},
		"longer":    {strings.Repeat("x", MaxRoom+1)},
	} {
		for _, name := range names {
			for _, check := range []func(string) (string, error){Player, Room} {
				if got, err := check(name); got != "" || !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), cause) {
					t.Errorf("%q gave %q, %v; want an error about %s", name, got, err, cause)
				}
			}
		}
	}
}

func TestLimitsCountCharacters(t *testing.T) {
	for _, c := range []struct {
		check func(string) (string, error)
		limit int
		past  error
	}{{Player, 32, ErrInvalid}, {Room, 60, ErrInvalid}, {Chat, 300, ErrTooLong}} {
		longest := strings.Repeat("😀", c.limit)
		if _, err := c.check(longest); err != nil {
			t.Errorf("%d characters: %v", c.limit, err)
		}
		if _, err := c.check(longest + "x"); !errors.Is(err, c.past) {
			t.Errorf("%d characters: got %v, want %v", c.limit+1, err, c.past)
		}
	}
}

func TestChatMayBeADotOrEndInANewline(t *testing.T) {
	if got, err := Chat(".\n"); got != "." || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestKey(t *testing.T) {
	for _, same := range [][2]string{{"Club", " cLUB "}, {"Café", "CAFE\u0301"}, {"Straße", "STRASSE"}, {"ΟΔΟΣ", "οδος"}} {
		if Key(same[0]) != Key(same[1]) {
			t.Errorf("%q and %q are two rooms", same[0], same[1])
		}
	}
	for _, different := range [][2]string{{"cafe", "café"}, {"a b", "ab"}, {"5+3", "5 3"}} {
		if Key(different[0]) == Key(different[1]) {
			t.Errorf("%q and %q are one room", different[0], different[1])
		}
	}
}

func TestGeneratedNames(t *testing.T) {
	secrets := map[string]bool{}
	for range 1000 {
		private := NewRoom(true)
		for _, name := range []string{NewRoom(false), private} {
			if got, err := Room(name); got != name || Key(name) != name {
				t.Fatalf("%q is not in its normal form: %q, %v", name, got, err)
			}
		}
		secret := private[strings.LastIndexByte(private, '-')+1:]
		if bits := 5 * len(secret); bits < 80 || secrets[secret] {
			t.Fatalf("%q can be guessed", private)
		}
		secrets[secret] = true
	}
}

func FuzzRoom(f *testing.F) {
	for _, seed := range []string{"Café", " a/b ", "ǰ\u0323", "\u2000x", "a" + strings.Repeat("\u0301", 40)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := Room(typed)
		if err != nil {
			return
		}
		if again, err := Room(name); again != name || !utf8.ValidString(name) {
			t.Errorf("%q became %q and then %q (error: %v)", typed, name, again, err)
		}
		if Key(typed) != Key(name) {
			t.Errorf("%q does not find the room %q that it makes", typed, name)
		}
	})
}
