package search

import "github.com/chessroom/chessroom/chess"

// A tally is a running average of rewards and penalties, within ±tallyLimit.
type tally int16

const tallyLimit = 16384

// add moves the tally by less, the nearer it already is to the limit on that side.
func (t *tally) add(bonus int) { *t += tally(bonus - int(*t)*max(bonus, -bonus)/tallyLimit) }

// byPieceAndSquare tallies moves by the piece that makes them and where it goes.
type byPieceAndSquare [pieceSquares]tally

const pieceSquares = 12 * 64

func pieceSquare(p *chess.Position, m chess.Move) int {
	piece := p.PieceAt(m.From())
	return (int(piece.Color())*6+int(piece.Type()-chess.Pawn))*64 + int(m.To())
}

// noisyTalliesPerCentipawn turns a capture's past success into material.
const noisyTalliesPerCentipawn = 64

const correctionBits = 13

// history is what the search has learned about moves and about its own evaluation.
type history struct {
	// quiet is by side, by whether a pawn attacks the origin or the destination, and by those squares.
	quiet    [2][4][64 * 64]tally
	noisy    [chess.King]byPieceAndSquare       // By victim.
	followUp [pieceSquares + 1]byPieceAndSquare // By an earlier move; the last is for none.

	// correction is by how much searches have differed from the evaluation: by side to move, and
	// by where the pawns, White's pieces and Black's pieces stand.
	correction [2][3][1 << correctionBits]tally
}

func (h *history) quietTally(f *frame, m chess.Move) *tally {
	threats := oneIf(f.pawnThreats.Has(m.From())) + 2*oneIf(f.pawnThreats.Has(m.To()))
	return &h.quiet[f.pos.Turn()&1][threats&3][int(m.From())*64+int(m.To())]
}

func (h *history) noisyTally(p *chess.Position, m chess.Move) *tally {
	return &h.noisy[p.Captured(m)][pieceSquare(p, m)]
}

// quietScore says how often m has been good: at all, and after each of the last two moves.
func (h *history) quietScore(f *frame, m chess.Move) int {
	i := pieceSquare(&f.pos, m)
	return int(*h.quietTally(f, m)) + int(f.followUps[0][i]) + int(f.followUps[1][i])
}

func (h *history) addQuiet(f *frame, m chess.Move, bonus int) {
	h.quietTally(f, m).add(bonus)
	for _, followUps := range f.followUps {
		if followUps != h.noMove() {
			followUps[pieceSquare(&f.pos, m)].add(bonus)
		}
	}
}

func (h *history) noMove() *byPieceAndSquare { return &h.followUp[pieceSquares] }

// rewardCutoff credits the move that refuted a position, and debits those tried before it.
func (h *history) rewardCutoff(f *frame, best chess.Move, tried []chess.Move, depth int) {
	const perDepth, offset, most = 300, 200, 2400
	bonus := min(most, perDepth*depth-offset)
	quietWon := isQuiet(&f.pos, best)
	if quietWon {
		f.killer = best
		h.addQuiet(f, best, bonus)
	} else {
		h.noisyTally(&f.pos, best).add(bonus)
	}
	for _, m := range tried {
		if !isQuiet(&f.pos, m) {
			h.noisyTally(&f.pos, m).add(-bonus)
		} else if quietWon {
			h.addQuiet(f, m, -bonus)
		}
	}
}

// rewardEvalGain credits a quiet move by how much the evaluation liked it. Any move gives the turn away.
func (h *history) rewardEvalGain(f *frame, m chess.Move, gain int) {
	const turnWorth, perCentipawn, most = 30, 20, 800
	h.quietTally(f, m).add(max(-most, min(most, perCentipawn*(gain+turnWorth))))
}

// rewardSurprise credits a quiet move to which an answer was expected, and none was found.
func (h *history) rewardSurprise(f *frame, m chess.Move, depth int) {
	const perDepth, offset, most = 150, 100, 1200
	h.addQuiet(f, m, min(most, perDepth*depth-offset))
}

func (h *history) corrections(p *chess.Position) (pawn, white, black *tally) {
	const spread = 0x9e3779b97f4a7c15
	hash := func(b chess.Bitboard) chess.Bitboard { return (b ^ b>>29) * spread >> (64 - correctionBits) }
	tables, pawns := &h.correction[p.Turn()&1], p.ByType(chess.Pawn)
	return &tables[0][hash(pawns+p.Pieces(chess.White, chess.Pawn)*spread)],
		&tables[1][hash(p.ByColor(chess.White)&^pawns)],
		&tables[2][hash(p.ByColor(chess.Black)&^pawns)]
}

// evalCorrection returns the centipawns by which positions like p have been underrated.
func (h *history) evalCorrection(p *chess.Position) int {
	const talliesPerCentipawn = 320
	pawn, white, black := h.corrections(p)
	return (int(*pawn) + int(*white) + int(*black)) / talliesPerCentipawn
}

// learnEvalError records that a search of p came out so many centipawns above its evaluation.
func (h *history) learnEvalError(p *chess.Position, excess, depth int) {
	bonus := max(-tallyLimit/4, min(tallyLimit/4, 2*excess*depth))
	pawn, white, black := h.corrections(p)
	pawn.add(bonus)
	white.add(bonus)
	black.add(bonus)
}

func isQuiet(p *chess.Position, m chess.Move) bool {
	return p.Captured(m) == chess.NoPieceType && m.Promotion() == chess.NoPieceType
}
