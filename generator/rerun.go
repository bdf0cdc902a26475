package generator

import (
	"benchbook/generator/analysis"
	"benchbook/generator/diag"
)

// addReruns analyses each re-run as the experiment itself was, and sets it against the result.
func (run *Run) addReruns(result *analysis.Result) (*analysis.Result, error) {
	var problems diag.List
	for _, block := range run.Experiment.Reruns {
		again := &Run{Files: run.Files, Experiment: run.Experiment.AsRerun(block)}
		found, err := again.Analyze()
		run.Inputs = append(run.Inputs, again.Inputs...)
		if err != nil {
			problems.Add(block.At("").Errorf("the re-run on %s cannot be judged as the experiment is", block.Date))
			problems.Add(err)
			continue
		}
		if file := sharedFile(result, found); file != "" {
			problems.Add(block.At("path").Errorf("%s is also among the results that were written up", file).
				WithHint("save the re-run under a name of its own"))
		}
		result = result.WithRerun(block, found)
	}
	return result, problems.Err()
}

func sharedFile(first, again *analysis.Result) string {
	isFirst := map[string]bool{}
	for _, f := range first.Files {
		isFirst[f.Source.Name] = true
	}
	for _, f := range again.Files {
		if isFirst[f.Source.Name] {
			return f.Source.Name
		}
	}
	return ""
}
