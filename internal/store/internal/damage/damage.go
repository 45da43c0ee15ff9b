// Package damage names the stored values that cannot be decoded.
package damage

import (
	"fmt"
	"log/slog"
	"sync"
)

// Handler decides what becomes of a value that cannot be read, such as `game "x"`. It returns nil
// to have the value left out, or else the error that ends the whole read.
type Handler func(what string, cause error) error

// Name names a value for a Handler.
func Name(noun, key string) string { return fmt.Sprintf("%s %q", noun, key) }

// Refuse is the Handler of a read that must be whole.
func Refuse(what string, cause error) error { return fmt.Errorf("%s: %w", what, cause) }

// Skip returns a Handler that leaves every value out, and logs each the first time.
func Skip(log *slog.Logger) Handler {
	var logged sync.Map
	return func(what string, cause error) error {
		if _, known := logged.LoadOrStore(what, true); !known {
			log.Error("a damaged value is left out", "value", what, "error", cause)
		}
		return nil
	}
}

// Report returns a Handler that leaves every value out, and names each to lost.
func Report(lost func(what string)) Handler {
	return func(what string, _ error) error {
		lost(what)
		return nil
	}
}
