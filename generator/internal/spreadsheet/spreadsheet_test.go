package spreadsheet

import "testing"

func TestField(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "sort": "sort", "a=b": "a=b", "-1.5e3": "-1.5e3", "+2": "+2",
		"::x": "'::x", "=1+1": "'=1+1", "-O2": "'-O2", "-1-1": "'-1-1", "+Inf": "'+Inf", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'\t=1",
	} {
		if got := Field(text); got != want {
			t.Errorf("Field(%q) = %q, want %q", text, got, want)
		}
	}
}
