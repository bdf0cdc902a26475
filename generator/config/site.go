package config

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/tomldoc"
)

// Load reads a config file and the experiments that it includes. With problems in some
// experiments it returns the others too, so that their data can be checked in the same run.
// The caller closes Site.Files.
func Load(file string) (*Site, error) {
	files, err := OpenFiles(filepath.Dir(file))
	if err != nil {
		return nil, diag.Position{File: file}.Errorf("%v", reason(err)).WithHint(noConfigHint)
	}
	site, err := LoadFrom(files, filepath.Base(file))
	if site == nil {
		files.Close()
	}
	return site, err
}

const noConfigHint = "name the config file with -c, or start a site with `benchbook init`"

// LoadFrom is like Load for a config file within files.
func LoadFrom(files *Files, name string) (*Site, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return nil, diag.Position{File: files.Display(name)}.Errorf("%v", reason(err)).WithHint(noConfigHint)
	}
	var problems diag.List
	top := tomldoc.Parse(files.Display(name), string(text), &problems)
	if top == nil {
		return nil, problems
	}
	site := &Site{File: name, Title: top.Text("title"), Description: top.Text("description"),
		BaseURL: baseURL(top), Files: files}
	if site.Title == "" {
		site.Title = "Benchmarks"
	}
	for _, block := range top.Tables("experiment") {
		id := block.RequiredText("id")
		e := decodeExperiment(block, files, path.Dir(name), path.Join(path.Dir(name), HistoryFolder, id), id)
		e.File = name
		site.Experiments = append(site.Experiments, e)
	}
	var included []string
	for _, pattern := range top.Texts("include") {
		site.Include = append(site.Include, Join(path.Dir(name), pattern))
		matches, err := files.Expand(Join(path.Dir(name), pattern))
		// A new site's pattern matches nothing yet; a plain path that is missing is a mistake.
		if err != nil && !isGlob(pattern) {
			problems.AddAt(top.At("include"), err)
		}
		included = append(included, matches...)
	}
	top.Finish()
	site.Experiments = append(site.Experiments, loadAll(files, included, &problems)...)
	site.Experiments = dropFaulty(site.Experiments, &problems)
	return site, problems.Err()
}

func baseURL(top *tomldoc.Table) string {
	text := top.Text("base_url")
	if text == "" {
		return ""
	}
	if !IsWebAddress(text) {
		top.Fail("base_url", `write it as "https://example.com/benchmarks/"`, "base_url %q is not a web address", text)
	}
	return strings.TrimSuffix(text, "/") + "/"
}

// IsWebAddress reports whether text is an http or https URL, and so safe to link to.
func IsWebAddress(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func loadAll(files *Files, names []string, problems *diag.List) []*Experiment {
	experiments := make([]*Experiment, len(names))
	errs := make([]error, len(names))
	parallel.For(len(names), 8, func(i int) { experiments[i], errs[i] = LoadExperiment(files, names[i]) })
	for _, err := range errs {
		problems.Add(err)
	}
	return experiments
}

// LoadExperiment reads an experiment's own file. Its id is the name of its folder.
// Despite an error, the experiment is returned if the file is TOML at all.
func LoadExperiment(files *Files, name string) (*Experiment, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return nil, diag.Position{File: files.Display(name)}.Errorf("%v", reason(err))
	}
	var problems diag.List
	top := tomldoc.Parse(files.Display(name), string(text), &problems)
	if top == nil {
		return nil, problems
	}
	folder, _ := filepath.Abs(files.Display(path.Dir(name)))
	e := decodeExperiment(top, files, path.Dir(name), path.Join(path.Dir(name), HistoryFolder), filepath.Base(folder))
	e.File = name
	return e, problems.Err()
}

// dropFaulty leaves out the experiments that could not be read or cannot have a page.
func dropFaulty(experiments []*Experiment, problems *diag.List) (sound []*Experiment) {
	first := map[string]*Experiment{}
	for _, e := range experiments {
		if e == nil || e.ID == "" {
			continue
		}
		// Some file systems ignore case, and a site must work on all of them.
		folded := strings.ToLower(e.ID)
		if err := CheckID(e.ID); err != nil {
			problems.AddAt(e.At("id"), err)
		} else if twin := first[folded]; twin == nil {
			first[folded], sound = e, append(sound, e)
		} else if twin.File != e.File || twin.At("id") != e.At("id") {
			problems.Add(e.At("id").Errorf("id %q is already used at %v", e.ID, twin.At("id")).
				WithHint("give each experiment its own folder name or id"))
		}
	}
	return sound
}

// FileFor returns where a new experiment's own file must go for the site to include it, or "".
func (s *Site) FileFor(id string) string {
	for _, pattern := range s.Include {
		base, _ := doublestar.SplitPattern(pattern)
		name := strings.Replace(path.Base(pattern), "*", "experiment", 1)
		for _, file := range []string{path.Join("reports", id, name), path.Join(base, id, name)} {
			if IsInside(file) && !isGlob(name) && doublestar.MatchUnvalidated(pattern, file) {
				return file
			}
		}
	}
	return ""
}

// Experiment returns the experiment with an id, in any letter case, or nil.
func (s *Site) Experiment(id string) *Experiment {
	for _, e := range s.Experiments {
		if strings.EqualFold(e.ID, id) {
			return e
		}
	}
	return nil
}
