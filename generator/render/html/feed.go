package html

import (
	"cmp"
	"encoding/xml"
	"net/url"

	"benchbook/generator/internal/slice"
)

const (
	feedPath       = "feed.xml"
	maxFeedEntries = 100
	// Atom requires a date, and the day of the build would make an undated entry new each time.
	unknownDate = "1970-01-01"
)

// An atomFeed follows RFC 4287.
type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Subtitle string      `xml:"subtitle,omitempty"`
	Updated  string      `xml:"updated"`
	Author   atomPerson  `xml:"author"`
	Links    []atomLink  `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Published  string         `xml:"published,omitempty"`
	Updated    string         `xml:"updated"`
	Authors    []atomPerson   `xml:"author"`
	Link       atomLink       `xml:"link"`
	Categories []atomCategory `xml:"category"`
	Summary    string         `xml:"summary"`
}

type atomPerson struct {
	Name string `xml:"name"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

func midnight(date string) string { return cmp.Or(date, unknownDate) + "T00:00:00Z" }

// feed returns the Atom feed of the first entries. Without a base URL, its links are relative to itself.
func (s *Site) feed(entries []*Entry) ([]byte, error) {
	feed := atomFeed{
		ID:       cmp.Or(s.BaseURL, "urn:benchbook:"+url.PathEscape(s.Title)+"/"),
		Title:    s.Title,
		Subtitle: s.Description,
		Updated:  midnight(""),
		Author:   atomPerson{s.Title},
		Links:    []atomLink{{"self", s.BaseURL + feedPath}, {"alternate", s.BaseURL + "index.html"}},
	}
	for _, e := range slice.First(entries, maxFeedEntries) {
		entry := atomEntry{
			ID:         feed.ID + escapePath(e.ID) + "/",
			Title:      e.Title,
			Updated:    midnight(cmp.Or(e.Updated, e.Date)),
			Authors:    slice.Map(e.Authors, func(name string) atomPerson { return atomPerson{name} }),
			Link:       atomLink{"alternate", s.BaseURL + e.URL},
			Categories: slice.Map(e.Tags, func(tag string) atomCategory { return atomCategory{tag} }),
			Summary:    e.finding,
		}
		if e.Date != "" {
			entry.Published = midnight(e.Date)
		}
		feed.Updated = max(feed.Updated, entry.Updated)
		feed.Entries = append(feed.Entries, entry)
	}
	text, err := xml.MarshalIndent(feed, "", " ")
	return appendAll(nil, xml.Header, string(text), "\n"), err
}
