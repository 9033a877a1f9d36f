package admin

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"example.org/pacelab/scheduler/cib"
)

// newFlags starts the options of one of Pacemaker's tools, which has some older spellings.
func newFlags(older map[string]string) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if present, renamed := older[name]; renamed {
			name = present
		}
		return pflag.NormalizedName(name)
	})
	flags.CountP("verbose", "V", "")
	return flags
}

// parseFlags words its own errors, since the library's can quote a value.
func parseFlags(flags *pflag.FlagSet, args []string) error {
	if err := CheckText(args); err != nil {
		return err
	}
	err := flags.Parse(args)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return fmt.Errorf("unsupported option %q", unknown.GetSpecifiedName())
	} else if lacking, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return fmt.Errorf("the option %q needs a value", lacking.GetSpecifiedName())
	} else if errors.Is(err, pflag.ErrHelp) {
		return ErrNoEffect
	} else if err != nil || flags.NArg() > 0 {
		return errors.New("expected only options, and quotes around any value that has spaces")
	}
	return nil
}

// CRMAttribute runs a command line, given as the words after "crm_attribute".
func (c *Console) CRMAttribute(args []string) error {
	return c.runTool("crm_attribute", func() error {
		flags := newFlags(map[string]string{"attr-name": "name", "attr-value": "update", "delete-attr": "delete", "get-value": "query", "node-uname": "node"})
		var v cib.Attribute
		var node string
		flags.StringVarP(&v.Name, "name", "n", "", "")
		flags.StringVarP(&v.Value, "update", "v", "", "")
		flags.StringVarP(&node, "node", "N", "", "")
		flags.StringVarP(&node, "uname", "U", "", "")
		flags.BoolP("query", "G", false, "")
		flags.BoolP("quiet", "q", false, "")
		deleting, capacity := flags.BoolP("delete", "D", false, ""), flags.BoolP("utilization", "z", false, "")
		lifetime, section, promotion := flags.StringP("lifetime", "l", "", ""), flags.StringP("type", "t", "", ""), flags.StringP("promotion", "p", "", "")
		if err := parseFlags(flags, args); err != nil {
			return err
		}
		if *promotion != "" {
			v.Name = "master-" + *promotion
		}
		if *deleting {
			v.Value = ""
		}
		kind := Permanent
		switch config := c.Configuration(); {
		case !*deleting && !flags.Changed("update"):
			return ErrNoEffect
		case v.Name == "":
			return errors.New("expected --name")
		case !slices.Contains([]string{"", "reboot", "forever"}, *lifetime):
			return fmt.Errorf("invalid lifetime %q: expected reboot or forever", *lifetime)
		case *section == "rsc_defaults":
			return c.setDefault(&config.ResourceDefaults, cib.ResourceDefaults, *section, v)
		case *section == "op_defaults":
			return c.setDefault(&config.OperationDefaults, cib.OperationDefaults, *section, v)
		case *section == "crm_config" || *section+*lifetime+*promotion+node == "" && !*capacity:
			return c.SetProperty(v)
		case !slices.Contains([]string{"", "nodes", "status", "reboot", "forever"}, *section):
			return fmt.Errorf("unsupported type %q: expected crm_config, rsc_defaults, op_defaults, nodes or status", *section)
		case node == "":
			return ErrNoLocalNode
		case *lifetime == "reboot" || *lifetime == "" && (*section == "status" || *section == "reboot" || *promotion != ""):
			kind = Transient
		case *capacity:
			kind = Capacity
		}
		return c.SetOnNode(node, kind, v)
	})
}

func (c *Console) setDefault(sets *[]*cib.Set, kind cib.SetKind, section string, v cib.Attribute) error {
	if !c.SetWherever(*sets, v) {
		c.EditFirstSet(sets, section+"-options", v)
	}
	return c.CheckSettings(kind, v)
}

