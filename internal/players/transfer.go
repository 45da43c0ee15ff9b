package players

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/typed"
)

const (
	// TransferTTL is how long a transfer code can be used.
	TransferTTL = 10 * time.Minute
	// TransferLength is in characters. The page tells a transfer code from a card by it.
	TransferLength = 10
)

// OfferTransfer returns a code that Transfer accepts once, within TransferTTL, and only while the
// token that asked for it is good.
func (d *Directory) OfferTransfer(ctx context.Context, by Holder) (string, error) {
	if by.Token.Limited {
		return "", ErrLimited
	}
	code := typed.NewCode(TransferLength)
	if _, err := d.store.PutTicket(ctx, transferKey(code), by.ID+" "+by.Token.Hash, TransferTTL); err != nil {
		return "", fmt.Errorf("storing a transfer code: %w", err)
	}
	return code, nil
}

// Transfer spends a code, in any case and spacing, for a new token. The player's others stay good.
func (d *Directory) Transfer(ctx context.Context, code string) (grant Grant, err error) {
	ticket, err := d.store.TakeTicket(ctx, transferKey(code))
	if err != nil {
		return Grant{}, ifMissing(err, ErrTransferNotFound)
	}
	id, voucher, _ := strings.Cut(ticket, " ") // A code that was made in format 1 has no voucher.
	if voucher != "" {
		_, err = d.holder(ctx, voucher) // It may have ended, which the store does not judge.
	}
	if err == nil {
		grant, err = d.issue(ctx, id, Terms{}, voucher)
	}
	if errors.Is(err, ErrUnknown) {
		err = ErrTransferNotFound
	}
	return grant, err
}

func transferKey(code string) string { return "transfer:" + hash(typed.Normal(code)) }
