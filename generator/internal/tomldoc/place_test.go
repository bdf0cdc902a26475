package tomldoc

import (
	"testing"

	"benchbook/generator/diag"
)

func TestPlaces(t *testing.T) {
	const text = `title = "a # [b] = \"c\"" # [[data]]
finding = '''
[[data]]
'''
data = [
  { path = "a,}", label = { "x y" = 1, z.w = 2 } }, # one
  { has = [["n"]], path = 'é', ignore = "b" },
]
[[compare]]
by = "a"
[[ compare ]]
  by = "b"
[compare.threshold]
time = "2%"
`
	var problems diag.List
	top := Parse("f", text, &problems)
	data, compares := top.Tables("data"), top.Tables("compare")
	for want, got := range map[string]diag.Position{
		"f:1:9":  top.At("title"),
		"f:6:12": data[0].At("path"),
		"f:6:37": data[0].Table("label").At("x y"),
		"f:7:41": data[1].At("ignore"),
		"f:7:3":  data[1].At("absent"),
		"f:10:6": compares[0].At("by"),
		"f:12:3": compares[1].AtKey("by"),
		"f:14:8": compares[1].Table("threshold").At("time"),
	} {
		if got.String() != want {
			t.Errorf("position is %v, want %s", got, want)
		}
	}
}
