// Package page writes what test, why and check found as one HTML page that
// needs no other file and no network.
//
// Pages are made from outlines and recorded causes, which hold no parameter
// values. Every name is escaped by html/template. Graphviz's dot lays out the
// pictures of transition graphs; without it, a page only lists their actions.
package page

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/parallel"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/page.css
	styleSheet string
	//go:embed assets/page.js
	script string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(styleSheet) },
		"script": func() template.JS { return template.JS(script) },
		"policy": contentPolicy,
		"count":  english.Count[int],
		"join":   strings.Join,
	}).ParseFS(templateFiles, "assets/*.html"))
})

// contentPolicy has the browser refuse all but the page's own style sheet and script.
func contentPolicy() string {
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; style-src " + digest(styleSheet) + "; script-src " + digest(script)
}

// A Page writes itself piece by piece, so that a long one is never held in memory.
type Page func(io.Writer) error

// render draws the pictures of the views that a page has. What remains is to fill in its template.
func render[Content any](ctx context.Context, name string, content Content, views []*view) (Page, error) {
	err := parallel.Each(ctx, views, func(ctx context.Context, _ int, v *view) error {
		if len(v.Graph.Actions) > 0 {
			v.Graph.draw(ctx)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		out := bufio.NewWriter(w)
		return cmp.Or(templates().ExecuteTemplate(out, name, content), out.Flush())
	}, nil
}
