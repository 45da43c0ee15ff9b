package eval

// The evaluation counts features and multiplies each count by a weight. Each constant here is where
// a feature's weights start in the weights array; the line after it says how many it has. Ranks are
// counted from the owner's side.
const (
	material    = 0               // By kind, pawn to queen.
	knightPawns = material + 5    // Per knight and own pawn.
	rookPawns   = knightPawns + 1 // Per rook and own pawn.
	queenPawns  = rookPawns + 1   // Per queen and own pawn.
	placement   = queenPawns + 1  // By kind and square, mirrored so that the own king is on files e to h.
	bishopPair  = placement + 6*64

	knightMobility = bishopPair + 1 // By the number of useful squares.
	bishopMobility = knightMobility + 9
	rookMobility   = bishopMobility + 14
	queenMobility  = rookMobility + 15

	outpost         = queenMobility + 28  // Knight, bishop; then the same when a pawn guards it.
	behindPawn      = outpost + 4         // Knight, bishop.
	farFromKing     = behindPawn + 2      // Knight to queen, per step from the own king.
	farFromEnemy    = farFromKing + 4     // Knight to queen, per step from the other king.
	bishopOwnPawns  = farFromEnemy + 4    // Per own pawn on its color; per blocked one.
	bishopLongSight = bishopOwnPawns + 2  // Sees two centre squares through pieces.
	rookFile        = bishopLongSight + 1 // Open, half-open, or closed by a blocked pawn.
	space           = rookFile + 3        // Per safe central square behind own pawns.
	contested       = space + 1           // Per square denied to the enemy's pieces.

	doubled   = contested + 1
	isolated  = doubled + 1   // On a closed file; on a half-open one.
	backward  = isolated + 2  // Likewise.
	supported = backward + 2  // By rank.
	phalanx   = supported + 8 // By rank.

	passed          = phalanx + 8 // This and the next seven are by rank.
	candidate       = passed + 8
	passedSupported = candidate + 8
	passedOwnKing   = passedSupported + 8 // Per step of distance.
	passedEnemyKing = passedOwnKing + 8   // Per step of distance.
	passedBlocked   = passedEnemyKing + 8
	passedSafeStep  = passedBlocked + 8
	passedSafePath  = passedSafeStep + 8
	passedEdge      = passedSafePath + 8 // Per file from the edge.
	passedRook      = passedEdge + 1     // Own rook behind it; enemy rook behind it.
	unstoppable     = passedRook + 2

	shelter      = unstoppable + 1  // By file (the king's, towards the edge, towards the centre) and the own pawn's rank.
	storm        = shelter + 3*8    // Likewise for the enemy's pawn.
	blockedStorm = storm + 3*8      // By rank.
	kingToPawn   = blockedStorm + 8 // Per step to the nearest pawn.
	kingExposure = kingToPawn + 1   // Per square from which a queen would attack the king.
	flankAttacks = kingExposure + 1 // Per attack on the enemy king's wing.
	flankDefence = flankAttacks + 1 // Per guarded square on the own king's wing.

	// Threats come twice: by the side that is waiting, then by the side to move.
	threatByPawn  = flankDefence + 1    // By victim.
	threatByMinor = threatByPawn + 2*5  // By victim.
	threatByRook  = threatByMinor + 2*5 // By victim.
	hanging       = threatByRook + 2*5  // By victim: attacked and not defended.
	threatByKing  = hanging + 2*5
	threatByPush  = threatByKing + 2
	queenHarassed = threatByPush + 2 // Per safe square from which a knight, or a slider, would attack it.

	tempo = queenHarassed + 2*2

	// FirstDanger starts the weights that add up to the danger to a king. The attacker earns the
	// square of their sum in the middlegame, since attackers are worth more together.
	FirstDanger    = tempo + 1
	dangerAttacker = FirstDanger        // Knight to queen, per piece that attacks the king's zone.
	dangerAttacks  = dangerAttacker + 4 // Per attack on the zone.
	dangerWeak     = dangerAttacks + 1  // Per attacked square there that only king or queen defends.
	dangerCheck    = dangerWeak + 1     // Knight to queen, per safe check.
	dangerUnsafe   = dangerCheck + 4    // Per other check.
	dangerNoQueen  = dangerUnsafe + 1
	dangerCover    = dangerNoQueen + 1 // Per own pawn in the zone.
	dangerGuards   = dangerCover + 1   // Per zone square that a minor piece defends.
	dangerToMove   = dangerGuards + 1
	dangerBase     = dangerToMove + 1

	// FirstScale starts the weights that scale a lead in a drawish ending, in units of FullScale.
	// The first five are by the number of the leader's pawns.
	FirstScale         = dangerBase + 1
	scaleUsual         = FirstScale
	scaleOneWing       = scaleUsual + 9
	scaleRooks         = scaleOneWing + 9
	scaleOppositePure  = scaleRooks + 9
	scaleOppositeMixed = scaleOppositePure + 9
	scalePawnEnding    = scaleOppositeMixed + 9
	scaleSlightEdge    = scalePawnEnding + 1 // No pawns, and no more than a minor piece ahead.
	scaleCannotWin     = scaleSlightEdge + 1

	// Count is the number of weights.
	Count = scaleCannotWin + 1
)

