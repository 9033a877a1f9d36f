package harness

import (
	"io"
	"maps"
	"os"
	"slices"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/scheduler/release"
)

// tidy reports the files that are stale or, on an update, writes the answers in as few files as will hold them.
func (g *goldenFiles) tidy(update bool, result *Result) error {
	inUse := slices.Compact(slices.Sorted(slices.Values(slices.Concat(g.steps...))))
	wanted := map[string]string{}
	for _, step := range inUse {
		// Most steps have one file, which need not be read again.
		if !update && !slices.ContainsFunc(g.present, func(n goldenName) bool { return n.step == step && n.stem != step }) {
			wanted[step] = ""
		} else if err := g.layOut(step, wanted); err != nil {
			return err
		}
	}
	if update {
		if err := g.write(wanted, result); err != nil {
			return err
		}
	}
	for _, name := range g.present {
		_, isWanted := wanted[name.stem]
		switch file := g.file(name.stem); {
		case isWanted || !g.isOurs(name):
		case update:
			if err := os.Remove(file); err != nil {
				return err
			}
			result.Removed = append(result.Removed, file)
			_ = os.Remove(g.folder) // succeeds once it is empty
		case slices.Contains(inUse, name.step):
			result.fail(Failure{Class: BadGoldenFile, Message: file + " repeats another golden file, or names the wrong releases; to mend that, " + updateAdvice})
		default:
			result.fail(Failure{Class: BadGoldenFile, Message: file + " belongs to no step of a scenario; to remove it, " + updateAdvice})
		}
	}
	return nil
}

// layOut adds the files that a step needs, with their texts. A release that has
// not run keeps the file that names it; without one, it follows the scenario's own.
func (g *goldenFiles) layOut(step string, wanted map[string]string) (err error) {
	sharers, texts := map[string][]release.Release{}, map[string]string{}
	for i, r := range g.releases {
		text, answered := g.answers[answerKey{step, r}]
		name, found := g.find(step, r)
		plain, hasPlain := wanted[step]
		if !slices.Contains(g.steps[i], step) || (!answered && (!found || (hasPlain && name.stem == step))) {
			continue
		}
		if !answered && texts[name.stem] == "" {
			if texts[name.stem], err = g.text(name.stem); err != nil {
				return err
			}
		}
		if !answered {
			text = texts[name.stem]
		}
		if i == 0 {
			wanted[step] = text
		} else if !hasPlain || text != plain {
			sharers[text] = append(sharers[text], r)
		}
	}
	for text, releases := range sharers {
		wanted[step+"@"+releaseLabel(releases)] = text
	}
	return nil
}

func (g *goldenFiles) write(wanted map[string]string, result *Result) error {
	for _, stem := range slices.Sorted(maps.Keys(wanted)) {
		if text, err := g.text(stem); err == nil && text == wanted[stem] {
			continue
		}
		if err := os.MkdirAll(g.folder, 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteFrom(g.file(stem), atomicfile.Public, func(w io.Writer) error {
			_, err := io.WriteString(w, wanted[stem]) // with no copy of what can be hundreds of megabytes
			return err
		}); err != nil {
			return err
		}
		result.Written = append(result.Written, g.file(stem))
	}
	return nil
}
