package main

import (
	"context"
	"fmt"
	"runtime/debug"
)

// release is the version of a build that carries no other, as one made outside a Git clone.
const release = "v0.1.0-dev"

func runVersion(_ context.Context, args []string, stdio streams) error {
	if _, err := newFlags("version", stdio).parse(args, 0, 0); err != nil {
		return err
	}
	_, err := fmt.Fprintln(stdio.out, "chessroom", version())
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return release
}
