package search

import "github.com/chessroom/chessroom/chess"

type stage uint8

// The stages of picking moves. Most positions are refuted early, so each generates only what it needs.
const (
	hashMove stage = iota
	listNoisy
	winningNoisy
	killerMove
	listQuiet
	quietMoves
	losingNoisy
)

// A ranked move sorts by its score, which lies above the move's 16 bits.
type ranked int64

func rank(m chess.Move, score int) ranked { return ranked(score)<<16 | ranked(m) }
func (r ranked) move() chess.Move         { return chess.Move(r) }

// picker hands out the legal moves of a frame's position, the likeliest first.
type picker struct {
	hash, killer chess.Move
	stage        stage
	skipLosing   bool // Leave out losing captures.
	skipQuiet    bool // Leave out quiet moves.
	onlyChecks   bool // Leave out the quiet moves that give no check.
	refined      bool // Heed threats in ordering quiet moves, and history in calling a capture losing.
	// The frame's list holds the losing captures up to losing, and the moves yet to be tried from
	// next to end.
	losing, next, end int
}

// pick returns the next move, or NoMove.
func (k *picker) pick(f *frame, h *history) chess.Move {
	switch k.stage {
	case hashMove:
		k.stage++
		if k.hash != chess.NoMove && f.pos.IsLegal(k.hash) {
			return k.hash
		}
		fallthrough
	case listNoisy:
		k.stage++
		k.listNoisy(f, h)
		fallthrough
	case winningNoisy:
		for k.next < k.end {
			m := k.takeBest(f)
			if !isUnderpromotion(m) && ExchangeWins(&f.pos, m, -k.allowedLoss(f, h, m)) {
				return m
			}
			f.list[k.losing] = rank(m, 0)
			k.losing++
		}
		if k.skipLosing {
			k.losing = 0
		}
		k.stage++
		fallthrough
	case killerMove:
		k.stage++
		if m := f.killer; !k.skipQuiet && !k.onlyChecks && m != k.hash && f.pos.IsLegal(m) && isQuiet(&f.pos, m) {
			k.killer = m
			return m
		}
		fallthrough
	case listQuiet:
		k.stage++
		if !k.skipQuiet {
			k.listQuiet(f, h)
		}
		fallthrough
	case quietMoves:
		if !k.skipQuiet && k.next < k.end {
			return k.takeBest(f)
		}
		k.stage++
		k.next = 0
		fallthrough
	default:
		if k.next == k.losing {
			return chess.NoMove
		}
		k.next++
		return f.list[k.next-1].move()
	}
}

// allowedLoss is what a capture may lose by static exchange, and still be tried early.
func (k *picker) allowedLoss(f *frame, h *history, m chess.Move) int {
	const base = 40
	if !k.refined {
		return 0
	}
	return base + int(*h.noisyTally(&f.pos, m))/noisyTalliesPerCentipawn
}

// listNoisy ranks by most valuable victim, then by least valuable attacker and past success.
func (k *picker) listNoisy(f *frame, h *history) {
	p := &f.pos
	for _, m := range p.AppendNoisyMoves(f.moves[:0]) {
		if m != k.hash {
			f.list[k.end] = rank(m, 16*gain(p, m)-64*int(p.PieceAt(m.From()).Type())+int(*h.noisyTally(p, m))/2)
			k.end++
		}
	}
}

func (k *picker) listQuiet(f *frame, h *history) {
	const checkBonus = 6000
	f.dangers = [8]chess.Bitboard{}
	if k.refined {
		f.findDangers()
	}
	for _, m := range f.pos.AppendQuietMoves(f.moves[:0]) {
		if checks := f.givesCheck(m); (checks || !k.onlyChecks) && m != k.hash && m != k.killer {
			f.list[k.end] = rank(m, h.quietScore(f, m)+checkBonus*oneIf(checks && !f.pawnThreats.Has(m.To()))+f.escapes(m))
			k.end++
		}
	}
}

// keepOnlyChecks drops the remaining quiet moves, except those that give check.
func (k *picker) keepOnlyChecks(f *frame) {
	if !k.onlyChecks && k.stage == quietMoves {
		kept := k.next
		for _, r := range f.list[k.next:k.end] {
			if f.givesCheck(r.move()) {
				f.list[kept] = r
				kept++
			}
		}
		k.end = kept
	}
	k.onlyChecks = true
}

// takeBest is one step of a selection sort: few lists are needed to the end.
func (k *picker) takeBest(f *frame) chess.Move {
	list := f.list[k.next:k.end]
	best := list[0]
	for i := 1; i < len(list); i++ {
		best, list[i] = max(best, list[i]), min(best, list[i])
	}
	k.next++
	return best.move()
}

func isUnderpromotion(m chess.Move) bool {
	return m.Promotion() != chess.NoPieceType && m.Promotion() != chess.Queen
}
