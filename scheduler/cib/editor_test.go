package cib_test

import (
	"errors"
	"strings"
	"testing"

	"example.org/pacelab/internal/testkit/editcheck"
	"example.org/pacelab/scheduler/cib"
)

func newTestEditor(t *testing.T) *cib.Editor {
	t.Helper()
	c, err := cib.Parse([]byte(`<configuration><crm_config/>
		<nodes><node id="1" uname="n1"/><node id="2" uname="n2"/></nodes>
		<resources>
			<primitive id="fence" class="stonith" type="fence_xvm"/>
			<primitive id="lender" class="lsb" type="x"><meta_attributes id="lent"/></primitive>
			<primitive id="borrower" class="lsb" type="x"><meta_attributes id-ref="lent"/></primitive>
			<clone id="outer"><group id="inner"><primitive id="only" class="lsb" type="x"/></group></clone>
		</resources>
		<constraints>
			<rsc_location id="on-outer" rsc="outer" node="n1" score="1"/>
			<rsc_location id="on-n2" rsc="lender" node="n2" score="1"/>
			<rsc_order id="on-tag" first="tagged" then="lender"/>
			<rsc_order id="in-sets">
				<resource_set id="emptied"><resource_ref id="only"/></resource_set>
				<resource_set id="thinned"><resource_ref id="outer"/><resource_ref id="lender"/></resource_set>
			</rsc_order>
		</constraints>
		<tags><tag id="tagged"><obj_ref id="only"/></tag></tags>
		<fencing-topology><fencing-level id="level" index="1" target="n1" devices="fence"/></fencing-topology>
		<alerts><alert id="alert" path="/x"/></alerts>
		<acls><acl_role id="role"><acl_permission id="permission" kind="read" reference="fence"/></acl_role></acls>
	</configuration>`), "test")
	if err != nil {
		t.Fatal(err)
	}
	return cib.NewEditor(c)
}

func TestEditorDeletesWhatDependsOnTheDeleted(t *testing.T) {
	for gone, deletion := range map[string]func(*cib.Editor){
		"only inner outer on-outer tagged on-tag emptied": func(e *cib.Editor) { e.DeleteResource(e.Resource("only")) },
		"fence level permission":                          func(e *cib.Editor) { e.DeleteResource(e.Resource("fence")) },
		"tagged on-tag":                                   func(e *cib.Editor) { e.DeleteTag(e.Tag("tagged")) },
		"on-n2":                                           func(e *cib.Editor) { e.DeleteNode(e.Node("n2")) },
	} {
		e := newTestEditor(t)
		snapshot, original := e.CIB().Clone(), string(e.CIB().Bytes())
		for _, outcome := range []error{errors.New("thought better of it"), nil} {
			err := editcheck.Change(t, e, gone, func() error { return e.Change(func() error { deletion(e); return outcome }) })
			if !errors.Is(err, outcome) {
				t.Fatal(err)
			}
		}
		if string(snapshot.Bytes()) != original {
			t.Errorf("deleting %s changed a clone", gone)
		}
		for id := range strings.FieldsSeq("fence level permission alert lender only inner outer on-outer on-n2 tagged on-tag in-sets emptied thinned") {
			if want := !strings.Contains(" "+gone+" ", " "+id+" "); e.Taken(id) != want {
				t.Errorf("deleting %s: %s is there: %v", gone, id, !want)
			}
		}
	}
}

func TestEditorKeepsWhatIsBorrowed(t *testing.T) {
	e := newTestEditor(t)
	deleting := func(ids ...string) error {
		return e.Change(func() error {
			for _, id := range ids {
				e.DeleteResource(e.Resource(id))
			}
			return nil
		})
	}
	if err := deleting("lender"); err == nil || e.Resource("lender") == nil {
		t.Errorf("deleting the lender alone: %v", err)
	}
	if err := deleting("lender", "borrower"); err != nil {
		t.Errorf("deleting both: %v", err)
	}
}

func TestEditorMakesFreeIDs(t *testing.T) {
	e := newTestEditor(t)
	if got := e.NewID("on", "tag") + " " + e.NewID("on-tag") + " " + e.NewID("1 a/b"); got != "on-tag-1 on-tag-2 ab" {
		t.Errorf("got %s", got)
	}
	if e.Claim("on-tag-2") == nil || e.Claim("1a") == nil || e.Claim("free") != nil {
		t.Error("Claim must take exactly the valid, free ids")
	}
}
