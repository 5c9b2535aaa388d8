"""From a finding to an experiment: pseudowords, trial lists and the number of items."""
