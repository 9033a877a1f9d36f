package page

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
)

// patience only ends a browser that hangs. The tests wait for conditions, never for a time.
const patience = 8 * time.Minute

// startBrowser starts a headless Chromium: the program in PACELAB_BROWSER, or one on the PATH.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	needDot(t)
	names := []string{os.Getenv("PACELAB_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		t.Skip("Chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[found]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root it starts in no other way
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1400, 1100)); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is a page that a test has open.
type tab struct {
	*testing.T
	browser context.Context
}

// open shows a page, and fails the test if it writes to the console: an exception, or a breach of its content policy.
func open(browser context.Context, t *testing.T, page string) tab {
	t.Helper()
	const last = "the test has ended"
	b, messages := tab{t, browser}, chromedp.Console(browser)
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(fixture.Write(t, filepath.Join(t.TempDir(), "page.html"), page))))
	t.Cleanup(func() {
		b.value("(console.log(" + strconv.Quote(last) + "), 0)")
		for message, err := range messages {
			if err != nil || message.Text == last {
				break
			}
			t.Errorf("console: %s", message)
		}
	})
	return b
}

// atRest resolves once the page is set up, and nothing has scrolled or changed size for three frames.
// A browser lays out parts of a page only some frames after they come into view.
const atRest = `(async () => {
	const panes = [document.documentElement, ...document.querySelectorAll(".list, .side > div, .scroll, .canvas")];
	const layout = () => panes.map((e) => [e.scrollTop, e.scrollHeight, e.clientWidth, e.clientHeight]).join();
	for (let still = 0, last; still < 3; ) {
		await new Promise(requestAnimationFrame);
		const now = layout();
		still = now === last && document.readyState === "complete" ? still + 1 : 0;
		last = now;
	}
	return 0;
})()`

// do acts, and waits until the page has come to rest.
func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.browser, steps...); err != nil {
		b.Fatal(err)
	}
	b.value(atRest)
}

func (b tab) value(expression string) float64 {
	b.Helper()
	return fixture.Must(chromedp.Run(b.browser, chromedp.Evaluate[float64](expression, chromedp.EvalAwaitPromise)))
}

func (b tab) click(selector string) { b.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b tab) press(keys string) { b.Helper(); b.do(chromedp.KeyEvent(keys)) }

// visible returns the sorted texts of the elements that match and are rendered.
func (b tab) visible(selector string) []string {
	b.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => (e.closest("g") ?? e).checkVisibility()).map((e) => e.textContent)`, selector)
	return slices.Sorted(slices.Values(fixture.Must(chromedp.Run(b.browser, chromedp.Evaluate[[]string](script)))))
}

// place says where an action is drawn in the window.
func (b tab) place(name string) (box struct{ X, Y, Width, Height float64 }) {
	b.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll(".canvas > :not([hidden]) title")].find((e) => e.textContent === %q)
		.nextSibling.getBoundingClientRect().toJSON()`, name)
	rect := fixture.Must(chromedp.Run(b.browser, chromedp.Evaluate[map[string]float64](script)))
	box.X, box.Y, box.Width, box.Height = rect["x"], rect["y"], rect["width"], rect["height"]
	return box
}

func (b tab) clickAction(name string) {
	b.Helper()
	box := b.place(name)
	b.do(chromedp.MouseClickXY(box.X+box.Width/2, box.Y+box.Height/2))
}

// chains has 400 actions: 80 resources in chains of ten, each probed on three nodes, started and monitored.
func chains() string {
	scenario := "cluster n1 n2 n3\npcs property set stonith-enabled=false\n"
	for i := range 80 {
		scenario += fmt.Sprintf("pcs resource create r%02d ocf:pacemaker:Dummy op monitor interval=10s\n", i)
		if i%10 > 0 {
			scenario += fmt.Sprintf("pcs constraint order r%02d then r%02d\n", i-1, i)
		}
	}
	return scenario + "transition cold\n"
}

