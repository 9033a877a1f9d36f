package english

import "testing"

func TestWording(t *testing.T) {
	for want, got := range map[string]string{
		"0 inputs": Count(0, "input"), "1 recovery": Count(1, "recovery"), "2 recoveries": Count(2, "recovery"), "2 keys": Count(2, "key"),
		"": And.Join(nil), "a": And.Join([]string{"a"}), "a or b": Or.Join([]string{"a", "b"}), "a, b and c": And.Join([]string{"a", "b", "c"}),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
