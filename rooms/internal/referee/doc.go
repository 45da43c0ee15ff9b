// Package referee decides what may happen in a room. It is pure: it reads no store, clock or source
// of chance, takes no lock and starts nothing.
//
//	State + Command + Facts → events     [State.Decide]
//	State + Facts           → events     [State.Overdue], at the [State.Deadline]
//	State + Entry           → State      [State.After]
//	State + Facts           → Room       [State.View]
//
// Package rooms gives the types of the API their released names by alias. A method that is exported
// on one of those is a promise to other programs, so they get functions instead.
package referee
