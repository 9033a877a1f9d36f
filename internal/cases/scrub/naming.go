package scrub

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler"
)

// namer chooses the replacements of one [Renaming].
type namer struct {
	*Renaming
	*survey
	variant int
	chance  *rand.Rand
	texts   []string // all that will be renamed and otherwise kept
	used    string   // those and the hosts, folded
}

// newRenaming returns the plainest renaming for variant 0, and others for other numbers.
func newRenaming(found *survey, variant int) *Renaming {
	n := &namer{Renaming: emptyRenaming(), survey: found, variant: variant, chance: rand.New(rand.NewPCG(uint64(variant), 0))}
	n.texts = slices.Concat(found.ids.list, found.resources.list, found.labels.list)
	n.used = fold(strings.Join(slices.Concat(found.nodes.list, found.hosts.list), " "))
	n.keepsInitials, n.sparesIDs = variant > 3, variant > 7
	n.nameNodes()
	n.nameOtherHosts()
	n.nameAddresses()
	n.nameWhatIsLeft()
	n.numberNodeIDs()
	return n.Renaming
}

// keepsIDsInOrder says that the order of resource ids that hold a host's name counts for more than plain names.
func (n *namer) keepsIDsInOrder() bool { return n.variant%2 == 1 }

// keepsHashes says that the new node ids are to break ties as the old ones do, which takes some letters after their numbers.
func (n *namer) keepsHashes() bool { return n.variant > 1 }

// numbers returns ascending numbers of one width, so that they sort alike as text. Later variants leave random gaps.
func (n *namer) numbers(count int) []string {
	step := 1
	if n.variant > 3 {
		step = 9
	}
	next := 0
	if count*step > 9 {
		for next = 10; next+count*step >= 10*next; {
			next *= 10
		}
	}
	list := make([]string, count)
	for i := range list {
		next += 1 + n.chance.IntN(step)
		list[i] = strconv.Itoa(next)
	}
	return list
}

// stem returns the first of some words that makes names which are new to the CIB and hold no host's name.
func (n *namer) stem(words ...string) string {
	texts := fold(strings.Join(n.texts, " "))
	for suffix := ""; ; suffix += "q" {
		for _, word := range words {
			word += suffix
			if numbered := regexp.MustCompile(word + `-?\d`); !numbered.MatchString(n.used) && !numbered.MatchString(texts) && !n.holdsHost(word) {
				return word
			}
		}
		words = append(words, "x") // too short to hold any
	}
}

func (n *namer) holdsHost(word string) bool {
	return slices.ContainsFunc(slices.Concat(n.nodes.list, n.hosts.list), func(host string) bool {
		short, _, _ := strings.Cut(fold(host), "-")
		return isDistinctive(short) && strings.Contains(word, short)
	})
}

// nameNodes keeps both orders that the scheduler uses. The number gives the order
// of the node list, and where the order of bytes differs, leading zeros give that.
func (n *namer) nameNodes() {
	var names []string
	seen := map[string]bool{}
	all := n.nodes.list
	if n.keepsIDsInOrder() {
		all = slices.Concat(all, n.hosts.list)
	}
	for _, name := range all {
		if lower := strings.ToLower(name); !seen[lower] && !n.bundleNodes.has[name] {
			names, seen[lower] = append(names, name), true
			n.add(name, name)
		}
	}
	slices.SortFunc(names, scheduler.CompareNodeNames)
	numbers := map[string]string{}
	for i, number := range n.nodeNumbers(names) {
		numbers[names[i]] = number
	}
	stem, landmarks := n.stem("node", "host", "server", "box"), n.landmarks()
	slices.Sort(names)
	zeros := ""
	for i, name := range slices.Backward(names) {
		if i+1 < len(names) && numbers[name] > numbers[names[i+1]] {
			zeros += "0"
		}
		numbered := n.stemBeside(landmarks, name, stem) + zeros + numbers[name]
		if n.newNodeNames[name] = numbered + domainFor(name); n.keepsHashes() && n.remotes.has[name] {
			n.newNodeNames[name] = scheduler.TwinNodeID(name, numbered+"-", n.nodeCount)
		}
	}
	for _, name := range names {
		n.add(name, n.newNodeNames[name])
	}
	for _, name := range names {
		n.addParts(name)
	}
}

// nodeNumbers counts from 1 if that keeps the order of bytes as well, as it does for n1 to n16.
func (n *namer) nodeNumbers(names []string) []string {
	numbers, byName := make([]string, len(names)), map[string]string{}
	for i, name := range names {
		numbers[i] = strconv.Itoa(i + 1)
		byName[name] = numbers[i]
	}
	if !n.keepsIDsInOrder() && slices.IsSortedFunc(slices.Sorted(slices.Values(names)), func(a, b string) int { return strings.Compare(byName[a], byName[b]) }) {
		return numbers
	}
	return n.numbers(len(names))
}

const exampleDomain = "example"

func domainFor(host string) string {
	if strings.Contains(host, ".") && !isAddress(host) {
		return "." + exampleDomain
	}
	return ""
}

// addParts has a qualified name's first label and its domain replaced where they stand alone.
func (n *namer) addParts(host string) {
	if domainFor(host) == "" {
		return
	}
	short, domain, _ := strings.Cut(host, ".")
	if forms().hostName.MatchString(short) && !n.knows(short) {
		n.add(short, strings.TrimSuffix(n.exact[host], domainFor(host)))
	}
	if strings.Contains(domain, ".") && !n.knows(domain) {
		n.add(domain, exampleDomain)
	}
}

