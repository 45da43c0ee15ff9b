package redisstore

import (
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

var errForbidden = errors.New("the ACL of the Redis user lacks a right that Chessroom needs (docs/storage.md has a rule that works)")

// isForbidden recognises a refusal by an ACL. Inside a script it has no code, and Redis 7.0 and 7.2
// word it differently.
func isForbidden(err error) bool {
	return err != nil && (redis.IsPermissionError(err) ||
		strings.Contains(err.Error(), "The user executing the script") || strings.Contains(err.Error(), "ACL failure in script"))
}

// explain names the refusals that a host has to act on.
func explain(err error) error {
	switch {
	case isForbidden(err):
		return fmt.Errorf("%w: %w", errForbidden, err)
	case redis.IsOOMError(err):
		return fmt.Errorf("%w: raise Redis's maxmemory, or make room with --keep-games: %w", store.ErrFull, err)
	}
	return err
}
