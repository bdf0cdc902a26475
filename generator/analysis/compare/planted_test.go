package compare_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"benchbook/generator/analysis/gate"
	"benchbook/generator/config"
)

// A measurement is one row of a home-made table.
type measurement struct {
	side, name string
	run, line  int
	millis     float64
}

// An extra is a column that people keep beside their results.
type extra struct {
	header string
	cell   func(*rand.Rand, measurement) string
}

var extras = []extra{
	{"run", func(_ *rand.Rand, m measurement) string { return fmt.Sprint(m.run + 1) }},
	{"id", func(_ *rand.Rand, m measurement) string { return fmt.Sprint(m.line + 1) }},
	{"seed", func(r *rand.Rand, _ measurement) string { return fmt.Sprint(r.Uint32()) }},
	{"timestamp", func(_ *rand.Rand, m measurement) string {
		return fmt.Sprintf("2026-03-01T10:%02d:%02dZ", m.line/60, m.line%60)
	}},
	{"iterations", func(_ *rand.Rand, m measurement) string { return fmt.Sprint(int(1e5 / m.millis)) }},
	{"threads", func(*rand.Rand, measurement) string { return "8" }},
	{"commit", func(_ *rand.Rand, m measurement) string {
		return map[string]string{"old": "3fa9c1d", "new": "b07e2aa"}[m.side]
	}},
	{"host", func(_ *rand.Rand, m measurement) string { return "runner-" + m.side }},
	{"memory_mb", func(r *rand.Rand, _ measurement) string { return fmt.Sprintf("%.1f", 200+r.Float64()) }},
	{"status", func(*rand.Rand, measurement) string { return "ok" }},
	{"notes", func(r *rand.Rand, _ measurement) string { return []string{"", "", "rerun after a reboot"}[r.IntN(3)] }},
	{"temperature", func(r *rand.Rand, _ measurement) string { return fmt.Sprintf("%.1f", 50+10*r.Float64()) }},
}

// plant returns the rows of two sides, in which the first benchmark takes twice as long on the second.
func plant(random *rand.Rand) (rows []measurement) {
	runs := 1 + random.IntN(8)
	for i := range 2 + random.IntN(6) {
		level := math.Pow(10, 2*random.Float64())
		for _, side := range []string{"old", "new"} {
			if side == "new" && i == 0 {
				level *= 2
			}
			for run := range runs {
				millis := level * (1 + 0.02*random.Float64())
				rows = append(rows, measurement{side, fmt.Sprint("case", string(rune('A'+i))), run, len(rows), millis})
			}
		}
	}
	return rows
}

func TestNoLayoutHidesAPlantedRegression(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 14))
		rows, oneFile := plant(random), seed%2 == 0
		columns := []extra{
			{"benchmark", func(_ *rand.Rand, m measurement) string { return m.name }},
			{"time_ms", func(_ *rand.Rand, m measurement) string { return fmt.Sprintf("%.3f", m.millis) }},
		}
		if oneFile {
			columns = append(columns, extra{"version", func(_ *rand.Rand, m measurement) string { return m.side }})
		}
		for _, i := range random.Perm(len(extras))[:random.IntN(3)] {
			columns = append(columns, extras[i])
		}
		if random.IntN(2) == 0 {
			random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		}
		write := func(side string) string {
			var headers []string
			order := random.Perm(len(columns))
			for _, i := range order {
				headers = append(headers, columns[i].header)
			}
			text := strings.Join(headers, ",") + "\n"
			for _, m := range rows {
				var cells []string
				for _, i := range order {
					cells = append(cells, columns[i].cell(random, m))
				}
				if side == "" || m.side == side {
					text += strings.Join(cells, ",") + "\n"
				}
			}
			return text
		}
		block, files := config.Compare{}, []string{"old", write("old"), "new", write("new")}
		if oneFile {
			block.By, files = "version", []string{"results", write("")}
		}
		err := gate.Gate{"worse"}.Check(analyze(t, block, files...).Comparisons[0]).Err()
		if err == nil {
			t.Errorf("seed %d passes the gate:\n%.400s", seed, strings.Join(files, "\n"))
		}
	}
}
