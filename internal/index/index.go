// Package index lists the scenarios of a folder by topic, each with the first sentence of its opening comment.
package index

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/plaintext"
)

// File is the name of the index, in the folder that it lists.
const File = "INDEX.md"

const title = "# Index of scenarios"

const heading = title + `

Each line is the first sentence of a scenario, and † marks those that cite a public source. ` +
	"`pacelab add` keeps this page current,\nand so does `go test ./scenarios -run Index -update`.\n"

var (
	openingComment = regexp.MustCompile(`\A\s*(?:[ \t]*#.*\n?)+`)
	commentMark    = regexp.MustCompile(`(?m)^[ \t]*#`)
	firstSentence  = regexp.MustCompile(`^.*?[.?!]["')]?( |$)`)
	citation       = regexp.MustCompile(`\bSources?: `)
	markup         = regexp.MustCompile("[\\\\*<[&`~$]|\\b_")
)

// Opening returns the opening comment of a scenario as one line, or "" if it has none.
func Opening(scenario string) string {
	return strings.Join(strings.Fields(commentMark.ReplaceAllString(openingComment.FindString(scenario), "")), " ")
}

// Page returns the index of a folder's TOPIC/NAME.txtar files, as Markdown.
func Page(folder fs.FS) (string, error) {
	files, err := fs.Glob(folder, "*/*.txtar")
	if err != nil {
		return "", err
	}
	var page strings.Builder
	page.WriteString(heading)
	for i, file := range files {
		if topic := path.Dir(file); i == 0 || topic != path.Dir(files[i-1]) {
			fmt.Fprintf(&page, "\n## %s\n\n", literal(topic))
		}
		data, err := fs.ReadFile(folder, file)
		if err != nil {
			return "", err
		}
		text, err := plaintext.Decode(data)
		if err != nil {
			return "", fmt.Errorf("%s: %w", file, err)
		}
		page.WriteString(entry(file, Opening(text)))
	}
	return page.String(), nil
}

func entry(file, opening string) string {
	mark := ""
	if citation.MatchString(opening) {
		mark = " †"
	}
	if sentence := firstSentence.FindString(opening); sentence != "" {
		opening = strings.TrimSpace(sentence)
	}
	name := strings.TrimSuffix(path.Base(file), ".txtar")
	return fmt.Sprintf("- [%s](%s)%s: %s\n", literal(name), (&url.URL{Path: file}).EscapedPath(), mark, literal(opening))
}

// literal keeps Markdown from reading text as markup.
func literal(text string) string { return markup.ReplaceAllString(text, `\$0`) }

// Refresh rewrites a folder's index, and returns its path. It returns "" if the folder has no index that Page wrote.
func Refresh(folder string) (string, error) {
	file := filepath.Join(folder, File)
	if _, err := os.Stat(file); err != nil || atomicfile.HoldsOtherKind(file, title) {
		return "", nil //nolint:nilerr // Most folders have none.
	}
	page, err := Page(os.DirFS(folder))
	if err != nil {
		return "", err
	}
	return file, atomicfile.Write(file, []byte(page), atomicfile.Public)
}
