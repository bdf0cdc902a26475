package vocabulary

import "benchbook/generator/unit"

// Better says which direction is good for a metric. In doubt it is unknown.
func Better(name string, u unit.Unit) unit.Direction {
	if _, quantity, ok := ParsePercentile(name); ok && quantity == "" && u.Name == "" {
		return unit.Lower
	}
	return unit.Better(name, u)
}