// CRMResource runs a command line, given as the words after "crm_resource".
func (c *Console) CRMResource(args []string) error {
	return c.runTool("crm_resource", func() error {
		flags := newFlags(map[string]string{
			"host": "node", "host-uname": "node", "master": "promoted", "migrate": "move", "un-move": "clear", "un-migrate": "clear",
			"reprobe": "refresh", "property-value": "parameter-value",
		})
		var m Relocation
		var cleanup Cleanup
		var v cib.Attribute
		flags.StringVarP(&m.Resource, "resource", "r", "", "")
		flags.StringVarP(&m.Node, "node", "N", "", "")
		flags.StringVarP(&m.Node, "uname", "H", "", "")
		flags.StringVarP(&m.Lifetime, "lifetime", "u", "", "")
		flags.BoolVar(&m.Promoted, "promoted", false, "")
		flags.StringVarP(&cleanup.Operation, "operation", "n", "", "")
		flags.StringVarP(&cleanup.Interval, "interval", "I", "", "")
		flags.StringVarP(&v.Name, "set-parameter", "p", "", "")
		flags.StringVarP(&v.Name, "delete-parameter", "d", "", "")
		flags.StringVarP(&v.Value, "parameter-value", "v", "", "")
		flags.StringP("get-parameter", "g", "", "")
		flags.StringP("resource-type", "t", "", "")
		flags.StringP("timeout", "T", "", "")
		for option := range strings.FieldsSeq(`move,M ban,B clear,U expired,e cleanup,C refresh,R probe,P restart, wait, meta,m utilization,z force,f quiet,Q
			list,L list-raw,l list-operations,O list-all-operations,o query-xml,q locate,W constraints,a stack,A why,Y`) {
			name, letter, _ := strings.Cut(option, ",")
			flags.BoolP(name, letter, false, "")
		}
		if err := parseFlags(flags, args); err != nil {
			return err
		}
		switch has := flags.Changed; {
		case has("cleanup") || has("refresh") || has("probe"):
			cleanup.Resource, cleanup.Node, cleanup.Refresh, cleanup.Strict = m.Resource, m.Node, !has("cleanup"), has("force")
			return c.Cleanup(cleanup)
		case has("wait") && c.Cluster != nil:
			c.Wait()
			return nil
		case has("clear") && has("expired") && m.Resource == "":
			return c.clearAllExpired()
		case !slices.ContainsFunc([]string{"move", "ban", "clear", "restart", "set-parameter", "delete-parameter"}, has):
			return ErrNoEffect
		case m.Resource == "":
			return errors.New("expected --resource")
		default:
			return c.changeResource(has, m, v)
		}
	})
}

func (c *Console) changeResource(has func(option string) bool, m Relocation, v cib.Attribute) error {
	r, err := c.FindResource(m.Resource)
	if err != nil {
		return err
	}
	kind := cib.ResourceParameters
	switch {
	case has("move") && has("force"):
		return c.ForceMove(m)
	case has("move"):
		_, err = c.Move(m)
		return err
	case has("ban"):
		_, err = c.Ban(m)
		return err
	case has("clear"):
		return c.Clear(m, has("expired"))
	case has("restart"):
		return c.Restart(m.Resource, m.Node)
	case v.Name == "" || has("set-parameter") == (v.Value == ""):
		return errors.New("expected --set-parameter NAME --parameter-value VALUE, or --delete-parameter NAME")
	case has("meta"):
		kind = cib.ResourceMeta
	case has("utilization"):
		kind = cib.ResourceUtilization
	}
	return c.SetAsCRMResource(r, kind, v, has("force"))
}

func (c *Console) clearAllExpired() error {
	for r := range c.Configuration().AllResources() {
		if err := c.Clear(Relocation{Resource: r.ID}, true); err != nil {
			return err
		}
	}
	return nil
}

func (c *Console) runTool(name string, step func() error) error {
	if err := c.Run(step); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
