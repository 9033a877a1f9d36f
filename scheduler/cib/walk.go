package cib

import "iter"

// AllResources yields every resource and template with its parent, which is nil
// at the top level. Parents come before their children, in document order.
func (v *Configuration) AllResources() iter.Seq2[*Resource, *Resource] {
	return func(yield func(resource, parent *Resource) bool) { walkResources(v.Resources, nil, yield) }
}

func walkResources(resources []*Resource, parent *Resource, yield func(resource, parent *Resource) bool) bool {
	for _, resource := range resources {
		if !yield(resource, parent) || !walkResources(resource.Children, resource, yield) {
			return false
		}
	}
	return true
}

// SetKind says what the pairs of a set are.
type SetKind int

// The kinds of set.
const (
	ClusterOptions SetKind = iota
	NodeAttributes
	NodeUtilization
	ResourceParameters
	ResourceMeta
	ResourceUtilization
	OperationParameters
	OperationMeta
	ResourceDefaults
	OperationDefaults
)

// SetList is the sets of one kind that one owner has.
type SetList struct {
	Kind      SetKind
	Sets      *[]*Set // the owner's own field
	Node      *Node
	Resource  *Resource // for an operation's sets too
	Operation *Operation
}

// setLists yields every list of sets that is not empty.
func (v *Configuration) setLists() iter.Seq[SetList] {
	return func(yield func(SetList) bool) {
		going := true
		offer := func(list SetList) { going = going && (len(*list.Sets) == 0 || yield(list)) }
		offer(SetList{Kind: ClusterOptions, Sets: &v.Options})
		for _, node := range v.Nodes {
			offer(SetList{Kind: NodeAttributes, Sets: &node.Attributes, Node: node})
			offer(SetList{Kind: NodeUtilization, Sets: &node.Utilization, Node: node})
		}
		for resource := range v.AllResources() {
			offer(SetList{Kind: ResourceParameters, Sets: &resource.Parameters, Resource: resource})
			offer(SetList{Kind: ResourceMeta, Sets: &resource.Meta, Resource: resource})
			offer(SetList{Kind: ResourceUtilization, Sets: &resource.Utilization, Resource: resource})
			if resource.Operations == nil {
				continue
			}
			for _, operation := range resource.Operations.List {
				offer(SetList{Kind: OperationParameters, Sets: &operation.Parameters, Resource: resource, Operation: operation})
				offer(SetList{Kind: OperationMeta, Sets: &operation.Meta, Resource: resource, Operation: operation})
			}
		}
		offer(SetList{Kind: ResourceDefaults, Sets: &v.ResourceDefaults})
		offer(SetList{Kind: OperationDefaults, Sets: &v.OperationDefaults})
	}
}

// AllSets yields every name/value set, with the list that it is in.
func (v *Configuration) AllSets() iter.Seq2[*Set, SetList] {
	return func(yield func(*Set, SetList) bool) {
		for list := range v.setLists() {
			for _, set := range *list.Sets {
				if !yield(set, list) {
					return
				}
			}
		}
	}
}

// AllConditions returns a rule's conditions, those of nested rules too. The rule can be nil.
func (r *Rule) AllConditions() (conditions []Condition) {
	if r == nil {
		return nil
	}
	for _, condition := range r.Conditions {
		nested, _ := condition.(*Rule)
		conditions = append(append(conditions, condition), nested.AllConditions()...)
	}
	return conditions
}

// AllConditions returns those of the rules of every set and location.
func (v *Configuration) AllConditions() (conditions []Condition) {
	for set := range v.AllSets() {
		conditions = append(conditions, set.Rule.AllConditions()...)
	}
	for _, constraint := range v.Constraints {
		if location, isLocation := constraint.(*Location); isLocation {
			conditions = append(conditions, location.Rule.AllConditions()...)
		}
	}
	return conditions
}
