package sample

type Suit string

const (
	Spades Suit = "spades"
	Hearts Suit = "hearts"
)

type Base struct {
	ID string `json:"id"`
}

type Hand struct {
	Base
	Trump   *Suit        `json:"trump"`
	Lead    *Suit        `json:"lead,omitempty"`
	Tricks  []*int       `json:"tricks"`
	Lengths map[Suit]int `json:"lengths"`
	Secret  string       `json:"-"`
	private int
}

type Opaque int

func (Opaque) MarshalText() ([]byte, error) { return nil, nil }
