package nearmiss

import "testing"

func TestFind(t *testing.T) {
	candidates := []string{"web", "db2", "db1", "database-clone"}
	for typed, want := range map[string]string{
		"wbe": "web", "WEB": "web", "db": "db1", "databse_clone": "database-clone", "mail": "", "web": "", "": "",
	} {
		if got, found := find(typed, candidates); got != want || found != (want != "") {
			t.Errorf("find(%q) = %q, %v; want %q", typed, got, found, want)
		}
	}
}
