package pasted

import (
	"bytes"
	"math/rand/v2"
	"mime/quotedprintable"
	"strings"
)

// damage is something that happens to a text on its way to a reader.
type damage struct {
	name  string
	apply func(text string, random *rand.Rand) string
}

func eachLine(text string, change func(string) string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = change(line)
	}
	return strings.Join(lines, "\n")
}

// wrap breaks lines between words, as mail programs do, and some also after a hyphen.
func wrap(text string, width int, breaks string) string {
	return eachLine(strings.ReplaceAll(text, "\t", "        "), func(line string) (wrapped string) {
		for len(line) > width {
			indent := len(line) - len(strings.TrimLeft(line, "> "))
			at := strings.LastIndexAny(line[:width], breaks)
			if at <= indent {
				if at = strings.IndexByte(line[max(width, indent):], ' '); at < 0 {
					break
				}
				at += max(width, indent)
			}
			wrapped, line = wrapped+strings.TrimRight(line[:at+1], " ")+"\n", strings.TrimLeft(line[at+1:], " ")
		}
		return wrapped + line
	})
}

// damages are in the order in which they can come upon each other.
func damages() []damage {
	quote := func(text string, _ *rand.Rand) string {
		return "On Monday, somebody wrote:\n" + eachLine(text, func(line string) string { return "> " + line }) + "\n\nWhich node is the DC? The group looks right to me.\n"
	}
	return []damage{
		{"prose", func(text string, _ *rand.Rand) string {
			return "Hi all,\n\nwhen we reboot the second\nnode the whole group moves, and the\norder of the stops is odd. Resources: as below.\n\n" + text +
				"\nJan  6 12:00:01 n1 pacemaker-controld[912]: notice: State transition S_IDLE -> S_POLICY_ENGINE\n\ntotem {\n\tversion: 2\n}\n\nThanks\n-- \nAn admin\n"
		}},
		{"joined continuations", func(text string, _ *rand.Rand) string { return strings.ReplaceAll(text, "\\\n\t", "\\ ") }},
		{"squeezed blanks", func(text string, _ *rand.Rand) string {
			return eachLine(text, func(line string) string {
				words := strings.Join(strings.Fields(line), " ")
				return line[:len(line)-len(strings.TrimLeft(line, " \t"))] + words
			})
		}},
		{"lost indentation", func(text string, _ *rand.Rand) string { return eachLine(text, strings.TrimSpace) }},
		{"Markdown", func(text string, _ *rand.Rand) string { return "### Details\n\n```text\n" + text + "\n```\n" }},
		{"wrapped", func(text string, random *rand.Rand) string {
			return wrap(text, 60+random.IntN(21), " ")
		}},
		{"wrapped at hyphens", func(text string, _ *rand.Rand) string { return wrap(text, 71, " -") }},
		{"quoted", quote},
		{"wrapped again", func(text string, _ *rand.Rand) string { return wrap(text, 76, " ") }},
		{"quoted again", quote},
		{"no-break spaces", func(text string, _ *rand.Rand) string { return strings.ReplaceAll(text, "  ", "\u00a0 ") }},
		{"trailing blanks", func(text string, _ *rand.Rand) string { return strings.ReplaceAll(text, "\n", "  \n") }},
		{"double spacing", func(text string, _ *rand.Rand) string { return strings.ReplaceAll(text, "\n", "\n\n") }},
		{"quoted-printable mail", func(text string, _ *rand.Rand) string {
			var body bytes.Buffer
			writer := quotedprintable.NewWriter(&body)
			_, _ = writer.Write([]byte(text)) // A buffer takes anything.
			writer.Close()
			return "From: a@example.org\nSubject: help\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n" + strings.ReplaceAll(body.String(), "\r", "")
		}},
		{"CRLF", func(text string, _ *rand.Rand) string { return strings.ReplaceAll(text, "\n", "\r\n") }},
	}
}

// damaged applies a quarter of the damages, and names them.
func damaged(text string, random *rand.Rand) (_ string, names []string) {
	for _, d := range damages() {
		if random.IntN(4) == 0 {
			text, names = d.apply(text, random), append(names, d.name)
		}
	}
	return text, names
}