func TestInABrowser(t *testing.T) {
	browser := startBrowser(t)
	small := pageOfScenario(t, stack, stack)
	awaited := []string{"db_monitor_0 n1", "db_monitor_0 n2", "db_start_0 n1", "web_monitor_0 n1", "web_monitor_0 n2", "web_start_0 n2"}

	t.Run("a click lights up what an action waits for", func(t *testing.T) {
		b := open(browser, t, small)
		b.clickAction("web_start_0 n2")
		wantTexts(t, b.visible(".box.lit title"), awaited...)
		wantTexts(t, b.visible(".decisions .chosen .line b"), "web")
		wantTexts(t, b.visible(".total"), "waits for 5 actions in all")
		if arrows := len(b.visible(".arrow.lit")); arrows != 5 {
			t.Errorf("%d arrows are lit", arrows)
		}
		if b.value(`+getComputedStyle(document.querySelector(".whole .box:not(.lit)")).opacity`) > 0.5 {
			t.Error("the other actions are not dimmed")
		}
		b.press(kb.Escape)
		wantTexts(t, b.visible(".lit"))
		b.click(".decisions [data-choose]")
		wantTexts(t, b.visible(".box.chosen title"), "db_start_0 n1")
	})

	t.Run("the keyboard does too", func(t *testing.T) {
		b := open(browser, t, small)
		b.do(chromedp.Focus(chromedp.CSS(".canvas")))
		forward := kb.ArrowRight
		if len(b.visible("svg.downward")) > 0 {
			forward = kb.ArrowDown
		}
		b.press(forward)
		wantTexts(t, b.visible(".box.chosen title"), "db_monitor_0 n1")
		b.press(forward)
		wantTexts(t, b.visible(".box.chosen title"), "db_start_0 n1")
		b.press("/" + kb.Backspace + "web start" + kb.Enter) // chromedp types the slash even if the page takes the key
		wantTexts(t, b.visible(".box.lit title"), awaited...)
	})

	t.Run("without dot the list lights up", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		b := open(browser, t, pageOfScenario(t, stack, stack))
		b.click(".decisions li:nth-child(2)")
		wantTexts(t, b.visible(".list .lit .name"), awaited...)
	})

	t.Run("a long list scrolls to the chosen action", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		b := open(browser, t, pageOfScenario(t, chains(), chains()))
		b.click(".decisions li:nth-child(5)")
		if top := b.value(`document.querySelector(".list .chosen").getBoundingClientRect().top`); top < 100 || top > 1100 {
			t.Errorf("the chosen action is out of view, at %v", top)
		}
	})

	t.Run("a removed ordering is not waited for", func(t *testing.T) {
		b := open(browser, t, pageOfScenario(t, stack, rearranged))
		b.clickAction("web_start_0 n2")
		wantTexts(t, b.visible(".box.lit title"), awaited[3:]...)
	})

	t.Run("scores that differ come first, and open to their parts", func(t *testing.T) {
		b := open(browser, t, pageOfScenario(t, stack, rearranged))
		b.do(chromedp.ScrollIntoView(chromedp.CSS(".scores .scroll")))
		wantTexts(t, b.visible(".scores tbody th"), "idle", "spare", "web")
		wantTexts(t, b.visible(".parts b"))
		b.click(".scores tbody tr:last-child button")
		wantTexts(t, b.visible(".parts b"), "+70")
		b.click("[value=only-changed]")
		wantTexts(t, b.visible(".scores tbody th"), "db", "idle", "spare", "web")
	})

	t.Run("400 actions can be searched, zoomed, panned and unfolded", func(t *testing.T) {
		b := open(browser, t, pageOfScenario(t, chains(), chains()))
		if shown := len(b.visible(".box")); shown != 160 {
			t.Errorf("%d actions are shown at first", shown)
		}
		b.click(".find")
		b.press("r49 start" + kb.Enter)
		wantTexts(t, b.visible(".total"), "waits for 39 actions in all")
		chosen := b.visible(".box.chosen title")[0]
		before := b.place(chosen)
		if before.Height < 0.7*boxHeight || before.X < 0 || before.X > 1400 || before.Y < 0 || before.Y > 1100 {
			t.Errorf("%s is not legible, at %+v", chosen, before)
		}
		b.do(chromedp.DragAndDropXY(900, 500, 860, 470))
		if after := b.place(chosen); int(before.X-after.X+0.5) != 40 || int(before.Y-after.Y+0.5) != 30 {
			t.Errorf("a drag took it from %+v to %+v", before, after)
		}
		if b.click("[data-do=in]"); b.place(chosen).Width < 1.3*before.Width {
			t.Error("it does not zoom in")
		}
		b.click(".details .awaited:last-child") // a probe
		wantMention(t, b.visible(".box.chosen title"), "r49_monitor_0")
		if shown := len(b.visible(".box")); shown != 400 {
			t.Errorf("%d actions are shown once a probe is chosen", shown)
		}
		b.click(".probes")
		wantTexts(t, b.visible(".box.probe"))
	})

	t.Run("a large picture opens at a size that can be read, on what differs", func(t *testing.T) {
		b := open(browser, t, pageOfScenario(t, chains(), strings.Replace(chains(), "pcs constraint order r76 then r77\n", "", 1)))
		name := b.visible(".changes button span:last-child")[0]
		box := b.place(name[:strings.Index(name, " ")+len(" n1")])
		if box.Height < 0.7*boxHeight || box.X < 0 || box.X > 1400 || box.Y < 0 || box.Y > 1100 {
			t.Errorf("%s is not legible, at %+v", name, box)
		}
	})

	t.Run("the slash works at once, and finds a constraint", func(t *testing.T) {
		b := open(browser, t, small)
		b.press("/" + kb.Backspace + "order-db-web")
		wantMention(t, b.visible(".arrow.match title"), "ordering order-db-web")
		wantTexts(t, b.visible(".box.match title"), "web_start_0 n2")
	})

	t.Run("scores scroll under the names", func(t *testing.T) {
		wide := "cluster n1 n2 n3 n4 n5 n6 n7 n8 n9 n10 n11 n12 n13 n14\npcs property set stonith-enabled=false\npcs resource create web ocf:pacemaker:Dummy\ntransition start\n"
		b := open(browser, t, pageOfScenario(t, wide, wide))
		b.do(chromedp.ScrollIntoView(chromedp.CSS(".scores .scroll")))
		if b.value(`(document.querySelector(".scores .scroll").scrollLeft = 300, document.querySelector(".scores .scroll").scrollLeft)`) == 0 {
			t.Fatal("the table does not scroll")
		}
		if b.value(`((name, { x, y }) => +name.contains(document.elementFromPoint(x + 100, y + 8)))
			(document.querySelector(".scores tbody th"), document.querySelector(".scores tbody th").getBoundingClientRect())`) != 1 {
			t.Error("a score lies over the name")
		}
	})

	t.Run("a remedy can be copied", func(t *testing.T) {
		b := open(browser, t, pageOfCheck(t, fixture.Must(cib.Load("../../docs/example/pe-input-42.xml"))))
		b.click(".copy")
		if b.value(`+getSelection().toString().startsWith("pcs resource meta ")`) != 1 || slices.Contains(b.visible(".copy")[:1], "Copy") {
			t.Errorf("the button says %q", b.visible(".copy"))
		}
	})

	t.Run("names stay text", func(t *testing.T) {
		for _, page := range pagesOfHostileInput(t) {
			b := open(browser, t, page)
			b.click(".find:not(details:not([open]) *)")
			b.press("fencer_monitor onerror" + kb.Enter)
			wantMention(t, b.visible(".details .name"), "fencer_monitor_0 "+hostileNode)
			if b.value(`document.images.length + (window.injected ?? 0)`) != 0 {
				t.Error("a name became markup")
			}
		}
	})

	t.Run("there is a dark theme", func(t *testing.T) {
		b := open(browser, t, small)
		const red = `+getComputedStyle(document.body).backgroundColor.match(/\d+/)`
		before := b.value(red)
		if b.click(".theme"); (before > 128) == (b.value(red) > 128) {
			t.Error("the background is as it was")
		}
	})
}
