package main

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
)

func splitAddr(addr string) (host, port string, err error) {
	host, port, err = net.SplitHostPort(addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", "", usagef("the address %q is not like :8080 or 127.0.0.1:8080", addr)
	}
	return host, port, nil
}

// homeURLs returns the home page of a server that listens at addr, for this machine and for its
// network. lan is empty where others cannot connect, or where the address cannot be known.
func homeURLs(addr net.Addr, basePath string) (local, lan string) {
	bound := addr.(*net.TCPAddr).AddrPort()
	at := func(host string) string {
		return "http://" + net.JoinHostPort(host, strconv.Itoa(int(bound.Port()))) + basePath + "/"
	}
	ip := bound.Addr().Unmap()
	local = at(ip.String())
	if ip.IsUnspecified() {
		local, ip = at("localhost"), lanAddress()
	}
	if ip.IsValid() && !ip.IsLoopback() && !inContainer() {
		lan = at(ip.String())
	}
	return local, lan
}

// virtualInterfaces begin the names of bridges and tunnels, which a phone in the room cannot reach.
var virtualInterfaces = []string{"docker", "br-", "veth", "virbr", "vmnet", "vbox", "cni", "podman", "lxc", "lxd", "bridge"}

// lanAddress returns this machine's IPv4 address, a private one if it has any, or the zero Addr.
func lanAddress() netip.Addr {
	const wanted = net.FlagUp | net.FlagRunning | net.FlagBroadcast
	var found []netip.Addr
	interfaces, _ := net.Interfaces() // Without them there is only no address to offer.
	for _, face := range interfaces {
		name := strings.ToLower(face.Name)
		isVirtual := slices.ContainsFunc(virtualInterfaces, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if face.Flags&wanted != wanted || isVirtual {
			continue
		}
		addresses, _ := face.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				found = append(found, prefix.Addr())
			}
		}
	}
	return bestAddress(found)
}

func bestAddress(addresses []netip.Addr) (best netip.Addr) {
	for _, ip := range addresses {
		if ip.Is4() && ip.IsGlobalUnicast() && (!best.IsValid() || ip.IsPrivate() && !best.IsPrivate()) {
			best = ip
		}
	}
	return best
}

// inContainer looks for the marks that Docker, Podman, systemd and Kubernetes leave.
func inContainer() bool {
	for _, mark := range []string{"/.dockerenv", "/run/.containerenv"} {
		if _, err := os.Stat(mark); err == nil {
			return true
		}
	}
	return os.Getenv("container") != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != ""
}
