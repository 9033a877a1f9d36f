package scheduler

import "example.org/pacelab/internal/value"

// CompareNodeNames is the order of the scheduler's node list: without case, and with runs of digits as numbers.
func CompareNodeNames(a, b string) int { return value.CompareNames(a, b) }
