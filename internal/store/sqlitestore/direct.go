package sqlitestore

import (
	"context"
	"database/sql/driver"
	"errors"
)

// direct runs statements on the driver's own connection. database/sql allocates more for each
// statement than all the rest of a move does.
type direct struct {
	conn       driver.Conn
	statements map[string]driver.Stmt
	values     []driver.NamedValue
}

// directly runs work on the connection of a database that has one, within its transaction.
func (d *database) directly(ctx context.Context, work func(*direct) error) error {
	conn, err := d.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // It only goes back to the pool.
	return conn.Raw(func(raw any) error {
		if raw != d.direct.conn {
			_ = d.direct.close() // They were another connection's.
			d.direct = direct{conn: raw.(driver.Conn), statements: map[string]driver.Stmt{}}
		}
		return work(&d.direct)
	})
}

// change runs a statement and counts the rows that it changed.
func (d *direct) change(query string, values ...driver.Value) (changed int64, err error) {
	statement, known := d.statements[query]
	if !known {
		if statement, err = d.conn.Prepare(query); err != nil {
			return 0, markDamage(err)
		}
		d.statements[query] = statement
	}
	d.values = d.values[:0]
	for i, value := range values {
		d.values = append(d.values, driver.NamedValue{Ordinal: i + 1, Value: value})
	}
	result, err := statement.(driver.StmtExecContext).ExecContext(context.Background(), d.values)
	if err != nil {
		return 0, markDamage(err)
	}
	return result.RowsAffected()
}

func (d *direct) close() (err error) {
	for _, statement := range d.statements {
		err = errors.Join(err, statement.Close())
	}
	*d = direct{}
	return err
}
