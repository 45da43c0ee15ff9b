package referee

import (
	"cmp"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
)

// computerID stands for the computer where it plays a person.
const computerID = "computer"

// Options describe a new room. The zero value is a public, untimed room with a generated name.
type Options struct {
	Name    *string       `json:"name,omitempty"`
	Color   string        `json:"color,omitempty"` // the creator's: white, black or random
	Clock   *TimeControl  `json:"clock,omitempty"`
	FEN     string        `json:"fen,omitempty"`
	Variant chess.Variant `json:"variant,omitempty"`
	// Private keeps the room out of the lobby. It defaults to true against the computer, and on one device.
	Private *bool `json:"private,omitempty"`
	// Pairing lets quick pairing fill a public room's free seat. It defaults to true.
	Pairing *bool `json:"pairing,omitempty"`
	// AskToSit gives the players of a finished game a say in who sits down next.
	AskToSit bool `json:"askToSit,omitempty"`

	// Odds is the piece that the creator plays without, and OpponentOdds is the other player's.
	Odds         Odds `json:"odds,omitempty"`
	OpponentOdds Odds `json:"opponentOdds,omitempty"`

	// SameDevice gives the creator both seats, for two people at one board, who may have Names.
	SameDevice bool       `json:"sameDevice,omitempty"`
	Names      *SideNames `json:"names,omitempty"`
	// Computer takes the other seat.
	Computer *Strength `json:"computer,omitempty"`
	// Exhibition gives both seats to the computer. The creator directs the game.
	Exhibition *Contestants `json:"exhibition,omitempty"`
	// PaceMs is the least time before the computer moves. It is not charged to its clock.
	PaceMs int64 `json:"paceMs,omitempty"`
}

// TimeControl is a Fischer clock, or else a number of days for each move.
type TimeControl struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
	// OpponentInitialMs gives odds: it is the start of whoever faces the room's creator.
	OpponentInitialMs int64 `json:"opponentInitialMs,omitempty"`
	// DaysPerMove leaves the other fields zero. Time that a move does not use is not saved up.
	DaysPerMove int `json:"daysPerMove,omitempty"`
}

// Strength is how well the computer plays: a level, or else an exact depth in plies.
type Strength struct {
	Level int `json:"level,omitempty"`
	Depth int `json:"depth,omitempty"`
}

// Contestants are the two sides of an exhibition.
type Contestants struct {
	White Strength `json:"white"`
	Black Strength `json:"black"`
}

// Open returns the name and the first events of the room that opts describe.
func Open(opts Options, creator string, dice Dice) (name string, first []Event, err error) {
	e, err := opts.open(creator, dice)
	if err != nil {
		return "", nil, err
	}
	return e.Settings.Name, e.andStart(), nil
}

// open returns the first event of the room that o describes.
func (o *Options) open(creator string, dice Dice) (*opened, error) {
	settings, err := o.settings(dice)
	if err != nil {
		return nil, err
	}
	color, err := o.creatorsColor(dice)
	if err != nil {
		return nil, err
	}

	var seats [2]seat
	switch {
	case o.Exhibition != nil:
		settings.Director = creator
		seats[chess.White] = seat{Player: "computer-1", Computer: &o.Exhibition.White}
		seats[chess.Black] = seat{Player: "computer-2", Computer: &o.Exhibition.Black}
	case o.SameDevice:
		seats[color] = seat{Player: creator, Sharer: sharer{Number: 1}}
		seats[color.Other()] = seat{Player: creator, Sharer: sharer{Number: 2}}
	case o.Computer != nil:
		seats[color].Player, seats[color.Other()] = creator, seat{Player: computerID, Computer: o.Computer}
	default:
		seats[color].Player = creator
	}
	seats[color].Odds, seats[color.Other()].Odds = o.Odds, o.OpponentOdds
	for _, s := range seats {
		if err := s.Computer.validate(); err != nil {
			return nil, err
		}
	}
	if o.Clock != nil {
		seats[color].Initial, seats[color.Other()].Initial = o.Clock.initials()
	}
	return &opened{Settings: settings, Seats: seats, Game: dice.GameID(), FEN: settings.startFEN(seats, dice)}, nil
}

