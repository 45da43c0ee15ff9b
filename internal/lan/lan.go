// Package lan finds the addresses at which other devices in the room can reach this machine.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"

	netroute "github.com/libp2p/go-netroute"
)

// Address is an IPv4 address of this machine.
type Address struct {
	IP        netip.Addr
	Interface string // as the system names it, such as "Wi-Fi"
}

// Addresses returns them all, the likeliest to work first. A container has none, since it cannot
// know its host's.
func Addresses() []Address {
	if InContainer() {
		return nil
	}
	interfaces, _ := net.Interfaces() // Without them there is only no address to offer.
	outward := defaultRoute()
	var found []candidate
	for _, face := range interfaces {
		if up := net.FlagUp | net.FlagRunning; face.Flags&up != up {
			continue
		}
		addresses, _ := face.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				tunnel := face.Flags&net.FlagBroadcast == 0 || len(face.HardwareAddr) == 0
				found = append(found, candidate{Address{prefix.Addr(), face.Name}, tunnel, face.Index == outward})
			}
		}
	}
	return ranked(found)
}

// defaultRoute returns the index of the interface that leads to the internet, or 0. It only reads
// the system's table: nothing is sent.
func defaultRoute() int {
	table, err := netroute.New()
	if err != nil {
		return 0
	}
	anywhere := net.IPv4(203, 0, 113, 1) // reserved for documentation, so no other route has it
	face, _, _, err := table.Route(anywhere)
	if err != nil {
		return 0
	}
	return face.Index
}

type candidate struct {
	Address
	tunnel, defaultRoute bool
}

// virtualNames begin the names of the adapters of containers and virtual machines.
var virtualNames = []string{
	"docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "cni", "podman", "lxc", "lxd", "bridge",
}

// doubt is lower for a likelier address. A VPN takes the default route, but the room is not on it.
func (c candidate) doubt() int {
	name := strings.ToLower(c.Interface)
	switch {
	case c.tunnel:
		return 4
	case c.defaultRoute:
		return 0
	case slices.ContainsFunc(virtualNames, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		return 3
	case c.IP.IsPrivate():
		return 1
	default:
		return 2
	}
}

func ranked(candidates []candidate) (addresses []Address) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.doubt(), b.doubt()) })
	for _, c := range candidates {
		if c.IP.Is4() && c.IP.IsGlobalUnicast() {
			addresses = append(addresses, c.Address)
		}
	}
	return addresses
}

// InContainer looks for the marks that Docker, Podman, systemd and Kubernetes leave.
func InContainer() bool {
	for _, mark := range []string{"/.dockerenv", "/run/.containerenv"} {
		if _, err := os.Stat(mark); err == nil {
			return true
		}
	}
	return os.Getenv("container") != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != ""
}
