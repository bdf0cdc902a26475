package harness

import (
	"slices"
	"testing"
)

func TestOwnWordsLeaveNoLoneQuote(t *testing.T) {
	got := ownWords([]string{`echo "GET /home" | load`, `echo "GET /cart" | load`})
	if want := []string{"/home", "/cart"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
