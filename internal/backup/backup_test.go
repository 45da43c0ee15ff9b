package backup

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/redisstore"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

func opened(t testing.TB, s store.Store, err error) store.Store {
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func sqlite(t testing.TB) func(bool) store.Store {
	dir := t.TempDir()
	return func(serving bool) store.Store {
		s, err := sqlitestore.Open(t.Context(), dir, sqlitestore.Options{Serving: serving})
		return opened(t, s, err)
	}
}

func redis(t testing.TB) func(bool) store.Store {
	url := redistest.Start(t).URL()
	return func(serving bool) store.Store {
		s, err := redisstore.Open(t.Context(), url, redisstore.Options{Serving: serving})
		return opened(t, s, err)
	}
}

func backUp(f *storetest.Fixture) []byte {
	var file bytes.Buffer
	_, err := Write(f.Ctx, &file, f.Store)
	f.OK(err)
	return file.Bytes()
}

func populated(t testing.TB) *storetest.Fixture {
	f := storetest.New(t, sqlite)
	f.Populate()
	return f
}

func TestEverythingMovesFromSQLiteToRedisAndBack(t *testing.T) {
	from := populated(t)
	want := from.Dump()
	for _, backend := range []storetest.Backend{redis, sqlite} {
		into := storetest.New(t, backend)
		summary, err := Restore(into.Ctx, into.Store, bytes.NewReader(backUp(from)))
		into.OK(err)
		into.Equal(summary, Summary{Players: 3, Rooms: 2, Games: 2, Docs: 2})
		into.Equal(into.Dump(), want)

		_, err = Restore(into.Ctx, into.Store, bytes.NewReader(backUp(from)))
		into.Fails(err, store.ErrNotEmpty)
		from = into
	}
}

func TestAnEmptyStoreIsBackedUp(t *testing.T) {
	f := storetest.New(t, sqlite)
	_, err := Restore(f.Ctx, f.Store, bytes.NewReader(backUp(f)))
	f.OK(err)
	f.IsEmpty()
}

func TestEveryCutAndEveryDamagedByteIsRefused(t *testing.T) {
	file := backUp(populated(t))
	f := storetest.New(t, sqlite)
	refuse := func(what string, bad []byte) {
		t.Helper()
		if _, err := Restore(f.Ctx, f.Store, bytes.NewReader(bad)); !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNotABackup) {
			t.Fatalf("%s: %v", what, err)
		}
	}
	plain := decompress(f, file)
	for i := range file {
		refuse(fmt.Sprint("cut at ", i), file[:i])
		flipped := slices.Clone(file)
		flipped[i] ^= 0xff
		// Some bytes, such as the date in gzip's header, are no part of what the file holds.
		if got, err := tryDecompress(flipped); err != nil || got != plain {
			refuse(fmt.Sprint("damaged at ", i), flipped)
		}
	}
	refuse("twice over", slices.Concat(file, file))
	refuse("with something after it", slices.Concat(file, []byte("\n")))
	f.IsEmpty()
}

func TestAFileThatIsWholeButWrongIsRefused(t *testing.T) {
	plain := decompress(populated(t), backUp(populated(t)))
	lines := strings.SplitAfter(plain, "\n")
	f := storetest.New(t, sqlite)
	for name, c := range map[string]struct {
		plain string
		want  error
	}{
		"another kind of file": {"[Event \"Casual game\"]\n", ErrNotABackup},
		"a newer format":       {fmt.Sprintf(`{"file":%q,"format":%d}`, signature, store.FormatVersion+1), store.ErrNewerFormat},
		"no last line":         {strings.Join(lines[:len(lines)-2], ""), ErrDamaged},
		"a line short":         {strings.Replace(plain, lines[3], "", 1), ErrDamaged},
		"an unknown record":    {strings.Replace(plain, `{"timeline"`, `{"club"`, 1), ErrDamaged},
		"a gap in a log":       {strings.Replace(plain, `"seq":8`, `"seq":9`, 1), ErrDamaged},
		"a room without a log": {strings.Replace(plain, `"entries"`, `"other"`, 1), ErrDamaged},
	} {
		if _, err := Restore(f.Ctx, f.Store, bytes.NewReader(compress(c.plain))); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	f.IsEmpty()
}

func TestAFileThatPowerShellRedirectedIsNamed(t *testing.T) {
	f := storetest.New(t, sqlite)
	recoded := []byte{0xff, 0xfe}
	for _, b := range backUp(f) {
		recoded = append(recoded, b, 0)
	}
	_, err := Restore(f.Ctx, f.Store, bytes.NewReader(recoded))
	f.Fails(err, errRecoded)
}

func TestAFailedBackupLeavesTheLastOne(t *testing.T) {
	f, dir := populated(t), t.TempDir()
	path := filepath.Join(dir, "club.backup")
	_, err := WriteFile(f.Ctx, path, f.Store)
	f.OK(err)

	cancelled, cancel := context.WithCancel(f.Ctx)
	cancel()
	_, err = WriteFile(cancelled, path, f.Store)
	f.Fails(err, context.Canceled)
	file, err := os.ReadFile(path)
	f.OK(err)
	f.Equal(file, backUp(f))
	left, err := os.ReadDir(dir)
	f.OK(err)
	f.Equal(len(left), 1)
}

// Whatever read accepts can be written and read again.
func FuzzRead(f *testing.F) {
	source := populated(f)
	f.Add(decompress(source, backUp(source)))
	f.Fuzz(func(t *testing.T, plain string) {
		_, _ = read(bytes.NewReader(compress(plain)), func(record store.Record) error {
			again, err := lineOf(record).record()
			if err != nil || fmt.Sprintf("%T", again) != fmt.Sprintf("%T", record) {
				t.Errorf("%+v came back as %+v (error: %v)", record, again, err)
			}
			return nil
		})
	})
}

func compress(plain string) []byte {
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.NoCompression)
	_, _ = io.WriteString(w, plain)
	_ = w.Close()
	return file.Bytes()
}

func decompress(f *storetest.Fixture, file []byte) string {
	plain, err := tryDecompress(file)
	f.OK(err)
	return plain
}

func tryDecompress(file []byte) (string, error) {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return "", err
	}
	plain, err := io.ReadAll(r)
	return string(plain), err
}
