package host

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/lan"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

const (
	maxAddress = 200 // bytes, which still make a QR code that scans from across a room
	// addressesFor is how long the system's list is believed. A laptop may change networks at any time.
	addressesFor = 2 * time.Second
)

// Addresses says where other devices find this server. It is safe for concurrent use.
type Addresses struct {
	// These are as in the server's Config.
	BasePath, PublicURL, LANURL string
	// List returns this machine's addresses, as [lan.Addresses] does.
	List func() []lan.Address

	mu      sync.Mutex
	bound   netip.AddrPort
	follows bool // LANURL was only the likeliest address at the start, and gives way to the likeliest now
	listed  []Address
	listAt  time.Time
}

// ListenOn says where the server listens. Until then it has no addresses of its own to offer.
func (a *Addresses) ListenOn(addr net.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if tcp, ok := addr.(*net.TCPAddr); ok {
		a.bound = tcp.AddrPort()
		a.relist()
		a.follows = a.LANURL == likeliest(a.listed)
	}
}

// relist needs mu.
func (a *Addresses) relist() {
	a.listed, a.listAt = []Address{}, time.Now()
	for _, own := range a.List() {
		if ip := a.bound.Addr().Unmap(); ip.IsUnspecified() || ip == own.IP {
			home := "http://" + netip.AddrPortFrom(own.IP, a.bound.Port()).String() + a.BasePath + "/"
			a.listed = append(a.listed, Address{home, own.Interface})
		}
	}
}

func likeliest(addresses []Address) string {
	if len(addresses) == 0 {
		return ""
	}
	return addresses[0].URL
}

func (a *Addresses) own() []Address {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.listAt) > addressesFor {
		a.relist()
	}
	return a.listed
}

func (a *Addresses) isOwn(home string) bool {
	return slices.ContainsFunc(a.own(), func(own Address) bool { return own.URL == home })
}

// chosen returns the address that a host chose, unless the machine has lost it or a public URL wins.
func (a *Addresses) chosen(s settings.Settings) string {
	if a.PublicURL != "" || s.OwnAddress && !a.isOwn(s.Address) {
		return ""
	}
	return s.Address
}

// Usual returns the home page on this machine's network, for when no host has chosen one.
func (a *Addresses) Usual() string {
	own := a.own()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.follows {
		return likeliest(own)
	}
	return a.LANURL
}

// cleanAddress returns a home page's address with a slash at its end. An empty one stays empty.
func cleanAddress(given string) (string, error) {
	if given = strings.TrimSpace(given); given == "" {
		return "", nil
	}
	u, err := url.Parse(given)
	if err != nil || len(given) > maxAddress || !web.IsHomeURL(u) {
		return "", web.BadRequest(words.New("host.badAddress", "the address must be like http://192.168.1.20:8080/, in at most %d bytes",
			words.Arg("max", maxAddress)))
	}
	if ip, _ := netip.ParseAddr(u.Hostname()); ip.IsLoopback() || ip.IsUnspecified() || strings.EqualFold(u.Hostname(), "localhost") {
		return "", web.BadRequest(words.New("host.localAddress", "that address works only on the computer that uses it"))
	}
	return web.OriginOf(u) + strings.TrimRight(u.EscapedPath(), "/") + "/", nil
}
