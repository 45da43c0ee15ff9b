package eval

// Score is a middlegame and an endgame value in centipawns, packed so that one addition adds both.
type Score int32

// S packs a middlegame and an endgame value.
func S(middle, end int) Score { return Score(end<<16 + middle) }

// Middle returns the middlegame value.
func (s Score) Middle() int { return int(int16(s)) }

// End returns the endgame value.
func (s Score) End() int { return int(int16((s + 0x8000) >> 16)) }

// FullPhase is the phase with all pieces on the board. It falls to 0 as they are exchanged.
const FullPhase = 24

func taper(middle, end, phase int) int { return (middle*phase + end*(FullPhase-phase)) / FullPhase }
