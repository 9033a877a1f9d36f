// Package add turns a pe-input into a scenario, with its input and golden files.
package add
