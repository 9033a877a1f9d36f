package harness

import (
	"encoding/xml"
	"fmt"
	"path"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Type    Class  `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit returns the report in the XML form that CI services read. It holds no parameter's value.
func (r *Report) JUnit() ([]byte, error) {
	seconds := func(s float64) string { return fmt.Sprintf("%.3f", s) }
	counts := junitCounts{Name: r.Engine, Tests: len(r.Results), Failures: r.Failed, Skipped: r.Skipped + r.Known, Time: seconds(r.Seconds)}
	suite := junitSuite{junitCounts: counts}
	for _, result := range r.Results {
		entry := junitCase{Name: result.Name, Class: path.Dir(result.Name), File: result.File, Time: seconds(result.Seconds)}
		if entry.Class == "." {
			entry.Class = "pacelab"
		}
		switch result.Status {
		case Failed:
			entry.Failure = &junitMessage{Message: result.Worst().Message, Type: result.Worst().Class, Text: result.failureText()}
		case KnownFailure:
			entry.Skipped = &junitMessage{Message: "known failure: " + result.Reason, Text: result.failureText()}
		case Skipped:
			entry.Skipped = &junitMessage{Message: result.Reason}
		}
		suite.Cases = append(suite.Cases, entry)
	}
	document, err := xml.MarshalIndent(junitSuites{junitCounts: counts, Suite: suite}, "", "  ")
	return []byte(xml.Header + string(document) + "\n"), err
}
