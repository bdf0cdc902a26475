package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/input"
	"benchbook/generator/report"
)

// A draft is a first guess at how to write up some results.
type draft struct {
	*report.Report
	comparison *compare.Comparison // nil if none suggests itself
	metrics    []*dataset.Column   // most important first
}

func newDraft(files *config.Files, id, dir string, variants []variant) (*draft, error) {
	// The files' own dimensions are not known until they are read, so this one is renamed then.
	const byFile = "variant of the draft"
	e := &config.Experiment{ID: id, Dir: dir}
	for _, v := range variants {
		data := config.Data{Path: v.Path}
		if len(variants) > 1 {
			data.Labels = []config.Label{{Name: byFile, Value: v.Name}}
			e.Compares = []config.Compare{{By: byFile}}
		}
		e.Data = append(e.Data, data)
	}
	a, err := analyze(files, e)
	if err != nil {
		return nil, err
	}
	d := &draft{metrics: compare.ByImportance(a.Pool.Table.Columns, nil)}
	if len(a.Comparisons) > 0 {
		d.comparison = a.Comparisons[0]
		if len(variants) > 1 {
			d.comparison.By.Name = freeName(a.Pool.Table)
		}
		d.comparison.ID = dataset.Key(d.comparison.By.Name)
	}
	d.Report = report.Brief(a)
	d.metrics = slices.DeleteFunc(d.metrics, func(c *dataset.Column) bool {
		if d.comparison != nil {
			return d.comparison.Metric(c) == nil
		}
		return len(d.estimates(c)) == 0
	})
	if len(d.metrics) == 0 {
		return nil, diag.Position{}.Errorf("these results have no values").
			WithHint("see what is read from them with `benchbook inspect`")
	}
	return d, nil
}

// analyze takes one file as a history if it is one, and otherwise looks for alternatives in it.
// Several files are the alternatives, unless they make up a curve.
func analyze(files *config.Files, e *config.Experiment) (*analysis.Result, error) {
	run := &generator.Run{Files: files, Experiment: e}
	if len(e.Data) > 1 {
		run.Settle = input.FindCurves
	} else if len(e.Trends) == 0 {
		run.Settle, run.MayBeHistory = input.FindAlternatives, true
	}
	return run.Analyze()
}

// freeName returns a name for the dimension that tells files apart.
func freeName(t *dataset.Table) string {
	name := dataset.Variant
	for n := 2; t.FindDimension(name) != nil || t.FindColumn(name) != nil; n++ {
		name = fmt.Sprint(dataset.Variant, n)
	}
	return name
}

func (d *draft) estimates(column *dataset.Column) (found []*compare.Estimate) {
	for _, c := range d.Pool.Cases {
		if e := d.Pool.Estimate(c, column); e != nil {
			found = append(found, e)
		}
	}
	return found
}

// config returns the text of experiment.toml.
func (d *draft) config(today time.Time) string {
	var b strings.Builder
	title := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(d.Experiment.ID))
	title[0] = unicode.ToUpper(title[0])
	fmt.Fprintf(&b, "title = %s # best put as the question that the results answer\nnotes = %q\n",
		config.Quote(string(title)), notesFile)
	fmt.Fprintf(&b, "date = %s\n", today.Format(time.DateOnly))
	b.WriteString("# authors = []\n# tags = [\"latency\"]\n# draft = true # keeps the page out of the built site\n")
	d.writeData(&b)
	d.writeFindings(&b)
	d.writeColumns(&b)
	if len(d.Trends) > 0 {
		comment(&b, "The page follows each series over this column, and lists the changes that last.")
		fmt.Fprintf(&b, "[[trend]]\nover = %s\n# threshold = \"1%%\" # the smallest change that matters\n",
			config.Quote(d.Experiment.Trends[0].Over))
		return b.String()
	}
	d.writeComparison(&b)
	d.writeView(&b)
	if d.comparison != nil {
		comment(&b, fmt.Sprintf("A claim fails the build once the data stops bearing it out.\n[[claim]]\n"+
			"text = \"Nothing got worse\"\nwhere = %s\nholds = 'verdict != \"worse\"'", config.Quote("metric == "+fmt.Sprintf("%q", d.metricName(d.metrics[0])))))
	}
	return b.String()
}

func (d *draft) writeData(b *strings.Builder) {
	t := d.Pool.Table
	comment(b, "Dimensions: "+cmp.Or(few(t.DimensionKeys()), "none")+"\nMetrics: "+few(t.MetricKeys())+
		"\n\"benchbook inspect\" shows how each line was read.")
	for i, data := range d.Experiment.Data {
		if i > 0 {
			b.WriteByte('\n')
		}
		fmt.Fprintf(b, "[[data]]\npath = %s\n", config.Quote(strings.TrimPrefix(data.Path, d.Experiment.Dir+"/")))
		if split := data.Split; split != nil {
			pattern := strings.TrimSuffix(strings.TrimPrefix(split.String(), "^"), "$")
			fmt.Fprintf(b, "split = %s # these columns are sides of one metric\n", config.Quote(pattern))
		}
		if data.Labels != nil {
			fmt.Fprintf(b, "label = { %s = %s }\n", d.comparison.By.Name, config.Quote(data.Labels[0].Value))
		}
	}
}

