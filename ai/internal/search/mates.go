package search

// The main search skips moves that look hopeless, and a mating sacrifice looks hopeless. So short
// mates are first sought by a search that skips nothing. It is cheap because it evaluates nothing:
// one defence refutes an attack, and the last move must give check.
const (
	usualProofPlies    = 3
	thoroughProofPlies = 5
)

// proveMates gives a certain score to each root move that stalemates, forces mate or allows it
// within the proof's plies.
func (s *Searcher) proveMates() {
	plies := usualProofPlies
	if s.limits.Thorough {
		plies = thoroughProofPlies
	}
	if s.limits.Depth > 0 {
		plies = min(plies, s.limits.Depth)
	}
	wins := 0
	for length := 1; length <= plies && wins < s.limits.Lines; length++ {
		for i := range s.roots {
			if r := &s.roots[i]; !r.proven && s.prove(r, length) && r.score > draw {
				wins++
			}
		}
	}
	sortRoots(s.roots, func(r *rootMove) int { return r.score })
}

// settleMate reports whether the mate that the limits ask for is found, or proved not to exist. The
// main search is the quicker to find a long mate, but cannot rule one out, so the two take turns: the
// proof may use half as many nodes as have been searched so far, or on its last turn any number.
func (s *Searcher) settleMate(lastTurn bool) bool {
	if moves := MateIn(s.roots[0].score); 0 < moves && moves <= s.limits.Mate {
		return true
	}
	limit := s.limits.Nodes
	if turn := s.allNodes() + s.nodes/2; !lastTurn && (limit == 0 || turn < limit) {
		s.limits.Nodes = turn
	}
	found := s.proveMateWithin(2*s.limits.Mate - 1)
	settled := found || !s.stopped
	s.limits.Nodes, s.stopped = limit, false
	return settled
}

// proveMateWithin puts first the root move that mates soonest, if any does within so many plies.
func (s *Searcher) proveMateWithin(plies int) bool {
	for length := 1; length <= plies && !s.stopped; length += 2 {
		for i := range s.roots {
			if r := &s.roots[i]; !r.proven && s.prove(r, length) && r.score > draw {
				sortRoots(s.roots[:i+1], func(r *rootMove) int { return r.score })
				return true
			}
		}
	}
	return false
}

// prove reports whether the game is sure to end exactly length plies from the root after r.
func (s *Searcher) prove(r *rootMove, length int) bool {
	next := s.play(0, r.move)
	switch {
	case length == 1 && !next.pos.InCheck() && len(next.pos.AppendLegalMoves(next.moves[:0])) == 0:
		r.score = draw
	case length%2 == 1 && s.isMated(1, length-1):
		r.score = mate - length
	case length%2 == 0 && s.canMate(1, length-1):
		r.score = length - mate
	default:
		return false
	}
	r.proven = true
	r.pvLength = 1 + copy(r.pv[1:], next.pv[:next.pvLength])
	return true
}

// canMate reports whether the side to move mates within an odd number of plies. If so, the frame's
// line is the quickest way.
func (s *Searcher) canMate(ply, plies int) bool {
	f := &s.frames[ply]
	if s.stopped || s.isDraw(ply) {
		return false
	}
	moves := f.pos.AppendLegalMoves(f.moves[:0])
	for length := 1; length <= plies; length += 2 {
		for _, m := range moves {
			if next := s.play(ply, m); (length > 1 || next.pos.InCheck()) && s.isMated(ply+1, length-1) {
				f.extendPV(m, next)
				return true
			}
		}
	}
	return false
}

// isMated reports whether the side to move is mated within an even number of plies. If so, the
// frame's line is the longest defence.
func (s *Searcher) isMated(ply, plies int) bool {
	f := &s.frames[ply]
	if plies > 0 && s.isDraw(ply) {
		return false
	}
	moves := f.pos.AppendLegalMoves(f.moves[:0])
	if len(moves) == 0 || plies == 0 {
		return len(moves) == 0 && f.pos.InCheck()
	}
	for _, m := range moves {
		next := s.play(ply, m)
		if !s.canMate(ply+1, plies-1) {
			return false
		}
		if next.pvLength >= f.pvLength {
			f.extendPV(m, next)
		}
	}
	return true
}
