package build

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

const (
	defaultControlPort = "3121"
	authKeyPath        = "/etc/pacemaker/authkey"
	noAddress          = "(null)"
	rkt                = "rkt"
)

// containerPlan writes the elements of a bundle's containers and IP addresses.
// Their parameters go into digests, so every space counts.
type containerPlan struct {
	cib.Container
	bundle, port string
	addresses    []string
	hostList     string
}

func newContainerPlan(bundle string, settings *cib.Container, replicas int, hasPrimitive bool) *containerPlan {
	p := &containerPlan{Container: *settings, bundle: bundle, port: cmp.Or(settings.ControlPort, defaultControlPort)}
	p.Ports = slices.DeleteFunc(slices.Clone(p.Ports), func(m cib.PortMapping) bool { return m.Port+m.Range == "" })
	p.Mounts = slices.DeleteFunc(slices.Clone(p.Mounts), func(m cib.StorageMapping) bool {
		return (!m.SourceDir.Present && !m.SourceDirRoot.Present) || !m.TargetDir.Present
	})
	if hasPrimitive {
		p.RunCommand = cmp.Or(p.RunCommand, "/usr/sbin/pacemaker-remoted")
		p.Mounts = append(p.Mounts, cib.StorageMapping{SourceDir: cib.Some(authKeyPath), TargetDir: cib.Some(authKeyPath)})
		if !slices.ContainsFunc(p.Mounts, func(m cib.StorageMapping) bool { return m.TargetDir.Text == "/var/log" }) {
			p.Mounts = append(p.Mounts, cib.StorageMapping{SourceDirRoot: cib.Some("/var/log/pacemaker/bundles"), TargetDir: cib.Some("/var/log")})
		}
		p.Ports = append(p.Ports, cib.PortMapping{Port: p.port})
	}
	p.addresses = make([]string, replicas)
	if p.IPRangeStart != "" {
		p.allocateAddresses()
	}
	return p
}

func (p *containerPlan) allocateAddresses() {
	var hosts strings.Builder
	for number := range p.addresses {
		// Quirk address-range-restarts: after an address without a successor, the range starts again.
		p.addresses[number] = p.IPRangeStart
		if number > 0 && p.addresses[number-1] != "" {
			p.addresses[number] = nextAddress(p.addresses[number-1])
		}
		if address := cmp.Or(p.addresses[number], noAddress); value.IsFalse(p.AddHost) || p.Engine == rkt {
			hosts.WriteString(" --hosts-entry=" + address + "=" + p.hostName(number))
		} else {
			hosts.WriteString(" --add-host=" + p.hostName(number) + ":" + address)
		}
	}
	p.hostList = hosts.String()
}

func nextAddress(address string) string {
	var a, b, c, d uint32
	if _, err := fmt.Sscanf(address, "%d.%d.%d.%d", &a, &b, &c, &d); err != nil || c > 253 {
		return ""
	}
	d++
	if d > 254 {
		c, d = c+1, 1
	}
	return fmt.Sprintf("%d.%d.%d.%d", a, b, c, d)
}

func (p *containerPlan) hostName(number int) string { return p.bundle + "-" + strconv.Itoa(number) }

func (p *containerPlan) container(number int) *cib.Resource {
	var mountPoints []string
	for _, mount := range p.Mounts {
		if !mount.SourceDir.Present {
			mountPoints = append(mountPoints, p.source(mount, number))
		}
	}
	parameters := &cib.Set{Pairs: make([]cib.Pair, 0, 8)}
	set(parameters, "image", p.Image)
	set(parameters, "allow_pull", "true")
	set(parameters, "force_kill", "false")
	set(parameters, "reuse", "false")
	set(parameters, "run_opts", p.runOptions(number))
	set(parameters, "mount_points", strings.Join(mountPoints, ","))
	setIfGiven(parameters, "run_cmd", p.RunCommand)
	set(parameters, "monitor_cmd", "/bin/true")
	return partElement(p.bundle+"-"+p.Engine+"-"+strconv.Itoa(number), p.Engine, parameters)
}

