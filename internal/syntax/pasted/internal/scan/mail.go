package scan

import (
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"slices"
	"strings"
	"unicode/utf8"

	"example.org/pacelab/internal/plaintext"
)

// rawLine is a decoded line, and the number of the line of the file on which it begins.
type rawLine struct {
	number int
	text   string
}

// part is a mail, or a part of one, that is still encoded.
type part struct {
	header textproto.MIMEHeader
	body   string
	line   int // of the file, on which the body begins
	depth  int
}

// unpack returns the lines of a text, or of all the text that a mail or a mailbox holds.
func unpack(data []byte) ([]rawLine, error) {
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	var lines []rawLine
	number := 1
	for _, message := range splitMailbox(text) {
		found, err := openMessage(part{body: message, line: number}).lines()
		if err != nil {
			return nil, err
		}
		lines, number = append(append(lines, found...), rawLine{}), number+strings.Count(message, "\n")
	}
	return lines, nil
}

// splitMailbox cuts a text before each line that opens a mail in a mailbox.
func splitMailbox(text string) (messages []string) {
	start, at := 0, 0
	for line := range strings.Lines(text) {
		if at > 0 && strings.HasPrefix(text, "From ") && strings.HasPrefix(line, "From ") && strings.HasSuffix(text[:at], "\n\n") {
			messages, start = append(messages, text[start:at]), at
		}
		at += len(line)
	}
	return append(messages, text[start:])
}

// openMessage separates the header from the body, if there is a header that says how to read the body.
func openMessage(whole part) part {
	text := whole.body
	if strings.HasPrefix(text, "From ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	message, err := mail.ReadMessage(strings.NewReader(text))
	if err != nil || message.Header.Get("Content-Type") == "" && message.Header.Get("Content-Transfer-Encoding") == "" {
		return whole
	}
	body, _ := io.ReadAll(message.Body) // Reading a string cannot fail.
	header := whole.body[:len(whole.body)-len(body)]
	return part{textproto.MIMEHeader(message.Header), string(body), whole.line + strings.Count(header, "\n"), whole.depth}
}

func (p part) lines() ([]rawLine, error) {
	const deepest = 8
	kind, parameters, _ := mime.ParseMediaType(p.header.Get("Content-Type"))
	switch {
	case p.depth > deepest:
		return nil, Errorf(p.line, "the parts of this mail are nested more than %d deep", deepest)
	case strings.HasPrefix(kind, "multipart/") && strings.Contains(p.body, "--"+parameters["boundary"]):
		return p.linesOfParts(parameters["boundary"], kind == "multipart/alternative")
	case kind == "message/rfc822":
		return openMessage(part{body: p.body, line: p.line, depth: p.depth + 1}).lines()
	}
	lines, err := p.decode()
	switch {
	case err != nil:
		return nil, err
	case kind == "text/html" || p.header == nil && isHTML(p.body):
		return textOfHTML(lines), nil
	case strings.EqualFold(parameters["format"], "flowed"):
		return joinFlowed(lines, strings.EqualFold(parameters["delsp"], "yes")), nil
	}
	return lines, nil
}

// linesOfParts reads every part, attachments too. Of alternatives it reads the first, which is the plainest.
func (p part) linesOfParts(boundary string, alternatives bool) (lines []rawLine, _ error) {
	reader := multipart.NewReader(strings.NewReader(p.body), boundary)
	for rest, number := p.body, p.line; ; {
		next, err := reader.NextRawPart()
		if errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return nil, Errorf(number, "the parts of this mail cannot be told apart: it may have been cut short")
		}
		body, cutShort := io.ReadAll(next)
		start := max(0, strings.Index(rest, string(body)))
		number += strings.Count(rest[:start], "\n")
		found, err := part{next.Header, string(body), number, p.depth + 1}.lines()
		if lines = append(append(lines, found...), rawLine{}); err != nil || cutShort != nil || alternatives && len(found) > 0 {
			return lines, err
		}
		end := min(start+len(body), len(rest))
		rest, number = rest[end:], number+strings.Count(rest[start:end], "\n")
	}
}

func (p part) decode() ([]rawLine, error) {
	switch encoding := strings.ToLower(strings.TrimSpace(p.header.Get("Content-Transfer-Encoding"))); {
	case encoding == "base64":
		// A list's footer can follow, so what decodes is taken.
		data, _ := io.ReadAll(base64.NewDecoder(base64.StdEncoding, strings.NewReader(p.body)))
		text, err := plaintext.Decode(data)
		if err != nil || strings.Contains(text, "\x00") {
			return nil, nil //nolint:nilerr // It is a picture or an archive.
		}
		return numbered(text, p.line), nil
	case encoding == "quoted-printable", encoding == "" && seemsQuotedPrintable(p.body):
		return decodeQuotedPrintable(numbered(p.body, p.line))
	}
	return numbered(p.body, p.line), nil
}

func numbered(text string, first int) []rawLine {
	lines := make([]rawLine, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, rawLine{first + len(lines), strings.TrimSuffix(line, "\n")})
	}
	return lines
}

// seemsQuotedPrintable recognises a body that was saved without its header: nearly every = in it is an escape.
func seemsQuotedPrintable(text string) bool {
	escaped := strings.Count(text, "=3D")
	others := strings.Count(text, "=") - escaped
	for _, usual := range []string{"=\n", "=20", "=09", "=A0", "=C2", "=C3", "=E2", "=80", "=9", "=A"} {
		others -= strings.Count(text, usual)
	}
	return escaped > 1 && escaped > 4*others
}

// decodeQuotedPrintable works line by line, so that each keeps its number.
func decodeQuotedPrintable(lines []rawLine) (decoded []rawLine, _ error) {
	var pieces []string
	for i, line := range lines {
		if pieces = append(pieces, line.text); strings.HasSuffix(strings.TrimRight(line.text, " \t"), "=") && i+1 < len(lines) {
			continue
		}
		number, text := lines[i+1-len(pieces)].number, strings.Join(pieces, "\n")
		pieces = pieces[:0]
		if strings.Contains(text, "=") {
			data, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(text + "\n")))
			if text = string(data); err == nil && !utf8.Valid(data) {
				text, err = plaintext.Decode(data)
			}
			if err != nil {
				return nil, Errorf(number, "this is not quoted-printable text, as the rest of the mail is")
			}
		}
		for piece := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
			decoded = append(decoded, rawLine{number, piece})
		}
	}
	return decoded, nil
}

// joinFlowed undoes the kind of wrapping that marks each break with a blank. If that is to be deleted, the break can fall inside a word.
func joinFlowed(lines []rawLine, deleteBlank bool) (joined []rawLine) {
	quoting := func(text string) int { return len(text) - len(strings.TrimLeft(text, ">")) }
	var pieces []string
	for i, line := range lines {
		text := line.text
		if len(pieces) > 0 {
			text = strings.TrimPrefix(text[quoting(text):], " ")
		}
		bare, flows := strings.CutSuffix(text, " ")
		if deleteBlank {
			text = bare
		}
		ends := !flows || i+1 == len(lines) || quoting(lines[i+1].text) != quoting(line.text) || slices.Contains([]string{"--", ""}, strings.TrimLeft(bare, "> "))
		if pieces = append(pieces, text); ends {
			joined, pieces = append(joined, rawLine{lines[i+1-len(pieces)].number, strings.Join(pieces, "")}), pieces[:0]
		}
	}
	return joined
}
