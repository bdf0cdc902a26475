package raster

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"

	"benchbook/generator/render/chart/scene"
	"benchbook/generator/report/plot"
)

func TestBarsHaveInkInProportion(t *testing.T) {
	c := &plot.Chart{Title: "Sort", Series: []plot.Series{{Name: "old"}, {Name: "new", Colour: 1}}, Panels: []plot.Panel{{
		Categories: []string{"Sort"}, Points: []plot.Point{{Value: 200}, {Series: 1, Value: 100}},
	}}}
	var file bytes.Buffer
	if err := WritePNG(&file, c); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	pixels := map[color.Color]float64{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixels[color.NRGBAModel.Convert(picture.At(x, y))]++
		}
	}
	if ratio := pixels[scene.SeriesInk(0).Colour()] / pixels[scene.SeriesInk(1).Colour()]; !(ratio > 1.9 && ratio < 2.1) {
		t.Errorf("a bar twice as long has %g times the ink", ratio)
	}
}
