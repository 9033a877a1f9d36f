package cts

import (
	"fmt"
	"slices"
	"testing"
)

func TestCasesOfTheRunner(t *testing.T) {
	const code = `#!@PYTHON@
"""A runner. It has lines like
    SchedulerTest("in-docstring", "No"),
    [ "in-docstring", "No" ],
"""
class SchedulerTest:
    def run(self):  # don't [ stop here
        command = ["diff", "-u"]
        call(["cat", "it's"], f"{name}.xml", r"\d)")
`
	want := []string{"plain|Does #1, (twice)|[]", `dated|It's "late"|[-t 2005-020 -q true]`, "long|One two|[-t 2014-05-07 00:28:00]", "writes|No|error", "computed|No|error"}
	for _, list := range []string{`TESTS = [
    SchedulerTestGroup([
        SchedulerTest("plain", "Does #1, (twice)"),
        # SchedulerTest("disabled", "No"),
        SchedulerTest('dated', "It's \"late\"", ["-t", "2005-020", "-q", "true"]),  # a note
    ]),
    SchedulerTestGroup([
        SchedulerTest("long",
                      "One "
                      "two",
                      args=["-t",  # when
                            "2014-05-07 00:28:00",],
        ),
        SchedulerTest("writes", "No", ["-O", "out.xml"]),
        SchedulerTest("computed", "No", ["-t", today()])
    ]),
]`, `TESTS = [
    [
        [ "plain", "Does #1, (twice)" ],
        #[ "disabled", "No" ],
        [ "dated", "It's \"late\"", [ "-t", "2005-020", "-q", "true" ] ],
    ],
    [
        [ "long",
          "One " + "two",
          [ "-t", "2014-05-07 00:28:00" ],
        ],
        [ "writes", "No", [ "-O", "out.xml" ] ],
        [ "computed", "No", OPTIONS ]
    ],
]`} {
		var got []string
		for _, c := range listedCases(code + list) {
			options := fmt.Sprint(c.args)
			if c.err != nil {
				options = "error"
			}
			got = append(got, c.Name+"|"+c.Description+"|"+options)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzRunner(f *testing.F) {
	f.Add(`[[ "a", "b", [ "-t", "1" ] ]], SchedulerTest("a", ("b"), None) ) ' """`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range listedCases(text) {
			if c.Name == "" || (c.err == nil && checkArguments(c.args) != nil) {
				t.Errorf("%+v was accepted", c)
			}
		}
	})
}
