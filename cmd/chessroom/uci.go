package main

import (
	"context"

	"github.com/chessroom/chessroom/ai/uci"
)

func runUCI(ctx context.Context, args []string, stdio streams) error {
	if _, err := newFlags("uci", stdio).parse(args, 0, 0); err != nil {
		return err
	}
	return uci.Serve(ctx, stdio.in, stdio.out)
}
