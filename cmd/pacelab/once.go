package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseRepeats makes it an error to give two values to a flag that takes one, of which the first would be dropped.
func refuseRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, repeats := flag.Value.(pflag.SliceValue); !repeats && flag.NoOptDefVal == "" {
			flag.Value = &onceValue{Value: flag.Value}
		}
	})
	// Once they are parsed, the command gets its own values back.
	cmd.PreRun = func(*cobra.Command, []string) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if once, wrapped := flag.Value.(*onceValue); wrapped {
				flag.Value = once.Value
			}
		})
	}
}

type onceValue struct {
	pflag.Value
	first *string
}

func (v *onceValue) Set(text string) error {
	if v.first != nil && *v.first != text {
		return errors.New("the flag is given twice, and takes one value")
	}
	v.first = &text
	return v.Value.Set(text)
}
