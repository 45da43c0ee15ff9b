package rooms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// damagedRoomWait is how long a damaged room is left before its deadline is tried again. Only the
// host can mend it.
const damagedRoomWait = time.Hour

// damageError hides what could not be read, which is for the host's log, behind ErrDamaged. It does not
// wrap its cause, which would pass for a fault in the caller's own move or FEN.
type damageError struct{ cause error }

func (damageError) Error() string { return ErrDamaged.Error() }
func (damageError) Unwrap() error { return ErrDamaged }

func damagedEntry(stored store.Entry, cause error) error {
	return damageError{fmt.Errorf("entry %d (%s) of the room's log: %w", stored.Seq, stored.ID, cause)}
}

// noteDamage returns err. If that is damage, it names the record in the log the first time.
func (s *Service) noteDamage(kind, name string, err error) error {
	if damage, ok := errors.AsType[damageError](err); ok {
		if _, known := s.damaged.LoadOrStore([3]string{kind, name, damage.cause.Error()}, nil); !known {
			s.cfg.Log.Error("a stored record is damaged", kind, name, "error", damage.cause)
		}
	}
	return err
}

// postponeDamaged keeps a damaged room's deadline from coming up again and again.
func (s *Service) postponeDamaged(ctx context.Context, key string) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	head, _, err := s.backend.Store.Remains(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.backend.Store.Reschedule(ctx, key, head, s.node.Now().Add(damagedRoomWait))
}

// removeDamaged closes a room whose log cannot be read to its end, and takes its game out of its
// players' lists. If the readable part has that game in progress, it is kept as unfinished.
func (l *roomLog) removeDamaged(ctx context.Context, now referee.Instant) error {
	head, games, err := l.store.Remains(ctx, l.key)
	if errors.Is(err, store.ErrNotFound) {
		return ErrRoomNotFound
	}
	if err != nil {
		return unavailable(err)
	}
	readable, err := l.readAll(ctx)
	if errors.Is(err, ErrUnavailable) {
		return err
	}
	changes := store.GameChanges{Drop: games}
	if readable.state != nil {
		last, err := readable.state.LastRecordChanges(l.key, now)
		if err != nil {
			return err
		}
		changes.Put = slices.DeleteFunc(storedGames(last).Put, func(kept store.Game) bool {
			// One that ended in the unreadable part has its true record already.
			return !slices.ContainsFunc(games, func(open store.Game) bool { return open.ID == kept.ID })
		})
	}
	return conflictOrUnavailable(l.store.Delete(ctx, store.Removal{Room: l.key, After: head, Games: changes}))
}
