package sqlitestore

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

const (
	format1Set = "../../../cmd/chessroom/testdata/stored/format-1/sqlite"
	pageBytes  = 4096
)

func format1(t *testing.T) (f *storetest.Fixture, dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(format1Set)); err != nil {
		t.Fatal(err)
	}
	return storetest.NewTool(t, in(dir)), dir
}

// folderWith returns a folder that has been served, with these contents of its database and journal.
func folderWith(f *storetest.Fixture, database, journal []byte) string {
	dir := f.T.TempDir()
	for name, content := range map[string][]byte{FileName: database, FileName + "-wal": journal, lockName: nil} {
		f.OK(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir
}

func contentOf(f *storetest.Fixture, dir, name string) []byte {
	content, err := os.ReadFile(filepath.Join(dir, name))
	f.OK(err)
	return content
}

func TestAToolUpgradesNothing(t *testing.T) {
	f, _ := format1(t)
	f.CheckOlderFormat()
}

func TestNothingIsUpgradedUnderAnOlderServer(t *testing.T) {
	f, dir := format1(t)
	lock, err := lockFolder(dir)
	f.OK(err)
	defer lock.Close()
	_, err = Open(f.Ctx, dir, Options{Serving: true})
	f.Fails(err, ErrInUse)
	f.CheckOlderFormat()
}

// An upgrade writes only to the end of the journal, so a kill leaves some beginning of that.
func TestAnUpgradeThatIsKilledAtAnyPointIsFinishedByTheNextStart(t *testing.T) {
	t.Parallel()
	f, dir := format1(t)
	want := f.Dump()
	f.Open(true)
	database, journal := contentOf(f, dir, FileName), contentOf(f, dir, FileName+"-wal")
	formats := map[int]bool{}
	for cut := 0; cut < len(journal)+pageBytes/2; cut += pageBytes / 2 {
		killed := storetest.NewTool(t, in(folderWith(f, database, journal[:min(cut, len(journal))])))
		format, err := killed.Store.Format(f.Ctx)
		f.OK(err)
		formats[format] = true
		f.OK(killed.Store.Close())
		killed.Store = killed.Open(true)
		f.Equal(killed.Dump(), want)
		killed.PutDoc("cup", "a", storetest.Tagged("open"))
		f.OK(killed.Store.Close())
	}
	f.Equal(formats, map[int]bool{1: true, store.FormatVersion: true})
}
