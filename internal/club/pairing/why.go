package pairing

// Why says how a board came about, for the page to put into a sentence.
type Why struct {
	Meeting Meeting `json:"meeting"`
	// Higher is the board's higher-ranked player, or the one with the bye. Some reasons are about them.
	Higher int       `json:"higher"`
	Color  ColorRule `json:"color,omitempty"` // empty for a bye
}

// Meeting is why two players meet, or why one has no game.
type Meeting string

// In a Swiss.
const (
	FirstRound     Meeting = "firstRound"     // the top half of the start list meets the bottom half
	SamePoints     Meeting = "samePoints"     // they have the same points, and have not played each other
	AloneOnPoints  Meeting = "aloneOnPoints"  // nobody else in the round has Higher's points
	NoneOnPoints   Meeting = "noneOnPoints"   // Higher may play none of the others with those points
	LeftOnPoints   Meeting = "leftOnPoints"   // Higher was left when the others with those points had been paired
	ToPairEveryone Meeting = "toPairEveryone" // several moved down from those points, so that all could have a game
	LowestForBye   Meeting = "lowestForBye"   // the number is odd, and nobody with fewer points could have the bye
)

// In a round robin.
const (
	AllPlayAll Meeting = "allPlayAll" // everyone meets everyone, and it is their turn
	TurnToRest Meeting = "turnToRest" // the number is odd, so everyone rests once
)

// In an arena or on a ladder.
const (
	NearInRank Meeting = "nearInRank" // they stand near each other, among those who are free
	NobodyElse Meeting = "nobodyElse" // they met lately, but there was no other way to pair them
	TurnForBye Meeting = "turnForBye" // the number is odd, and nobody present has had fewer byes
)

// ByOrganiser is a swap or a bye that no rule asked for.
const ByOrganiser Meeting = "byOrganiser"

// ColorRule is what decided who has White.
type ColorRule string

// The rules for colours.
const (
	ByLot      ColorRule = "lot"       // neither has played, so colours alternate down the list
	BothSuited ColorRule = "suited"    // nobody was due the other colour
	MoreDue    ColorRule = "moreDue"   // both were due one colour, and one needed it more
	Alternated ColorRule = "alternate" // they swap the colours of the last time that theirs differed
	HigherDue  ColorRule = "higher"    // all else being equal, Higher has the colour that they were due
	ByTable    ColorRule = "table"     // the round robin's table says so
)
