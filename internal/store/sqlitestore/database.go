package sqlitestore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// database is a pool of connections that compiles each statement once.
type database struct {
	pool       *sql.DB
	statements sync.Map // SQL → *sql.Stmt
	direct     direct   // guarded by the pool's one connection
}

// session runs statements on behalf of one caller.
type session struct {
	ctx context.Context
	db  *database
}

// args are the values of a statement's parameters.
type args = []any

func (d *database) close() error { return errors.Join(d.direct.close(), d.pool.Close()) }

func (d *database) session(ctx context.Context) session { return session{ctx, d} }

func (s session) prepare(query string) (*sql.Stmt, error) {
	if known, ok := s.db.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := s.db.pool.PrepareContext(s.ctx, query)
	if err != nil {
		return nil, err
	}
	if known, raced := s.db.statements.LoadOrStore(query, statement); raced {
		return known.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (s session) exec(query string, values ...any) error {
	_, err := s.change(query, values...)
	return err
}

// change runs a statement and counts the rows that it changed.
func (s session) change(query string, values ...any) (int64, error) {
	statement, err := s.prepare(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.ExecContext(s.ctx, values...)
	if err != nil {
		return 0, markDamage(err)
	}
	return result.RowsAffected()
}

// changeOr runs a statement, and returns refusal if it changed no row.
func (s session) changeOr(refusal error, query string, values ...any) error {
	changed, err := s.change(query, values...)
	if err == nil && changed == 0 {
		return refusal
	}
	return err
}

// get reads one row, or returns [store.ErrNotFound].
func (s session) get(query string, values args, into ...any) error {
	statement, err := s.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.QueryContext(s.ctx, values...)
	if err != nil {
		return markDamage(err)
	}
	defer func() { _ = rows.Close() }()
	if !rows.Next() {
		return cmp.Or(markDamage(rows.Err()), store.ErrNotFound)
	}
	if err := s.scan(rows, into); err != nil {
		return err
	}
	return rows.Close()
}

// scan decodes the current row.
func (s session) scan(rows *sql.Rows, into []any) error {
	if err := rows.Scan(into...); err != nil {
		return cmp.Or(s.ctx.Err(), fmt.Errorf("%w: %w", store.ErrDamaged, err))
	}
	return nil
}

// transact makes the statements of work one transaction. It needs a database of one connection.
func (s session) transact(work func() error) error {
	if err := s.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	err := work()
	if err == nil {
		err = s.exec("COMMIT")
	}
	if err != nil {
		// This fails, harmlessly, after errors on which SQLite has rolled back by itself.
		_ = s.db.session(context.WithoutCancel(s.ctx)).exec("ROLLBACK")
	}
	return err
}

// list reads all rows, or those before a damaged page. columns says where the columns of a row go.
func list[T any](s session, columns func(*T) []any, query string, values ...any) ([]T, error) {
	return shape[T]{columns: columns}.read(s, nil, unlimited, query, values...)
}

// shape is a kind of row of which one that is damaged can be left out.
type shape[T any] struct {
	columns func(*T) []any
	name    func(T) string // for a [damage.Handler], from the first columns
}

const unlimited = math.MaxInt

// read returns the first limit rows that can be decoded. The query needs no LIMIT if an index gives
// its order, since SQLite finds each row only when it is asked for.
func (sh shape[T]) read(s session, damaged damage.Handler, limit int, query string, values ...any) ([]T, error) {
	statement, err := s.prepare(query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(s.ctx, values...)
	if err != nil {
		return nil, markDamage(err)
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for len(all) < limit && rows.Next() {
		var row T
		err := s.scan(rows, sh.columns(&row))
		if err == nil {
			all = append(all, row)
		} else if damaged != nil && errors.Is(err, store.ErrDamaged) {
			err = damaged(sh.name(row), err)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, markDamage(rows.Err())
}

// single is the columns of a row that has one.
func single[T any](value *T) []any { return []any{value} }

// pageSize is how many rows a walk over a whole table holds at once.
const pageSize = 256

// walk visits rows a page at a time, so that visit may use the database. next reads the page that
// follows a row; it is first given start.
func walk[T any](start T, next func(after T) ([]T, error), visit func(T) error) error {
	for {
		page, err := next(start)
		if err != nil {
			return err
		}
		for _, row := range page {
			if err := visit(row); err != nil {
				return err
			}
		}
		if len(page) < pageSize {
			return nil
		}
		start = page[len(page)-1]
	}
}

// millis scans a column of milliseconds into a time. NULL leaves the time as it is.
type millis struct{ into *time.Time }

func (m millis) Scan(column any) error {
	var value sql.NullInt64
	err := value.Scan(column)
	if value.Valid {
		*m.into = time.UnixMilli(value.Int64)
	}
	return err
}
