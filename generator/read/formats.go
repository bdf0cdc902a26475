package read

import "benchbook/generator/read/source"

// formats are tried in order: tools with a signature of their own, then home-made results.
var formats = []source.Format{}
