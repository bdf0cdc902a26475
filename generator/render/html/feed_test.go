package html

import (
	"encoding/xml"
	"reflect"
	"testing"

	"benchbook/generator/config"
)

func TestFeed(t *testing.T) {
	entry := func(e config.Experiment) *Entry {
		return &Entry{Experiment: Experiment{Experiment: &e}, ID: e.ID, Title: e.Title, URL: pagePath(e.ID), finding: "a < b"}
	}
	entries := []*Entry{
		entry(config.Experiment{
			ID: "a", Title: "</title>", Date: "2026-03-01", Updated: "2026-04-02",
			Authors: []string{"Storage team"}, Tags: []string{"go"},
		}),
		entry(config.Experiment{ID: "undated"}),
	}
	for base, id := range map[string]string{
		"https://example.com/perf/": "https://example.com/perf/a/",
		"":                          "urn:benchbook:Our%20notes/a/",
	} {
		text, err := (&Site{Site: &config.Site{Title: "Our notes", BaseURL: base}}).feed(entries)
		if err != nil {
			t.Fatal(err)
		}
		var feed atomFeed
		if err := xml.Unmarshal(text, &feed); err != nil {
			t.Fatal(err)
		}
		want := atomEntry{
			ID: id, Title: "</title>", Published: "2026-03-01T00:00:00Z", Updated: "2026-04-02T00:00:00Z",
			Authors: []atomPerson{{"Storage team"}}, Link: atomLink{"alternate", base + "a/index.html"},
			Categories: []atomCategory{{"go"}}, Summary: "a < b",
		}
		if !reflect.DeepEqual(feed.Entries[0], want) || feed.Updated != want.Updated || feed.Entries[1].Updated == "" {
			t.Errorf("got %s", text)
		}
	}
}
