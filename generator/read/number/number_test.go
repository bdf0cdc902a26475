package number

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	tests := []struct {
		in   string
		mark byte
		want float64
	}{
		{"1,234.5", '.', 1234.5}, {"1.234,5", ',', 1234.5}, {"8\u202f151,97", ',', 8151.97},
		{"1'000", '.', 1000}, {"−1.2e-3", '.', -0.0012}, {".5", '.', 0.5},
	}
	for _, test := range tests {
		if got, ok := Parse(test.in, test.mark); !ok || got != test.want {
			t.Errorf("Parse(%q) = %v, %t", test.in, got, ok)
		}
	}
	for _, in := range []string{"", ".", "-", "1,23", "0,123", "1.2.3", "0x10", "NaN", "Inf", "1e999", "12 ms"} {
		if got, ok := Parse(in, '.'); ok {
			t.Errorf("Parse(%q) = %v", in, got)
		}
	}
}

func TestParseRoundsAsStrconvDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[0-9]{1,9}\.[0-9]{1,9}`).Draw(t, "text")
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := Parse(text, '.'); !ok || got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestNineteenCharactersRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"9007199254740993", "9007199254740993.0", "9007199254740995.00", "9007199254740993.01", "4503599627370497.50", "9999999999999999999", ".999999999999999999"}
	for range 100_000 {
		digits := strconv.FormatUint(random.Uint64N(1e18)>>random.IntN(12), 10)
		point := random.IntN(len(digits) + 1)
		texts = append(texts, digits[:point]+"."+digits[point:])
	}
	for _, text := range texts {
		want, _ := strconv.ParseFloat(text, 64)
		if got, length := CutPlain(text, '.'); length != len(text) || got != want {
			t.Fatalf("%s is read as %v, want %v", text, got, want)
		}
	}
}

func TestMarks(t *testing.T) {
	tests := []struct {
		numbers []string
		mark    byte
		settled bool
	}{
		{[]string{"1.234"}, '.', true},
		{[]string{"1,234"}, '.', false},
		{[]string{"1,234", "0,024"}, ',', true},
		{[]string{"1,234", "1,234,567"}, '.', true},
	}
	for _, test := range tests {
		var marks Marks
		for _, s := range test.numbers {
			marks.See(s)
		}
		if mark, settled := marks.Decimal(); mark != test.mark || settled != test.settled {
			t.Errorf("%q: got %q, %t", test.numbers, mark, settled)
		}
	}
}
