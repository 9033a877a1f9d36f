package transition

// Warning reports a part of the input that was ignored or replaced by a default.
type Warning struct {
	ID      string `json:"id"` // the user's id for the part concerned
	Message string `json:"message"`
	// LoadedID is the part's id in the loaded CIB, where a schema upgrade can have changed it.
	LoadedID string `json:"-"`

	Kind WarningKind `json:"-"`
	// Resource is the configured id of the resource that it bears on, if that is not the part itself.
	Resource string `json:"-"`
	// Setting names the attribute, meta-attribute or option at fault, if there is one.
	Setting string `json:"-"`
	// Collective is the clone or bundle that Resource is in, for WarnInsideCollective.
	Collective string `json:"-"`
}

// WarningKind says what became of the part that a warning is about.
type WarningKind string

// The kinds of warning.
const (
	WarnIgnored              WarningKind = "ignored"               // the element, or a part of a constraint, is dropped
	WarnInsideCollective     WarningKind = "inside-collective"     // a constraint is dropped where it names Resource, which is inside Collective
	WarnSettingIgnored       WarningKind = "setting-ignored"       // Setting is dropped, and the rest holds
	WarnReplaced             WarningKind = "replaced"              // Setting is invalid or impossible, and another value is used
	WarnNeedsFencing         WarningKind = "needs-fencing"         // Setting cannot be obeyed, since fencing is disabled
	WarnOperationUnscheduled WarningKind = "operation-unscheduled" // a recurring operation of Resource is never run
	WarnNeverHolds           WarningKind = "never-holds"           // a rule or an expression is malformed, and so fails
	WarnNoFenceDevice        WarningKind = "no-fence-device"       // nothing is managed, since fencing is enabled and there is no device
	WarnHistory              WarningKind = "history"               // an entry of the resource's history is unusable
	WarnDeprecated           WarningKind = "deprecated"            // Setting has a deprecated value, which still acts
)

// Of begins a warning of this kind about the part with an id.
func (k WarningKind) Of(id string) Warning { return Warning{Kind: k, ID: id} }

// OfSetting begins a warning of this kind about one setting of the part with an id.
func (k WarningKind) OfSetting(id, setting string) Warning {
	return Warning{Kind: k, ID: id, Setting: setting}
}
