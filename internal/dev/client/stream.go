package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
)

// Line is the part of a stream's line that says how it is going.
type Line struct {
	Type  string
	Error *Error
}

// Stream gives each line of an answer to heard, until the last. An error line is returned instead.
func (c *Client) Stream(ctx context.Context, as Session, method, path string, heard func(Line)) error {
	resp, err := c.open(ctx, as, method, path, nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	for lines := json.NewDecoder(resp.Body); ; {
		var line Line
		switch err := lines.Decode(&line); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case line.Error != nil:
			return line.Error
		}
		heard(line)
	}
}
