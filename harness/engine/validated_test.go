package engine

import (
	"bytes"
	"testing"

	"example.org/pacelab/scheduler/cib"
)

func TestAConfigurationIsValidatedUntilItIsAccepted(t *testing.T) {
	var valid validated
	isValidated := func(c *cib.CIB, accepted bool) bool {
		input, accept := valid.spare(c.Bytes(), Release{3, 0, 0})
		if accepted {
			accept()
		}
		return !bytes.Contains(input, []byte(`validate-with="none"`))
	}
	c := cib.New()
	if !isValidated(c, false) || !isValidated(c, true) {
		t.Error("validation is off before the program has accepted the configuration")
	}
	c.Header.HaveQuorum = "1"
	if isValidated(c, true) {
		t.Error("the same configuration is validated again")
	}
	c.Edit().Nodes = []*cib.Node{{ID: "1"}}
	if !isValidated(c, true) {
		t.Error("a changed configuration is not validated")
	}
	c.Header.Schema = "pacemaker-3.9"
	if isValidated(c, true); !isValidated(c, true) {
		t.Error("an older schema would not be upgraded")
	}
}