func (o *Options) settings(dice Dice) (settings, error) {
	s := settings{Variant: o.Variant, Clock: o.Clock, Pace: millis(o.PaceMs), Private: o.Computer != nil || o.SameDevice}
	if o.Private != nil {
		s.Private = *o.Private
	}
	s.NoPairing = o.Pairing != nil && !*o.Pairing
	if o.Exhibition != nil && (o.Computer != nil || o.Clock != nil) {
		return s, words.Refuse(ErrBadRequest, words.New("room.exhibitionOptions", "an exhibition takes neither computer nor clock"))
	}
	s.AskToSit = o.AskToSit && o.Computer == nil && o.Exhibition == nil && !o.SameDevice // Else there is no seat to give.
	if err := cmp.Or(checkPace(o.PaceMs), o.Clock.validate(), o.checkSameDevice(), o.checkOdds()); err != nil {
		return s, err
	}

	var err error
	if s.FEN, err = o.customStart(); err != nil {
		return s, err
	}
	if o.Name == nil {
		s.Name = dice.RoomName(s.Private)
	} else if s.Name, err = names.Room(*o.Name); err != nil {
		return s, TextRefusal(err)
	}
	return s, nil
}

// customStart returns the FEN as the server writes it, or "" for the variant's own start.
func (o *Options) customStart() (string, error) {
	if o.FEN == "" {
		return "", nil
	}
	start, err := chess.ParseFEN(o.FEN, o.Variant)
	if err != nil {
		return "", err
	}
	if ending := chess.NewGame(start).Ending(); ending != chess.Ongoing {
		return "", words.Refuse(chess.ErrBadPosition, words.New("room.startIsOver", "the game is already over (%s)",
			words.Arg("ending", ending)))
	}
	if fen := start.FEN(); fen != chess.StartFEN || o.Variant != chess.Standard {
		return fen, nil
	}
	return "", nil
}

func (o *Options) creatorsColor(dice Dice) (chess.Color, error) {
	if o.SameDevice && o.Color == "" {
		return chess.White, nil
	}
	switch o.Color {
	case "white":
		return chess.White, nil
	case "black":
		return chess.Black, nil
	case "random", "":
		return colors[dice.IntN(len(colors))], nil
	default:
		return chess.White, words.Refuse(ErrBadRequest, words.New("room.badColor", "color must be white, black or random"))
	}
}

// initials returns the starting times of the room's creator and of the opponent.
func (tc *TimeControl) initials() (creator, opponent millis) {
	if tc.isDaily() {
		return tc.perMove(), tc.perMove()
	}
	if tc.OpponentInitialMs == 0 {
		return millis(tc.InitialMs), millis(tc.InitialMs)
	}
	return millis(tc.InitialMs), millis(tc.OpponentInitialMs)
}

func (tc *TimeControl) validate() error {
	if tc == nil {
		return nil
	}
	if tc.isDaily() {
		return tc.validateDaily()
	}
	creator, opponent := tc.initials()
	if err := CheckRange("initialMs", creator, minInitial, maxInitial); err != nil {
		return err
	}
	if err := CheckRange("opponentInitialMs", opponent, minInitial, maxInitial); err != nil {
		return err
	}
	return CheckRange("incrementMs", millis(tc.IncrementMs), 0, maxIncrement)
}

func (s *Strength) validate() error {
	switch {
	case s == nil:
		return nil
	case (s.Level == 0) == (s.Depth == 0):
		return words.Refuse(ErrBadRequest, words.New("room.badStrength", "the computer needs either a level (1 to %d) or a depth (1 to %d)",
			words.Arg("maxLevel", ai.MaxLevel), words.Arg("maxDepth", ai.MaxDepth)))
	case s.Level != 0:
		return CheckRange("level", s.Level, 1, ai.MaxLevel)
	default:
		return CheckRange("depth", s.Depth, 1, ai.MaxDepth)
	}
}

func checkPace(ms int64) error { return CheckRange("paceMs", millis(ms), 0, maxPace) }

// CheckRange refuses a number that is out of bounds.
func CheckRange[N int | millis](field string, n, least, most N) error {
	if n < least || n > most {
		return words.Refuse(ErrBadRequest, words.New("room.outOfRange", "%s must be from %d to %d, not %d",
			words.Arg("field", field), words.Arg("min", least), words.Arg("max", most), words.Arg("value", n)))
	}
	return nil
}
