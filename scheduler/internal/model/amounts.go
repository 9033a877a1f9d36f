package model

import (
	"math"
	"slices"
	"strconv"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Amounts are a node's capacity or a resource's demand, in order of insertion.
type Amounts []Amount

// Amount is one utilization value.
type Amount struct {
	Name  int // index into Cluster.CapacityNames
	Value int64
	Text  string // as configured, until arithmetic changes the value
}

func clamp32(n int64) int64 { return max(math.MinInt32, min(math.MaxInt32, n)) }

// AddAmounts adds the table's values for the names that a node's or resource's list lacks.
func (c *Cluster) AddAmounts(list Amounts, owner string, table *rules.Table) Amounts {
	for _, pair := range table.Pairs() {
		name := slices.Index(c.CapacityNames, pair.Name)
		if name < 0 {
			name, c.CapacityNames = len(c.CapacityNames), append(c.CapacityNames, pair.Name)
		}
		n, ok := value.SaturatedInt(pair.Value)
		if !ok {
			n = math.MinInt32 // Quirk wordy-capacity-is-negative: not 0.
			c.Warn(transition.WarnReplaced.OfSetting(owner, pair.Name),
				"utilization %s=%s of %s is not a number; %d is used", pair.Name, pair.Value, owner, n)
		}
		if list.find(name) < 0 {
			list = append(list, Amount{Name: name, Value: clamp32(n), Text: pair.Value})
		}
	}
	return list
}

func (list Amounts) find(name int) int {
	for i := range list {
		if list[i].Name == name {
			return i
		}
	}
	return -1
}

// Of returns the value for a name, or 0.
func (list Amounts) Of(name int) int64 {
	if i := list.find(name); i >= 0 {
		return list[i].Value
	}
	return 0
}

// Plus adds the other amounts, each multiplied by sign, in place.
func (list Amounts) Plus(other Amounts, sign int64) Amounts {
	for _, amount := range other {
		i := list.find(amount.Name)
		if i < 0 {
			i, list = len(list), append(list, Amount{Name: amount.Name})
		}
		list[i].Value, list[i].Text = clamp32(list[i].Value+sign*amount.Value), ""
	}
	return list
}

// Consume takes a demand from a node's capacity.
func (c *Cluster) Consume(n *Node, demand Amounts) {
	known := len(n.Capacity)
	n.Capacity = n.Capacity.Plus(demand, -1)
	if c.Release.Has(release.MissingCapacity) {
		for i := known; i < len(n.Capacity); i++ {
			n.Capacity[i].Value = 0
		}
	}
}

// Printed returns the amounts as crm_simulate lists them.
func (c *Cluster) Printed(list Amounts) []transition.Attribute {
	pairs := make([]transition.Attribute, len(list))
	for i, amount := range list {
		pairs[i] = transition.Attribute{Name: c.CapacityNames[amount.Name], Value: amount.Text}
		if amount.Text == "" {
			pairs[i].Value = strconv.FormatInt(amount.Value, 10)
		}
	}
	return InTableOrder(pairs)
}