func (p *containerPlan) source(mount cib.StorageMapping, number int) string {
	if mount.SourceDir.Present {
		return mount.SourceDir.Text
	}
	return mount.SourceDirRoot.Text + "/" + p.hostName(number)
}

// pieces are the parts of a command line.
type pieces []string

func (list *pieces) addIf(condition bool, piece string) {
	if condition {
		*list = append(*list, piece)
	}
}

func (p *containerPlan) runOptions(number int) string {
	options := p.dockerOptions
	if p.Engine == rkt {
		options = p.rktOptions
	}
	list := options(number)
	list.addIf(p.Options.Present, p.Options.Text)
	return " " + strings.Join(append(list, p.hostList), " ")
}

// dockerOptions serve podman too.
func (p *containerPlan) dockerOptions(number int) (list pieces) {
	list.addIf(p.Engine == "docker", "--restart=no")
	list.addIf(p.IPRangeStart != "", "-h "+p.hostName(number))
	list = append(list, "-e PCMK_stderr=1")
	list.addIf(p.Network != "", "--net="+p.Network)
	list = append(list, "-e PCMK_remote_port="+p.port)
	for _, mount := range p.Mounts {
		volume := "-v " + p.source(mount, number) + ":" + mount.TargetDir.Text
		if mount.Options.Present {
			volume += ":" + mount.Options.Text
		}
		list = append(list, volume)
	}
	address := p.addresses[number]
	for _, mapping := range p.Ports {
		outer, inner := portsOf(mapping)
		list.addIf(address != "", "-p "+address+":"+outer+":"+inner)
		list.addIf(address == "" && p.Network != "host", "-p "+outer+":"+inner)
	}
	return list
}

func (p *containerPlan) rktOptions(number int) (list pieces) {
	list.addIf(p.IPRangeStart != "", "--hostname="+p.hostName(number))
	list = append(list, "--environment=PCMK_stderr=1")
	list.addIf(p.Network != "", "--net="+p.Network)
	list = append(list, "--environment=PCMK_remote_port="+p.port)
	for i, mount := range p.Mounts {
		name := "vol" + strconv.Itoa(i)
		volume := "--volume " + name + ",kind=host,source=" + p.source(mount, number)
		if mount.Options.Present {
			volume += "," + mount.Options.Text
		}
		list = append(list, volume, "--mount volume="+name+",target="+mount.TargetDir.Text)
	}
	address := p.addresses[number]
	for _, mapping := range p.Ports {
		outer, inner := portsOf(mapping)
		list.addIf(address != "", "--port="+inner+":"+address+":"+outer)
		list.addIf(address == "", "--port="+inner+":"+outer)
	}
	return list
}

// portsOf returns a mapping's port, or range of them, on the host and in the container.
func portsOf(mapping cib.PortMapping) (outer, inner string) {
	if mapping.Port == "" {
		return mapping.Range, mapping.Range
	}
	return mapping.Port, cmp.Or(mapping.InternalPort, mapping.Port)
}

func (p *containerPlan) ip(number int) *cib.Resource {
	parameters := &cib.Set{}
	setIfGiven(parameters, "ip", p.addresses[number])
	setIfGiven(parameters, "nic", p.HostInterface)
	set(parameters, "cidr_netmask", cmp.Or(p.HostNetmask, "32"))
	return partElement(p.bundle+"-ip-"+cmp.Or(p.addresses[number], noAddress), "IPaddr2", parameters)
}

func partElement(name, agentType string, parameters *cib.Set) *cib.Resource {
	id := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_:", r) {
			return r
		}
		return '.'
	}, name)
	agent := cib.Agent{Class: "ocf", Provider: "heartbeat", Type: agentType}
	return primitiveElement(id, agent, parameters, operationElement(id, "monitor", "60s", ""))
}
