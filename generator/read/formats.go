package read

import (
	"benchbook/generator/read/gobench"
	"benchbook/generator/read/jmh"
	"benchbook/generator/read/source"
)

// formats are tried in order: tools with a signature of their own, then home-made results.
var formats = []source.Format{
	jmh.JSON, jmh.CSV, jmh.Text,
	gobench.Text,
}
