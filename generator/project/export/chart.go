package export

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/render/chart"
	"benchbook/generator/render/chart/raster"
	"benchbook/generator/report"
	"benchbook/generator/report/plot"
)

// Chart returns the chart with an id as an SVG or PNG file. The id may be empty if there is only one.
func Chart(r *report.Report, id string, asPNG bool) ([]byte, error) {
	c, err := findChart(r, id)
	switch {
	case err != nil:
		return nil, err
	case asPNG:
		return pngFile(c)
	}
	return svgFile(c), nil
}

func findChart(r *report.Report, id string) (*plot.Chart, error) {
	var charts []*plot.Chart
	var ids []string
	for _, v := range slices.Concat(r.Views, r.Appendix) {
		for _, c := range v.Charts {
			charts, ids = append(charts, c), append(ids, c.ID)
		}
	}
	fail := diag.Position{}.Errorf
	switch i := slices.Index(ids, id); {
	case i >= 0:
		return charts[i], nil
	case len(charts) == 0:
		return nil, fail("%s has no charts", r.Experiment.ID)
	case id != "":
		return nil, fail("there is no chart %q", id).WithHint(diag.Suggest(id, "charts", ids))
	case len(charts) > 1:
		return nil, fail("%s has %d charts", r.Experiment.ID, len(charts)).
			WithHint("choose one with --view: " + diag.And(ids))
	}
	return charts[0], nil
}

func svgFile(c *plot.Chart) []byte {
	return append(chart.AppendSVG(nil, c), "<!-- "+output.Mark+" -->\n"...)
}

func pngFile(c *plot.Chart) ([]byte, error) {
	var image bytes.Buffer
	if err := raster.WritePNG(&image, c); err != nil {
		return nil, err
	}
	// The mark goes in a text chunk, before the empty chunk that ends every PNG.
	const kind, text, endSize = "tEXt", "Comment\x00" + output.Mark, 12
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), kind+text...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(kind+text)))
	return slices.Insert(image.Bytes(), image.Len()-endSize, chunk...), nil
}