// writeFindings suggests, and no more: whether a suspect row goes is for its author to say.
func (d *draft) writeFindings(b *strings.Builder) {
	var suggested []string
	for _, f := range d.Findings {
		if f.Resolve != "" && !slices.Contains(suggested, f.Resolve) {
			suggested = append(suggested, f.Resolve)
			advice := "If you agree, uncomment these lines."
			if !strings.Contains(f.Resolve, "[[exclude]]") {
				advice = "If you agree, uncomment these lines, and take any metric that they drop out of the blocks below."
			}
			comment(b, f.Source.Public+": "+f.Message+"\n"+advice+"\n"+f.Resolve)
		}
	}
}

func (d *draft) writeColumns(b *strings.Builder) {
	text := "These take the alternatives out of the benchmarks' names."
	for _, c := range d.Experiment.Columns {
		comment(b, text)
		fmt.Fprintf(b, "[[column]]\nname = %s\nexpr = %s\n", config.Quote(c.Name), config.Quote(c.Expr))
		text = ""
	}
}

func (d *draft) writeComparison(b *strings.Builder) {
	c := d.comparison
	if c == nil {
		dimensions := d.Pool.Table.Dimensions
		if i := slices.IndexFunc(dimensions, func(d *dataset.Dimension) bool { return len(d.Values) > 2 }); i >= 0 {
			comment(b, fmt.Sprintf("Nothing here looks like a set of alternatives. To compare along a dimension:\n[[compare]]\nby = %s\nbaseline = %s",
				config.Quote(d.dimensionName(dimensions[i])), config.Quote(dimensions[i].Values[1])))
		}
		return
	}
	text := "Rows that agree in every other dimension are paired, and set against the baseline."
	if len(d.Experiment.Data) == 1 {
		text += "\nThe dimension and the baseline are guesses: check them."
	}
	comment(b, text)
	fmt.Fprintf(b, "[[compare]]\nby = %s\nbaseline = %s\n", config.Quote(d.dimensionName(c.By)), config.Quote(c.Baseline))
	// To name a minor metric would put it in the finding. Those of counters explain a change, so they stay.
	hasCounters := d.Pool.Table.Instructions() != nil
	major := slices.DeleteFunc(slices.Clone(d.metrics), func(c *dataset.Column) bool { return c.Minor && !hasCounters })
	hasCurve := d.Sweep != nil || d.TradeOff != nil // which naming any metric would take away
	if len(major) > 1 && !d.metrics[0].Minor && !hasCurve {
		fmt.Fprintf(b, "metrics = %s # the first leads the page\n", d.metricList(major))
	}
	b.WriteString("# threshold = \"1%\" # the smallest change that matters\n")
}

// writeView only shows how, since the views that a page gets by default follow its data as that changes.
func (d *draft) writeView(b *strings.Builder) {
	text := "The page has the charts and tables that suit its data. To choose them yourself, add views, and\n" +
		"place one in the notes with {{ view chart }}. The manual lists the kinds.\n[[view]]\nid = \"chart\"\nkind = \"bars\"\n"
	if d.comparison != nil {
		text += "of = " + config.Quote(d.comparison.ID) + "\n"
	}
	comment(b, text+"metrics = "+d.metricList(d.metrics[:1]))
}

// metricName returns the short spelling of a name, unless that would mean something else.
func (d *draft) metricName(c *dataset.Column) string {
	if key := dataset.Key(c.Name); d.Pool.Table.FindColumn(key) == c {
		return key
	}
	return c.Name
}

func (d *draft) dimensionName(dimension *dataset.Dimension) string {
	if key := dataset.Key(dimension.Name); d.Pool.Table.FindDimension(key) == dimension {
		return key
	}
	return dimension.Name
}

func (d *draft) metricList(columns []*dataset.Column) string {
	var names []string
	for _, c := range columns {
		names = append(names, config.Quote(d.metricName(c)))
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func few(names []string) string {
	const most = 12
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(names, ", ")
}

// comment starts a block with a blank line and any text, none of which can leave the comment.
func comment(b *strings.Builder, text string) {
	b.WriteByte('\n')
	for line := range strings.Lines(text) {
		fmt.Fprintln(b, strings.TrimSpace("# "+diag.Printable(strings.TrimSuffix(line, "\n"))))
	}
}
