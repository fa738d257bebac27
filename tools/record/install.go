//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// install has npm fetch each release that is not there yet. It is the only step with a network.
func install(releases []release, tools string) error {
	var missing []string
	for _, each := range releases {
		if installedVersion(tools, each.Package) != each.wanted {
			missing = append(missing, each.Package+"@"+each.wanted)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	arguments := []string{"install", "--prefix", tools, "--save-exact", "--no-audit", "--no-fund"}
	command := exec.Command("npm", append(arguments, missing...)...)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("npm could not install %v: %w", missing, err)
	}
	return nil
}

// installedVersion is empty for a package that is not installed.
func installedVersion(tools, name string) string {
	content, err := os.ReadFile(filepath.Join(tools, "node_modules", name, "package.json"))
	var manifest struct{ Version string }
	if err != nil || json.Unmarshal(content, &manifest) != nil {
		return ""
	}
	return manifest.Version
}

// rerunIsolated runs this program again where loopback is the only network.
// The whole program goes there, since the hosts have to reach its stub API.
func rerunIsolated() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	arguments := []string{"--net"}
	if os.Geteuid() != 0 {
		arguments = append(arguments, "--map-root-user")
	}
	const withLoopback = `PATH=$PATH:/usr/sbin ip link set lo up || exit 2; exec "$@"`
	arguments = append(arguments, "sh", "-c", withLoopback, "sh", self, "-isolated")
	command := exec.Command("unshare", append(arguments, os.Args[1:]...)...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}

// confirmIsolation keeps the hosts from ever starting where they could call home.
func confirmIsolation() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			return errors.New("the network is still there, on " + each.Name)
		}
	}
	return nil
}
