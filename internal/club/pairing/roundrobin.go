package pairing

import "github.com/chessroom/chessroom/internal/club/history"

// RoundRobin returns every round of an all-play-all by the Berger tables, with a rest as the last
// board. A double one meets everyone again with the other colour.
func RoundRobin(players int, double bool) ([][]Board, error) {
	if players < 2 {
		return nil, ErrFewPlayers
	}
	if err := history.CheckSize(players, RoundRobinRounds(players, double)); err != nil {
		return nil, err
	}
	var rounds [][]Board
	cycle := RoundRobinRounds(players, false)
	for round := range RoundRobinRounds(players, double) {
		rounds = append(rounds, bergerRound(players, round%cycle, round >= cycle))
	}
	if double && cycle > 1 { // Or someone would have one colour three times running.
		rounds[cycle-2], rounds[cycle-1] = rounds[cycle-1], rounds[cycle-2]
	}
	return rounds, nil
}

// RoundRobinRounds returns how many rounds [RoundRobin] has.
func RoundRobinRounds(players int, double bool) int {
	return (evenCount(players) - 1) * (1 + oneIf(double))
}

// bergerRound returns a round, counted from 0. All but the last seat lie on a wheel, which turns by
// half the field each round. With an odd number of players the last seat is empty.
func bergerRound(players, round int, reversed bool) (boards []Board) {
	wheel, half := evenCount(players)-1, evenCount(players)/2
	add := func(white, black int, swap bool) {
		if swap != reversed {
			white, black = black, white
		}
		boards = append(boards, newBoard(white, black, Why{AllPlayAll, min(white, black), ByTable}))
	}
	top := round * half % wheel
	if wheel < players {
		add(top, wheel, round%2 == 1)
	}
	for step := 1; step < half; step++ {
		add((top+step)%wheel, (top-step+wheel)%wheel, false)
	}
	if wheel == players {
		boards = append(boards, Board{history.Alone(top, history.ZeroBye), Why{Meeting: TurnToRest, Higher: top}})
	}
	return boards
}