// The terms in which an evaluation is explained.
const (
	termMaterial   = "Material"
	termPlacement  = "Piece placement"
	termBishopPair = "Bishop pair"
	termMobility   = "Mobility"
	termActivity   = "Piece activity"
	termPawns      = "Pawn structure"
	termPassed     = "Passed pawns"
	termKing       = "King safety"
	termThreats    = "Threats"
	termTempo      = "Right to move"
	termEnding     = "Kind of ending"
)

// Table describes one feature's weights.
type Table struct {
	Name  string // Of the constant.
	Start int
	Term  string
	Row   int // If not 0, the weights form rows this long, in which neighbours should be alike.
	Prior Score
}

// Tables lists the features in order. A prior is where fitting starts, and where a weight stays if
// the games say nothing about it.
var Tables = []Table{
	{Name: "material", Start: material, Term: termMaterial},
	{Name: "knightPawns", Start: knightPawns, Term: termMaterial},
	{Name: "rookPawns", Start: rookPawns, Term: termMaterial},
	{Name: "queenPawns", Start: queenPawns, Term: termMaterial},
	{Name: "placement", Start: placement, Term: termPlacement, Row: 8},
	{Name: "bishopPair", Start: bishopPair, Term: termBishopPair, Prior: S(25, 50)},
	{Name: "knightMobility", Start: knightMobility, Term: termMobility, Row: 9},
	{Name: "bishopMobility", Start: bishopMobility, Term: termMobility, Row: 14},
	{Name: "rookMobility", Start: rookMobility, Term: termMobility, Row: 15},
	{Name: "queenMobility", Start: queenMobility, Term: termMobility, Row: 28},
	{Name: "outpost", Start: outpost, Term: termActivity, Prior: S(10, 10)},
	{Name: "behindPawn", Start: behindPawn, Term: termActivity},
	{Name: "farFromKing", Start: farFromKing, Term: termActivity},
	{Name: "farFromEnemy", Start: farFromEnemy, Term: termActivity},
	{Name: "bishopOwnPawns", Start: bishopOwnPawns, Term: termActivity},
	{Name: "bishopLongSight", Start: bishopLongSight, Term: termActivity},
	{Name: "rookFile", Start: rookFile, Term: termActivity},
	{Name: "space", Start: space, Term: termActivity},
	{Name: "contested", Start: contested, Term: termActivity},
	{Name: "doubled", Start: doubled, Term: termPawns, Prior: S(-10, -10)},
	{Name: "isolated", Start: isolated, Term: termPawns, Prior: S(-10, -10)},
	{Name: "backward", Start: backward, Term: termPawns},
	{Name: "supported", Start: supported, Term: termPawns, Prior: S(10, 10)},
	{Name: "phalanx", Start: phalanx, Term: termPawns, Prior: S(10, 10)},
	{Name: "passed", Start: passed, Term: termPassed},
	{Name: "candidate", Start: candidate, Term: termPassed},
	{Name: "passedSupported", Start: passedSupported, Term: termPassed},
	{Name: "passedOwnKing", Start: passedOwnKing, Term: termPassed},
	{Name: "passedEnemyKing", Start: passedEnemyKing, Term: termPassed},
	{Name: "passedBlocked", Start: passedBlocked, Term: termPassed},
	{Name: "passedSafeStep", Start: passedSafeStep, Term: termPassed},
	{Name: "passedSafePath", Start: passedSafePath, Term: termPassed},
	{Name: "passedEdge", Start: passedEdge, Term: termPassed},
	{Name: "passedRook", Start: passedRook, Term: termPassed},
	{Name: "unstoppable", Start: unstoppable, Term: termPassed, Prior: S(0, 200)},
	{Name: "shelter", Start: shelter, Term: termKing},
	{Name: "storm", Start: storm, Term: termKing},
	{Name: "blockedStorm", Start: blockedStorm, Term: termKing},
	{Name: "kingToPawn", Start: kingToPawn, Term: termActivity},
	{Name: "kingExposure", Start: kingExposure, Term: termKing},
	{Name: "flankAttacks", Start: flankAttacks, Term: termKing},
	{Name: "flankDefence", Start: flankDefence, Term: termKing},
	{Name: "threatByPawn", Start: threatByPawn, Term: termThreats, Prior: S(40, 40)},
	{Name: "threatByMinor", Start: threatByMinor, Term: termThreats, Prior: S(20, 20)},
	{Name: "threatByRook", Start: threatByRook, Term: termThreats, Prior: S(15, 15)},
	{Name: "hanging", Start: hanging, Term: termThreats, Prior: S(10, 10)},
	{Name: "threatByKing", Start: threatByKing, Term: termThreats},
	{Name: "threatByPush", Start: threatByPush, Term: termThreats, Prior: S(10, 10)},
	{Name: "queenHarassed", Start: queenHarassed, Term: termThreats},
	{Name: "tempo", Start: tempo, Term: termTempo, Prior: S(15, 10)},
	{Name: "dangerAttacker", Start: dangerAttacker, Prior: S(30, 10)},
	{Name: "dangerAttacks", Start: dangerAttacks, Prior: S(10, 10)},
	{Name: "dangerWeak", Start: dangerWeak, Prior: S(20, 10)},
	{Name: "dangerCheck", Start: dangerCheck, Prior: S(80, 40)},
	{Name: "dangerUnsafe", Start: dangerUnsafe, Prior: S(10, 10)},
	{Name: "dangerNoQueen", Start: dangerNoQueen, Prior: S(-150, -150)},
	{Name: "dangerCover", Start: dangerCover},
	{Name: "dangerGuards", Start: dangerGuards},
	{Name: "dangerToMove", Start: dangerToMove},
	{Name: "dangerBase", Start: dangerBase},
	{Name: "scaleUsual", Start: scaleUsual, Row: 9, Prior: S(FullScale, FullScale)},
	{Name: "scaleOneWing", Start: scaleOneWing, Row: 9, Prior: S(FullScale, FullScale)},
	{Name: "scaleRooks", Start: scaleRooks, Row: 9, Prior: S(FullScale, FullScale)},
	{Name: "scaleOppositePure", Start: scaleOppositePure, Row: 9, Prior: S(FullScale/2, FullScale/2)},
	{Name: "scaleOppositeMixed", Start: scaleOppositeMixed, Row: 9, Prior: S(FullScale, FullScale)},
	{Name: "scalePawnEnding", Start: scalePawnEnding, Prior: S(FullScale, FullScale)},
	{Name: "scaleSlightEdge", Start: scaleSlightEdge, Prior: S(FullScale/4, FullScale/4)},
	{Name: "scaleCannotWin", Start: scaleCannotWin},
}

// TableEnd returns the index after the last weight of Tables[i].
func TableEnd(i int) int {
	if i+1 < len(Tables) {
		return Tables[i+1].Start
	}
	return Count
}

// Priors returns what a beginner is taught: the pieces' values, and that it is good to have moves
// and to push passed pawns.
func Priors() (w [Count]Score) {
	for i, table := range Tables {
		for j := table.Start; j < TableEnd(i); j++ {
			w[j] = table.Prior
			if table.Term == termMobility {
				moves := j - table.Start - table.Row/3
				w[j] = S(3*moves, 3*moves)
			}
		}
	}
	copy(w[material:], []Score{S(80, 110), S(325, 350), S(325, 350), S(475, 600), S(975, 1100)})
	for rank := 1; rank < 7; rank++ {
		w[passed+rank] = S(rank*rank, 3*rank*rank)
	}
	return w
}
