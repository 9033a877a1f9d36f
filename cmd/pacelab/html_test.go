package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHTMLFlag(t *testing.T) {
	for _, args := range []string{
		"test ../../scenarios/threads/clone-flapping.txtar",
		"why ../../testdata/pe-input/stuck-sv-fencer.xml",
		"check ../../testdata/pe-input/stuck-sv-fencer.xml",
	} {
		words, file := strings.Fields(args), filepath.Join(t.TempDir(), "page.html")
		statusWith := func(more ...string) int {
			status, output := runInProcess(t, "", append(words, more...)...)
			t.Log(output)
			return status
		}
		if plain, status := statusWith(), statusWith("--html", file); status != plain {
			t.Errorf("%s: exit status %d, but %d without a page", args, status, plain)
		}
		page, err := os.ReadFile(file)
		for _, want := range []string{"<title>pacelab " + words[0], `class="decisions`, `class="scores`} {
			if !strings.Contains(string(page), want) {
				t.Errorf("%s: the page lacks %s (%v)", args, want, err)
			}
		}
		if status := statusWith("--html", filepath.Join(file, "page.html")); status != exitBadInput {
			t.Errorf("%s: exit status %d for a page that cannot be written", args, status)
		}
	}
}
