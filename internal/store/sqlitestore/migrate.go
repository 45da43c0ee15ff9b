package sqlitestore

import (
	"context"
	"embed"
	"fmt"

	"github.com/chessroom/chessroom/internal/store"
)

// schema/N.sql takes a database from format N-1 to format N. A new one runs them all.
//
//go:embed schema/*.sql
var schema embed.FS

func (s session) format() (format int, err error) {
	err = s.get("PRAGMA user_version", nil, &format)
	return format, err
}

// Format implements [store.Dumps].
func (s *Store) Format(ctx context.Context) (int, error) { return s.reads.session(ctx).format() }

// migrate refuses the data of a later release, and brings other data up to date if wanted says so
// of its format, which is 0 for a new file. It is one transaction, so a kill leaves the old format.
func (s *Store) migrate(ctx context.Context, wanted func(format int) (bool, error)) error {
	db := s.writes.session(ctx)
	var from, to int
	err := db.transact(func() (err error) {
		if from, err = db.format(); err != nil {
			return err
		}
		if from > store.FormatVersion {
			return store.NewerFormat(from)
		}
		if ok, err := wanted(from); !ok {
			return err
		}
		for next := from + 1; next <= store.FormatVersion; next++ {
			step, err := schema.ReadFile(fmt.Sprintf("schema/%d.sql", next))
			if err != nil {
				return err
			}
			if err := db.exec(fmt.Sprintf("%s PRAGMA user_version = %d;", step, next)); err != nil {
				return fmt.Errorf("upgrading to format %d: %w", next, err)
			}
			to = next
		}
		return nil
	})
	if err == nil && from > 0 && to > from {
		s.log.Info("upgraded the store", "from", from, "to", to)
	}
	return err
}
