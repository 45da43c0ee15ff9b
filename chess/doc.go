// Package chess holds the rules of standard chess and Chess960: positions, legal moves, FEN, SAN
// and UCI notation, and the ways in which a game ends by itself.
//
// A [Position] is a small comparable value, checked once by [ParseFEN] and kept valid by playing
// legal moves on it. A [Game] adds the history that repetition needs. Methods that only read may
// be called from any number of goroutines.
package chess
