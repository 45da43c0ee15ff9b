// Package rooms is where games are played: seats, clocks, offers, spectators and the lobby.
//
// A room is an append-only log in a store. What may happen in it is decided by the pure functions
// of package [referee], which also declares the types that are aliases here. A [Service] appends
// by compare-and-set, tells watchers once the change is stored, wakes rooms whose deadline has
// come, and asks the computer for its moves. Any number of services may share one Redis, and any
// of them can serve any room.
//
// The exported structs carry the JSON form of Chessroom's API. Their times are milliseconds.
package rooms
