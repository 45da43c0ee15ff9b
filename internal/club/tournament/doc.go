// Package tournament is a tournament's stored state and its rules: state + command + facts → state,
// and state → what people see. Like a room's referee, it has no store, lock, clock or chance of its
// own. Package director runs it.
package tournament
