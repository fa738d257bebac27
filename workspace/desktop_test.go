package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestABrowsersPathMayHoldSpaces(t *testing.T) {
	installed := filepath.Join(t.TempDir(), "my browser.exe")
	if err := os.WriteFile(installed, nil, 0o777); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string][]string{
		"":                                     nil,
		" firefox  --new-tab ":                 {"firefox", "--new-tab"},
		`"C:\Program Files\ff.exe" -new-tab`:   {`C:\Program Files\ff.exe`, "-new-tab"},
		`open -a 'Google Chrome'`:              {"open", "-a", "Google Chrome"},
		`chrome --profile-directory="Ann's 1"`: {"chrome", "--profile-directory=Ann's 1"},
		`/home/o'neil/ff`:                      {`/home/o'neil/ff`},
		installed:                              {installed},
	} {
		if got := splitCommand(line); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", line, got)
		}
	}
}
