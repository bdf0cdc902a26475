package html

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/render/notes"
)

// indexTargets notes the paths by which a note may link to each experiment: its folder, config
// or notes, which also work when browsing the repository.
func (s *Site) indexTargets() {
	s.targets = map[string]*config.Experiment{}
	for _, e := range s.Site.Experiments {
		if e.Notes != "" {
			s.targets[e.Notes] = e
		}
		if e.File != s.File {
			s.targets[e.Dir], s.targets[e.File] = e, e
		}
		s.targets[":"+e.ID] = e
	}
}

// target returns the experiment that a link leads to, or nil.
func (s *Site) target(from *config.Experiment, link *notes.Link) *config.Experiment {
	if link.Path == "" {
		return from
	} else if e := s.targets[strings.TrimSuffix(link.Path, "/index.html")]; e != nil {
		return e
	}
	// As on the site itself, "../id/" is a neighbour, wherever its files are.
	written, _, _ := strings.Cut(link.Written, "#")
	if id, ok := strings.CutPrefix(strings.TrimSuffix(path.Clean(written), "/index.html"), "../"); ok {
		return s.targets[":"+id]
	}
	return nil
}

func rawPath(name string) string { return "raw/" + name }

func escapePath(name string) string { return (&url.URL{Path: name}).EscapedPath() }

func pagePath(id string) string { return escapePath(id) + "/index.html" }

// LinkURL implements notes.Page.
func (p *pageWriter) LinkURL(link *notes.Link) string {
	anchor := ""
	if link.Anchor != "" {
		anchor = "#" + link.Anchor
	}
	raw := slices.IndexFunc(p.page.Raw, func(raw Raw) bool { return raw.Path == link.Path })
	switch to := p.site.target(p.page.Experiment, link); {
	case to != nil && to.ID == p.page.Experiment.ID:
		p.links = append(p.links, link)
		return "#" + link.Anchor
	case to != nil && !p.alone:
		p.links = append(p.links, link)
		return "../" + pagePath(to.ID) + anchor
	case to != nil && p.site.BaseURL != "":
		return p.site.BaseURL + pagePath(to.ID) + anchor
	case p.alone:
	case raw >= 0:
		return escapePath(rawPath(p.page.Raw[raw].Name))
	default:
		p.links = append(p.links, link)
	}
	return ""
}

// CheckLinks reports the links in notes that lead to no published page, or to no place in it.
func (s *Site) CheckLinks(entries []*Entry) error {
	var problems diag.List
	anchors := map[string][]string{} // by id
	for _, entry := range entries {
		anchors[entry.ID] = entry.anchors
	}
	for _, entry := range entries {
		for _, link := range entry.links {
			to := s.target(entry.Experiment.Experiment, link)
			if to == nil {
				var pages []string
				for id := range anchors {
					pages = append(pages, "../"+id+"/")
				}
				slices.Sort(pages)
				problems.Add(link.Errorf("the link to %s leads nowhere on the site", link.Written).
					WithHint(diag.Suggest(link.Written, "pages", pages) + ". To link to results, set publish = true in their [[data]] block"))
				continue
			}
			known, isBuilt := anchors[to.ID]
			switch {
			case to.Draft && !entry.Draft && !s.PublishesDrafts:
				problems.Add(link.Errorf("the link to %s leads to a draft, which is not published", link.Written).
					WithHint("remove the link, or publish " + to.ID))
			case isBuilt && link.Anchor != "" && !slices.Contains(known, link.Anchor):
				problems.Add(link.Errorf("%s has no section #%s", to.ID, link.Anchor).
					WithHint(diag.Suggest(link.Anchor, "sections", known)))
			}
		}
	}
	return problems.Err()
}
