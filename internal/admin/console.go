// Package admin is what a host does to a store. An [Office] does the work, for the host's page and
// for the [Console], which words it for the command line. It works beside running
// servers, which hear of each change through the store, or with none running.
package admin

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/chessroom/chessroom/rooms"
)

// Console acts through an office, and reports to Out.
type Console struct {
	Office *Office
	Out    io.Writer
}

// ListRooms prints every room, private ones too.
func (c Console) ListRooms(ctx context.Context) error {
	all, err := c.Office.rooms.Rooms(ctx)
	if err != nil {
		return err
	}
	table := [][]string{{"ROOM", "ACCESS", "STATUS", "PLIES", "WATCHING", "WHITE", "BLACK"}}
	for _, room := range all {
		if room.Damaged {
			table = append(table, []string{room.Name, "-", "damaged", "-", "-", "-", "-"})
			continue
		}
		access := "public"
		if room.Private {
			access = "private"
		}
		table = append(table, []string{
			room.Name, access, string(room.Status), fmt.Sprint(room.Game.Plies), fmt.Sprint(room.Spectators),
			describeSeat(room.White), describeSeat(room.Black),
		})
	}
	return c.printTable(table)
}

func describeSeat(seat *rooms.Seat) string {
	switch {
	case seat == nil:
		return "-"
	case seat.Computer:
		return seat.Name
	}
	return describe(seat.Name, seat.ID)
}

func describe(name, id string) string { return fmt.Sprintf("%s (%s)", name, id) }

// CloseRoom removes a room and sends everyone out of it. A game in progress is kept as unfinished.
func (c Console) CloseRoom(ctx context.Context, name string) error {
	err := c.Office.CloseRoom(ctx, name)
	if errors.Is(err, rooms.ErrRoomNotFound) {
		return fmt.Errorf("there is no room called %q", name)
	}
	if err != nil {
		return err
	}
	return c.report("Closed %s.", name)
}

// Export prints the games that ended at or after since as one PGN, and counts them. An error that
// wraps [rooms.ErrDamaged] names the only ones that were left out.
func (c Console) Export(ctx context.Context, since time.Time) (int, error) {
	out := bufio.NewWriter(c.Out)
	count, err := c.Office.Export(ctx, out, since)
	return count, cmp.Or(out.Flush(), err)
}

func (c Console) report(format string, args ...any) error {
	_, err := fmt.Fprintf(c.Out, format+"\n", args...)
	return err
}

// printTable needs no escaping: no name holds a tab or any other control character.
func (c Console) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(c.Out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}
