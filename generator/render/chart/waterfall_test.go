package chart

import (
	"testing"

	"benchbook/generator/report/plot"
)

func TestWaterfallStepsFillTheAxis(t *testing.T) {
	f := newFigure(&plot.Chart{Kind: plot.Waterfall, Panels: []plot.Panel{{
		Categories: []string{"old", "parse", "print", "new"},
		Points: []plot.Point{
			{Category: 0, Value: 100, Tone: plot.Total},
			{Category: 1, Value: -3},
			{Category: 2, Value: -1},
			{Category: 3, Value: 96, Tone: plot.Total},
		},
	}}}, false)
	if covered := f.x.at(100) - f.x.at(96); covered < 0.8 || len(f.notes) != 1 {
		t.Errorf("the steps cover %.2f of the axis, with the notes %q", covered, f.notes)
	}
}

func TestFrameNames(t *testing.T) {
	for _, test := range []struct{ function, shortest, within string }{
		{"net/http.(*Server).Serve", "Serve", "http"},
		{"errgroup.(*Group).Go.func1", "Go.func1", "errgroup"},
		{"std::vector<a::b>::push_back(c::d)", "push_back(c::d)", "std"},
		{"java/util/HashMap.get", "get", "HashMap"},
		{"pass.constprop.0", "pass.constprop.0", "pass"},
		{"tcp_sendmsg", "tcp_sendmsg", "tcp_…"},
		{"load (app/main.py:12)", "load (app/main.py:12)", ""},
	} {
		forms := shortForms(test.function)
		shortest, within := forms[len(forms)-1], packageOf(test.function)
		if shortest != test.shortest || within != test.within {
			t.Errorf("%s is %q in %q, want %q in %q", test.function, shortest, within, test.shortest, test.within)
		}
	}
}
