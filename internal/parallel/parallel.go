// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each calls do with every item and its index, and returns the first error. After that, or once ctx ends, it starts no more.
func Each[Item any](ctx context.Context, items []Item, do func(context.Context, int, Item) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(ctx, i, item)
		})
	}
	return workers.Wait()
}
