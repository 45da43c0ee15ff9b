package redisstore

import (
	"bytes"
	"compress/zlib"
	"context"
	"io"
	"strings"

	"github.com/chessroom/chessroom/internal/store"
)

// A review is many times the size of its game, and repetitive, so it is kept compressed.

func packReview(review []byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(review) // A bytes.Buffer does not fail.
	_ = w.Close()
	return packed.Bytes()
}

func unpackReview(packed string) ([]byte, error) {
	r, err := zlib.NewReader(strings.NewReader(packed))
	if err != nil {
		return nil, store.ErrDamaged
	}
	review, err := io.ReadAll(r)
	if err != nil {
		return nil, store.ErrDamaged
	}
	return review, nil
}

// PutReview implements [store.Games].
func (s *Store) PutReview(ctx context.Context, game string, review []byte) error {
	p, _, err := s.find(ctx, gamesKey, game)
	if err != nil {
		return err
	}
	return s.apply(ctx, putReviewScript.call(p.gameKeys(), game, packReview(review)))
}

// Review implements [store.Games].
func (s *Store) Review(ctx context.Context, game string) ([]byte, error) {
	_, packed, err := s.find(ctx, reviewsKey, game)
	if err != nil {
		return nil, err
	}
	return unpackReview(packed)
}
