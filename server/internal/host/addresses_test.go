package host

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/lan"
)

func TestAPickedAddressLapsesWithTheMachinesOwn(t *testing.T) {
	const wifi, cable = "http://192.168.1.20:8080/chess/", "http://10.0.0.5:8080/chess/"
	own := []lan.Address{{IP: netip.MustParseAddr("192.168.1.20")}, {IP: netip.MustParseAddr("10.0.0.5")}}
	a := &Addresses{BasePath: "/chess", LANURL: wifi, List: func() []lan.Address { return own }}
	a.ListenOn(&net.TCPAddr{IP: net.IPv6unspecified, Port: 8080})
	picked, typed := settings.Settings{Address: wifi, OwnAddress: a.isOwn(wifi)}, settings.Settings{Address: "http://chess.example/"}
	check := func(got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	check(a.chosen(picked), wifi)
	check(a.Usual(), wifi)

	own, a.listAt = own[1:], time.Time{}
	check(a.chosen(picked), "")
	check(a.chosen(typed), typed.Address)
	check(a.Usual(), cable)

	a.ListenOn(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080})
	check(likeliest(a.own()), "")
}
