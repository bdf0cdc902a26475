package archive

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"

	"benchbook/assets"
	"benchbook/generator/config"
	"benchbook/generator/project/export"
	"benchbook/generator/render/html"
	"benchbook/generator/render/notes"
	"benchbook/templates"
)

// A layout is a project of one experiment, cut from a project of many. Files keep their places
// where they can, so that the paths in its config and notes hold as written.
type layout struct {
	*export.Experiment
	// prefix moves an experiment at the top of its project into a folder, which gives it its id.
	prefix string

	copied map[string]string // by name in the archive, the path as config.Files takes it
	made   map[string][]byte // takes the place of a copy by the same name
}

func layOut(from *export.Experiment) (*layout, error) {
	l := &layout{Experiment: from, copied: map[string]string{}, made: map[string][]byte{}}
	e := from.Page.Experiment
	if e.Dir == "." {
		l.prefix = path.Join("reports", e.ID)
	}
	for _, name := range from.Site.Inputs {
		// A mere copy of a built-in file would keep a later version from using its own.
		folder, within, _ := strings.Cut(name, "/")
		builtIn, err := map[string]embed.FS{"assets": assets.FS, "templates": templates.FS}[folder].ReadFile(within)
		if own, _ := from.Site.Files.ReadBytes(name); err != nil || !bytes.Equal(own, builtIn) {
			l.copied[name] = name
		}
	}
	_, descriptions, err := from.Site.Files.Formats()
	if err != nil {
		return nil, err
	}
	for _, name := range descriptions {
		l.copied[name] = name
	}
	moved, err := l.placeResults()
	if err != nil {
		return nil, err
	}
	file := path.Join(l.prefix, e.File)
	if e.File == from.Site.File {
		file = path.Join(l.prefix, "experiment.toml")
	}
	if l.made[file], err = l.experimentConfig(moved); err != nil {
		return nil, err
	}
	if l.made[pageName], err = from.Site.Standalone(from.Page, false); err != nil {
		return nil, err
	}
	l.placeNotes()
	l.made[configName], err = encode(struct {
		Title       string   `toml:"title"`
		Description string   `toml:"description,omitempty"`
		BaseURL     string   `toml:"base_url,omitempty"`
		Include     []string `toml:"include"`
	}{from.Site.Title, from.Site.Description, from.Site.BaseURL, []string{file}})
	return l, err
}

// placeResults returns the new path of each data block whose files had to move, by its index.
func (l *layout) placeResults() (map[int]string, error) {
	e, moved := l.Page.Experiment, map[int]string{}
	wasRead := map[string]bool{}
	for _, name := range l.Inputs {
		wasRead[name] = true
	}
	var folders []string // numbered, since their names would give away the build machine's
	for i, data := range e.Data {
		names, err := l.Site.Files.Expand(data.Path)
		if err != nil {
			return nil, err
		}
		from, to := ".", l.prefix
		if data.Recorded {
			// A block keeps its runs under its id, and an experiment with its own file does not.
			from, to = data.Path, path.Join(l.prefix, e.Dir, config.HistoryFolder)
		} else if !config.IsInside(data.Path) || l.prefix == "" && reachesOwnFiles(data.Path) {
			from = path.Dir(data.Path)
			rest := path.Base(data.Path)
			if strings.HasPrefix(names[0], path.Clean(data.Path)+"/") || data.Path == "." {
				from, rest = path.Clean(data.Path), ""
			} else if names[0] != data.Path {
				from, rest = doublestar.SplitPattern(data.Path)
			}
			if !slices.Contains(folders, from) {
				folders = append(folders, from)
			}
			to = "outside/" + strconv.Itoa(slices.Index(folders, from)+1)
			moved[i] = path.Join(strings.Repeat("../", strings.Count(cmp.Or(l.prefix, e.Dir), "/")+1), to, rest)
		}
		for _, name := range names {
			if wasRead[name] {
				l.copied[path.Join(to, strings.TrimPrefix(path.Clean(name), path.Clean(from)+"/"))] = name
			}
		}
	}
	for _, rerun := range e.Reruns {
		for _, pattern := range rerun.Paths {
			names, err := l.Site.Files.Expand(pattern)
			if err != nil {
				return nil, err
			}
			for _, name := range names {
				if wasRead[name] {
					l.copied[path.Join(l.prefix, name)] = name
				}
			}
		}
	}
	return moved, nil
}

// reachesOwnFiles reports whether a path, left as it is, would take in the archive's own files.
func reachesOwnFiles(pattern string) bool {
	return pattern == "." || slices.ContainsFunc([]string{manifestName, pageName, readmeName}, func(name string) bool {
		return doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(name))
	})
}

// experimentConfig returns the experiment's own file as it is, if that will do. Otherwise it
// writes its settings anew, so that nothing of its neighbours comes along, not even a comment.
func (l *layout) experimentConfig(moved map[int]string) ([]byte, error) {
	e := l.Page.Experiment
	text, err := l.Site.Files.ReadFile(e.File)
	if err != nil || e.File != l.Site.File && len(moved) == 0 {
		return text, err
	}
	var settings map[string]any
	if err := toml.Unmarshal(text, &settings); err != nil {
		return nil, err
	}
	datesAsText(settings)
	for _, block := range blocks(settings["experiment"]) {
		if fmt.Sprint(block["id"]) == e.ID {
			settings = block
			delete(settings, "id")
			break
		}
	}
	if settings["experiment"] != nil {
		return nil, e.At("id").Errorf("cannot find this block to archive it").WithHint("put its id in quotes")
	}
	for i, block := range blocks(settings["data"]) {
		if to, ok := moved[i]; ok {
			block["path"] = to
		}
	}
	return encode(settings)
}

// blocks returns the tables in a TOML value, however they were written.
func blocks(value any) (tables []map[string]any) {
	switch value := value.(type) {
	case map[string]any:
		return []map[string]any{value}
	case []map[string]any:
		return value
	case []any:
		for _, item := range value {
			tables = append(tables, blocks(item)...)
		}
	}
	return tables
}

// datesAsText replaces dates with the text that config reads them as. The encoder would move
// them to another day in some time zones.
func datesAsText(value any) any {
	switch value := value.(type) {
	case time.Time:
		return value.Format(time.DateOnly)
	case []any:
		for i, item := range value {
			value[i] = datesAsText(item)
		}
	default:
		for _, table := range blocks(value) {
			for key, item := range table {
				table[key] = datesAsText(item)
			}
		}
	}
	return value
}

func encode(settings any) ([]byte, error) {
	var text bytes.Buffer
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(settings)
	return text.Bytes(), err
}

// placeNotes follows the rendering of the page, which settles where each link leads.
func (l *layout) placeNotes() {
	note := l.Page.Note
	if note == nil {
		return
	}
	for _, image := range note.Images {
		l.made[path.Join(l.prefix, image.Path)] = image.Data
	}
	// A link to a page that is not in the archive would stop it from building.
	l.made[path.Join(l.prefix, l.Page.Experiment.Notes)] = note.Relinked(func(link *notes.Link) bool {
		return link.Path != "" && !slices.ContainsFunc(l.Page.Raw, func(raw html.Raw) bool { return raw.Path == link.Path })
	})
}
