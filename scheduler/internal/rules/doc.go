// Package rules evaluates rules, and the sets of names and values that they guard.
// Every stage uses it.
//
//   - Sets are taken from the highest score to the lowest, and the first value
//     for a name stays. The caller fills one table from several lists of sets,
//     the strongest first: that is all there is to inheritance and defaults.
//   - A rule sees only what its Context holds. Without a node every attribute
//     is undefined, so that not_defined and ne pass.
//   - A malformed rule fails, with a warning. It never stops the run.
//   - A date that is evaluated, and lies ahead, is offered as the time at which to
//     schedule again. So the graph shows which rules were evaluated, and none may
//     be evaluated early, or skipped, to save time.
//
// It changes nothing but the recheck time and the warnings.
//
// Scenarios: rules, configuration.
package rules
