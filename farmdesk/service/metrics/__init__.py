"""Mobile-Eval-E's metrics of a run."""
