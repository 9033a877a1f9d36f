package shell

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`a  "b c" 'd e' f\ g ""`:           {"a", "b c", "d e", "f g", ""},
		`rule #uname eq n1 # why not`:      {"rule", "#uname", "eq", "n1"},
		`rule \#uname "#kind" '#' a#b #`:   {"rule", "#uname", "#kind", "#", "a#b"},
		`passwd=$ecret "\$HOME" ${x}`:      {"passwd=$ecret", "$HOME", "${x}"},
		`$'a\nb' x=$'\'\xff' "$'c'"`:       {"a\nb", "x='\xff", "$'c'"},
		`map="a:1;b:2" 'it'\''s' "a\"b"`:   {"map=a:1;b:2", "it's", `a"b`},
		"op monitor \\\n  interval=1\\\n0": {"op", "monitor", "interval=10"},
		"web\\d+\u00a0\"\\.\" # it's":      {`web\d+`, `\.`},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestSplitRefuses(t *testing.T) {
	for _, line := range []string{`a "b`, `a 'b`, `$'b\'`, `$'\q'`, `list=“n1 n2”`} {
		if words, err := Split(line); err == nil {
			t.Errorf("Split(%q) = %q", line, words)
		}
	}
	if _, err := Split(`a "b \`); !errors.Is(err, ErrContinued) {
		t.Errorf("a final backslash gave %v", err)
	}
}

func TestJoinUndoesSplit(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.StringOf(rapid.RuneFrom([]rune("ab #'\"\\$“é\n\r\x1b\u00a0\u2028")))).Draw(t, "words")
		if strings.ContainsFunc(Join(words), func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Fatalf("%q is not one printable line", Join(words))
		}
		if got, err := Split(Join(words)); err != nil || !slices.Equal(got, words) {
			t.Fatalf("%q came back as %q, %v", words, got, err)
		}
	})
}
