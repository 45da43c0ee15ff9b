package lan

import (
	"net/netip"
	"testing"
)

func at(name, ip string) candidate { return candidate{Address: Address{netip.MustParseAddr(ip), name}} }

func best(candidates ...candidate) string {
	if addresses := ranked(candidates); len(addresses) > 0 {
		return addresses[0].IP.String()
	}
	return "invalid IP"
}

func TestTheNetworkAddressIsAPrivateOneIfPossible(t *testing.T) {
	var addresses []candidate
	for _, step := range [][2]string{
		{"fe80::1", "invalid IP"}, {"203.0.113.5", "203.0.113.5"}, {"192.168.1.5", "192.168.1.5"}, {"10.0.0.5", "192.168.1.5"},
	} {
		addresses = append(addresses, at("eth0", step[0]))
		if got := best(addresses...); got != step[1] {
			t.Errorf("of %v: got %s, want %s", addresses, got, step[1])
		}
	}
}

func TestTheDefaultRouteWinsUnlessItIsATunnel(t *testing.T) {
	// Windows gives VirtualBox's adapter a name like any other.
	hostOnly, wifi, hyperV := at("Ethernet 2", "192.168.56.1"), at("Wi-Fi", "10.1.2.3"), at("vEthernet (WSL)", "172.20.0.1")
	outward := wifi
	outward.defaultRoute = true
	vpn := at("wg0", "10.8.0.2")
	vpn.defaultRoute, vpn.tunnel = true, true

	for scene, candidates := range map[string][]candidate{
		"beside a virtual machine": {hostOnly, hyperV, outward},
		"under a VPN":              {vpn, hyperV, wifi},
		"with no internet":         {hyperV, at("lo", "127.0.0.1"), at("Ethernet", "169.254.3.4"), wifi},
	} {
		if got := best(candidates...); got != wifi.IP.String() {
			t.Errorf("%s: got %s, want the Wi-Fi's address", scene, got)
		}
	}
}
