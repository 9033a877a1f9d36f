package cib

import (
	"fmt"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/schema"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// Validate checks an edited CIB as Parse checks a file, in time that does not
// depend on the size of the status. Any error is an *Error.
func (c *CIB) Validate() error {
	root := encode("cib", c.source, func(root codec) {
		c.bindUpToStatus(root)
		root.omit("status")
	})
	problem := schema.Validate(root, c.Release)
	// Text from a file has passed the parser, but an edit can put in anything.
	xmltree.Walk(root, func(element *etree.Element) {
		for i := range element.Attr {
			if attribute := &element.Attr[i]; problem == nil && !xmltree.IsText(attribute.Value) {
				problem = &schema.Problem{Element: element, Reason: fmt.Sprintf("has a character in its %s that XML cannot hold", attribute.Key)}
			}
		}
	})
	if problem != nil {
		return &Error{Kind: ErrInvalid, Cause: problem}
	}
	if err := c.configuration.CheckLimits(); err != nil {
		return &Error{Kind: ErrInvalid, Cause: err}
	}
	return nil
}
