package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/rooms"
)

// adminAction is one thing that "chessroom admin" does. An operand in brackets may be left out.
type adminAction struct{ name, operands, summary string }

var adminActions = []adminAction{
	{"rooms", "", "List the rooms, private ones too"},
	{"close", "ROOM", "Close a room; a game in progress is kept as unfinished"},
	{"players", "[TEXT]", "List the players, or those whose names contain TEXT"},
	{"rename", "PLAYER NAME", "Change a player's name, in past games too"},
	{"block", "PLAYER", "Disconnect a player and refuse their session"},
	{"unblock", "PLAYER", "Let a blocked player back in"},
	{"erase", "PLAYER", "Remove a player's name, sessions and chat for good"},
	{"host-link", "", "Print a link that makes one person a host, within an hour"},
	{"export", "[DATE]", "Print the finished games, or those since DATE, as one PGN"},
	{"mute", "PLAYER", "Keep a player from chatting"},
	{"unmute", "PLAYER", "Let a muted player chat again"},
}

func (a adminAction) usage() string { return strings.TrimSpace(a.name + " " + a.operands) }

func (a adminAction) takes(operands int) bool {
	most := len(strings.Fields(a.operands))
	return operands <= most && operands >= most-strings.Count(a.operands, "[")
}

func runAdmin(ctx context.Context, args []string, stdio streams) error {
	f := newFlags("admin [FLAGS] ACTION", stdio)
	where := addStoreFlags(f)
	operands, err := f.parse(args, 0, len(args))
	if errors.Is(err, flag.ErrHelp) {
		printAdminActions(stdio)
	}
	if err != nil {
		return err
	}
	if err := checkAdminCall(operands); err != nil {
		return err
	}
	operands = append(operands, "") // for an operand that was left out
	action, subject := operands[0], operands[1]
	var since time.Time
	if action == "export" && subject != "" {
		if since, err = parseDate(subject); err != nil {
			return err
		}
	}

	b, err := where.openExisting(ctx, stdio)
	if err != nil {
		return err
	}
	defer b.Close()
	console := admin.Console{Office: admin.NewOffice(b, where.config(stdio).Log), Out: stdio.out}
	switch action {
	case "rooms":
		return console.ListRooms(ctx)
	case "close":
		return console.CloseRoom(ctx, subject)
	case "players":
		return console.ListPlayers(ctx, subject)
	case "rename":
		return console.Rename(ctx, subject, operands[2])
	case "mute":
		return console.Mute(ctx, subject)
	case "unmute":
		return console.Unmute(ctx, subject)
	case "block":
		return console.Block(ctx, subject)
	case "unblock":
		return console.Unblock(ctx, subject)
	case "erase":
		return console.Erase(ctx, subject)
	case "host-link":
		return printHostLink(ctx, b, stdio.out)
	default:
		count, err := console.Export(ctx, since)
		if errors.Is(err, rooms.ErrDamaged) {
			fmt.Fprintf(stdio.err, "Warning: %v.\n", err)
			err = nil
		}
		if err == nil {
			fmt.Fprintf(stdio.err, "Exported %s.\n", counted(count, "game"))
		}
		return err
	}
}

func checkAdminCall(operands []string) error {
	var known []string
	for _, action := range adminActions {
		known = append(known, action.name)
	}
	if len(operands) == 0 {
		return usagef("admin needs an action: %s", strings.Join(known, ", "))
	}
	i := slices.Index(known, operands[0])
	if i < 0 {
		return usagef("unknown action %q; admin has %s", operands[0], strings.Join(known, ", "))
	}
	if action := adminActions[i]; !action.takes(len(operands) - 1) {
		return usagef("usage: chessroom admin %s (put quotes round a name with spaces)", action.usage())
	}
	return nil
}

// parseDate takes a day to begin at midnight UTC, as the dates in a PGN do.
func parseDate(text string) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if date, err := time.Parse(layout, text); err == nil {
			return date, nil
		}
	}
	return time.Time{}, usagef("%q is not a date like 2026-09-01 or 2026-09-01T15:30:00+02:00", text)
}

func printAdminActions(stdio streams) {
	fmt.Fprint(stdio.out, "\nActions, which take effect at once on every running server:\n\n")
	for _, action := range adminActions {
		fmt.Fprintf(stdio.out, "  %-20s %s\n", action.usage(), action.summary)
	}
	fmt.Fprint(stdio.out, "\nPLAYER is an id, or a name that only one player has. DATE is like 2026-09-01, in UTC.\n")
}
