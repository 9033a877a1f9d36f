// Package operation works out the settings and digests of a resource's
// operations from their definitions and the defaults.
//
//   - The settings are a table of meta-attributes, which all actions of that
//     name and interval share. Times in it are in milliseconds.
//   - History records hashes of the parameters with which an operation ran: of all, of
//     those that cannot be reloaded, and of those that are not private. Which of
//     them differ from today's decides between nothing, a reload and a restart.
//
// It changes only its own caches in the model.
//
// Scenarios: monitors, changes.
package operation