// landmarks returns, in order, the texts that stay and that node names must keep their place among.
// Those are the names of bundle nodes, and on request whatever a name is up against within an id.
func (n *namer) landmarks() []string {
	var landmarks, leads stringSet
	add := func(text string) {
		text, _, _ = strings.Cut(n.replace(text, blank), " ")
		landmarks.add(text)
	}
	for _, name := range n.bundleNodes.list {
		add(name)
	}
	if n.keepsIDsInOrder() {
		for _, id := range n.resources.list {
			if lead, _, named := strings.Cut(n.replace(id, blank), " "); named {
				leads.add(lead + " ")
			}
		}
		for _, lead := range leads.list {
			for _, id := range n.resources.list {
				if rest, shares := strings.CutPrefix(id, strings.TrimSpace(lead)); shares {
					add(rest)
				}
			}
		}
	}
	return slices.SortedFunc(slices.Values(landmarks.list), n.order())
}

func blank(string) string { return " " }

func (n *namer) order() func(a, b string) int {
	if n.keepsIDsInOrder() {
		return strings.Compare
	}
	return scheduler.CompareNodeNames
}

// stemBeside returns a stem that sorts between the same landmarks as a name.
func (n *namer) stemBeside(landmarks []string, name, stem string) string {
	place := func(text string) int {
		i, _ := slices.BinarySearchFunc(landmarks, text, n.order())
		return i
	}
	wanted, candidates := place(name), []string{stem}
	for _, initial := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		candidates = append(candidates, string(initial)+stem)
	}
	if wanted > 0 && !isDigit(landmarks[wanted-1][0]) {
		candidates = append(candidates, landmarks[wanted-1]+"-"+stem)
	}
	if i := slices.IndexFunc(candidates, func(candidate string) bool { return place(candidate+"1") == wanted }); i >= 0 {
		return candidates[i]
	}
	return stem
}

// nameOtherHosts names the machines that parameters point at, such as fence devices and gateways.
func (n *namer) nameOtherHosts() {
	names := slices.DeleteFunc(slices.Sorted(slices.Values(n.hosts.list)), func(host string) bool { return n.knows(host) || n.bundleNodes.has[host] })
	stem := n.stem("peer", "other")
	for i, number := range n.numbers(len(names)) {
		if !n.knows(names[i]) {
			n.add(names[i], stem+number+domainFor(names[i]))
		}
	}
	for _, name := range names {
		if _, named := n.exact[name]; named {
			n.addParts(name)
		}
	}
}

// unnamed finds what has a form in the texts, and no replacement yet. The first group of the form is the find.
func (n *namer) unnamed(form *regexp.Regexp) []string {
	var finds stringSet
	for _, text := range n.texts {
		for text = n.replace(text, blank); ; {
			at := form.FindStringSubmatchIndex(text)
			if at == nil {
				break
			}
			finds.add(text[at[2]:at[3]])
			text = text[at[3]:]
		}
	}
	return slices.Sorted(slices.Values(finds.list))
}

// nameAddresses keeps the order of IPv4 addresses, and keeps those of a bundle consecutive.
func (n *namer) nameAddresses() {
	addresses, followers := n.unnamed(forms().ipv4), map[string][]string{}
	for _, run := range n.ranges {
		if len(run) > 1 && slices.Contains(addresses, run[0]) {
			followers[run[0]] = run[1:]
			addresses = slices.DeleteFunc(addresses, func(address string) bool { return slices.Contains(run[1:], address) })
		}
	}
	network, subnet, host := n.freeNetwork(addresses)
	for _, first := range addresses {
		for _, address := range append([]string{first}, followers[first]...) {
			if address == "" || n.knows(address) {
				continue
			}
			if host++; host > 254 {
				subnet, host = subnet+1, 1
			}
			replacement := fmt.Sprintf("%s.%d.%d", network, subnet, host)
			n.add(address, replacement)
		}
	}
}

// freeNetwork picks a reserved network that the CIB does not use. Host numbers start with three digits, to sort alike as text.
func (n *namer) freeNetwork(addresses []string) (network string, subnet, host int) {
	used := n.used + fold(strings.Join(addresses, " "))
	for network, subnet = "192.0", 2; strings.Contains(used, fold(network+"."+strconv.Itoa(subnet)+".")); subnet++ {
		network = "198.18"
	}
	return network, subnet, 100
}

// nameWhatIsLeft replaces whatever else in an id has the form of an address or a domain name.
func (n *namer) nameWhatIsLeft() {
	stem := n.stem("addr", "place")
	count := 0
	for _, form := range []*regexp.Regexp{forms().mac, forms().ipv6, forms().domainName} {
		for _, find := range n.unnamed(form) {
			if count++; !n.knows(find) {
				n.add(find, fmt.Sprintf("%s%03d", stem, count))
			}
		}
	}
}

// numberNodeIDs replaces node ids, which can be UUIDs or encode an address, unless all are small numbers.
func (n *namer) numberNodeIDs() {
	var ids stringSet
	plain, spelling := true, map[string]string{}
	for _, id := range slices.Sorted(slices.Values(n.nodeIDs.list)) {
		if !n.remotes.has[id] && !n.bundleNodes.has[id] {
			ids.add(strings.ToLower(id))
			spelling[strings.ToLower(id)] = id
			plain = plain && isSmallNumber(id)
		}
	}
	n.newNodeIDs = map[string]string{}
	for i, number := range n.numbers(len(ids.list)) {
		if plain {
			number = ids.list[i]
		} else if n.keepsHashes() {
			number = scheduler.TwinNodeID(spelling[ids.list[i]], number+"-", n.nodeCount)
		}
		n.newNodeIDs[ids.list[i]] = number
	}
}
