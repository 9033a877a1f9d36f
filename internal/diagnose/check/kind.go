package check

import "slices"

// Kind is a sort of surprise.
type Kind string

// The kinds of finding: harms that the CIB alone proves.
const (
	RunsTwice        Kind = "runs-twice"
	CannotFence      Kind = "cannot-fence"
	NeedsFencing     Kind = "needs-fencing"
	NoQuorum         Kind = "no-quorum"
	Cycle            Kind = "cycle"
	NeverSettles     Kind = "never-settles"
	BrokenInvariant  Kind = "broken-invariant"
	InMaintenance    Kind = "maintenance"
	Unmanaged        Kind = "unmanaged"
	NoPrimary        Kind = "no-primary"
	AlreadyStopped   Kind = "stopped"
	NoSpare          Kind = "no-spare"
	Untested         Kind = "untested"
	LeftStopped      Kind = "left-stopped"
	LeftUnpromoted   Kind = "left-unpromoted"
	Unwatched        Kind = "unwatched"
	PingUnheeded     Kind = "ping-unheeded"
	Ignored          Kind = "ignored"
	BlockedShutdown  Kind = "blocked-shutdown"
	Bystander        Kind = "bystander"
	SecondTransition Kind = "second-transition"
	Saturation       Kind = "saturation"
	Unprobed         Kind = "unprobed"
	Leftover         Kind = "leftover"
)

// The kinds of advice: whether they do harm depends on the agents, the hardware or the owner's wishes.
const (
	NoFencing        Kind = "no-fencing"
	SplitBrain       Kind = "split-brain"
	BlockedFailover  Kind = "blocked-failover"
	FenceRace        Kind = "fence-race"
	QuorumHang       Kind = "quorum-hang"
	AddressTwice     Kind = "address-twice"
	NotRecovered     Kind = "not-recovered"
	Apart            Kind = "apart"
	Race             Kind = "race"
	NeverExpires     Kind = "never-expires"
	NoSecondChance   Kind = "no-second-chance"
	PingStopsAll     Kind = "ping-stops-all"
	Pinned           Kind = "pinned"
	Unmonitored      Kind = "unmonitored"
	HealthUnheeded   Kind = "health-unheeded"
	StaysUnhealthy   Kind = "stays-unhealthy"
	MemberDrags      Kind = "member-drags-group"
	DependentDrags   Kind = "dependent-drags"
	FailBack         Kind = "fail-back"
	ByTheClock       Kind = "by-the-clock"
	ForgottenRestart Kind = "forgotten-restart"
	SecondLoss       Kind = "second-loss"
	Stalls           Kind = "stalls"
	Deprecated       Kind = "deprecated"
)

// worstFirst has the findings, and from NoFencing on the advice.
func worstFirst() []Kind {
	return []Kind{
		RunsTwice, CannotFence, NeedsFencing, NoQuorum, Cycle, NeverSettles, BrokenInvariant, InMaintenance, Unmanaged, NoPrimary, AlreadyStopped, NoSpare, Untested,
		LeftStopped, LeftUnpromoted, Unwatched, PingUnheeded, Ignored, BlockedShutdown, Bystander, SecondTransition, Saturation, Unprobed, Leftover,

		NoFencing, SplitBrain, BlockedFailover, FenceRace, QuorumHang, AddressTwice, NotRecovered, Apart, Race, NoSecondChance, NeverExpires, PingStopsAll, Pinned, Unmonitored,
		HealthUnheeded, StaysUnhealthy, MemberDrags, DependentDrags, FailBack, ByTheClock, ForgottenRestart, SecondLoss, Stalls, Deprecated,
	}
}

func (k Kind) rank() int { return slices.Index(worstFirst(), k) }

// IsAdvice reports whether the kind leaves the exit status alone.
func (k Kind) IsAdvice() bool { return k.rank() >= NoFencing.rank() }
