package trend

// Recent returns the index of the first of the latest points since the last change.
func (s *Series) Recent() int { return s.recent(len(s.Values)) }

// Noise returns the standard deviation from one point to the next, and how many runs it is worth.
func (s *Series) Noise() (stdDev float64, runs int) {
	residuals := s.residuals()[max(0, len(s.Values)-maxRemembered):]
	stdDev, _ = noiseReach(residuals, 0.5)
	return s.ruler.value(s.ruler.measureOne(s.Level())+stdDev) - s.Level(), max(minLevel, len(residuals)*4/5)
}
